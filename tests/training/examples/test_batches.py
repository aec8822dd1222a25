from collections import Counter

import pytest
import torch
from torch.utils.data import DataLoader

from fgeo_parser.training.examples.batches import Batches, Encoded, Sampling

SIZE = 21


def encode(index, rng):
    """The source shows the example and its draw (0: the original). The draw also sets the length."""
    draw = rng.randrange(1, 10**9) if rng else 0
    length = 1 + (index + draw) % 30
    return Encoded((index, draw), [7] * length, length)


def batches(rank=0, ranks=1, **sampling):
    return Batches(SIZE, encode, torch.tensor, Sampling(**sampling), rank, ranks)


def epoch(stream, number):
    numbers = range(number * stream.per_epoch, (number + 1) * stream.per_epoch)
    return [tuple(row) for each in numbers for row in stream[each].inputs.tolist()]


@pytest.mark.parametrize("length_pool", [1, 5])
@pytest.mark.parametrize(
    ("augmentation", "copies", "originals", "fresh"), [("none", 1, 21, 0), ("offline", 3, 21, 0), ("online", 3, 0, 63)]
)
def test_what_each_augmentation_puts_in_an_epoch(augmentation, copies, originals, fresh, length_pool):
    stream = batches(augmentation=augmentation, length_pool=length_pool)
    first, second = epoch(stream, 0), epoch(stream, 1)
    assert Counter(index for index, _ in set(first)) == dict.fromkeys(range(SIZE), copies)
    assert len(first) == SIZE * copies
    assert sum(draw == 0 for _, draw in first) == originals
    assert len(set(second) - set(first)) == fresh
    assert [index for index, _ in first] != [index for index, _ in second]


def test_a_batch_depends_on_the_seed_and_its_number_alone():
    stream = batches(length_pool=3)
    in_order = [stream[number].inputs.tolist() for number in range(40)]
    assert [batches(length_pool=3)[number].inputs.tolist() for number in range(40)] == in_order
    assert batches(length_pool=3, seed=1)[0].inputs.tolist() != in_order[0]
    loader = DataLoader(batches(length_pool=3), batch_size=None, sampler=range(40), num_workers=2)
    assert [batch.inputs.tolist() for batch in loader] == in_order


@pytest.mark.parametrize("ranks", [2, 3, 4])
def test_ranks_share_out_an_epoch_evenly(ranks):
    shares = [epoch(batches(rank, ranks, batch_size=5, length_pool=2), 1) for rank in range(ranks)]
    assert {len(share) for share in shares} == {-(-3 * SIZE // ranks)}
    assert set().union(*shares) == set(epoch(batches(), 1))


def test_grouping_by_length_saves_padding():
    def padding(stream):
        return sum((stream[number].targets == 0).sum() for number in range(stream.per_epoch))

    assert padding(batches(length_pool=16)) < padding(batches()) / 4
