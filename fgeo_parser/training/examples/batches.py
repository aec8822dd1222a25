"""The training batches of a whole run, as a function of the seed and the batch's number.

Nothing here depends on what was drawn before. So a resumed run, any number of loader workers and any number of
ranks all see the same examples.
"""

import math
import random
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence
from torch.utils.data import Dataset

from fgeo_parser.errors import InputError


class Encoded(NamedTuple):
    source: Any  # a text's tokens, or a picture
    target: list[Any]  # tokens, or the detector's rows
    length: int  # of all that gets padded


class Batch(NamedTuple):
    inputs: Any
    targets: Tensor  # (batch, length), padded with 0
    tokens: float  # target tokens a rank, on average: dividing by it makes the ranks' mean loss that of one big batch
    hints: Tensor | None = None  # (batch, patches): the token of the letter in each, from the curriculum


@dataclass(frozen=True)
class Sampling:
    batch_size: int = 4  # on each rank
    augmentation: Literal["none", "offline", "online"] = "online"
    copies: int = 3  # of each problem in an epoch, if augmented
    length_pool: int = 1  # this many batches are drawn together and regrouped by length
    seed: int = 0


class Batches(Dataset[Batch | InputError]):
    """`encode(index, rng)` draws one of `size` examples, and `stack` makes a tensor of their sources."""

    def __init__(
        self,
        size: int,
        encode: Callable[[int, random.Random | None], Encoded],
        stack: Callable[[list[Any]], Any],
        sampling: Sampling,
        rank: int = 0,
        ranks: int = 1,
    ) -> None:
        self._encode, self._stack, self._sampling = encode, stack, sampling
        self._size, self._rank, self._ranks = size, rank, ranks
        self._epoch_size = size * (1 if sampling.augmentation == "none" else sampling.copies)
        self._together = sampling.batch_size * ranks
        self.per_epoch = math.ceil(self._epoch_size / self._together)
        self._order: tuple[int, list[int]] = (-1, [])
        self._pool: tuple[tuple[int, int], list[list[Encoded]]] = ((-1, -1), [])

    def __getitem__(self, number: int) -> Batch | InputError:
        """An error is returned, since a loader's worker would bury its message in a traceback."""
        try:
            together = self.examples(number)
            own = together[self._rank :: self._ranks]
            targets = pad_sequence([torch.tensor(example.target) for example in own], batch_first=True)
            tokens = sum(len(example.target) for example in together) / self._ranks
            return Batch(self._stack([example.source for example in own]), targets, tokens)
        except InputError as error:
            return error

    def examples(self, number: int) -> list[Encoded]:
        """The examples of one batch, for all ranks together."""
        epoch, within = divmod(number, self.per_epoch)
        pool, place = divmod(within, self._sampling.length_pool)
        if self._pool[0] != (epoch, pool):
            self._pool = ((epoch, pool), self._draw_pool(epoch, pool))
        return self._pool[1][place]

    def _draw_pool(self, epoch: int, pool: int) -> list[list[Encoded]]:
        size = self._sampling.length_pool * self._together
        drawn = [self._draw(epoch, item) for item in self._shuffled(epoch)[pool * size : (pool + 1) * size]]
        drawn.sort(key=lambda example: example.length)
        batches = [drawn[start : start + self._together] for start in range(0, len(drawn), self._together)]
        self._rng("batches", epoch, pool).shuffle(batches)
        return batches

    def _shuffled(self, epoch: int) -> list[int]:
        if self._order[0] != epoch:
            order = self._rng("order", epoch).sample(range(self._epoch_size), self._epoch_size)
            # The last batch repeats a few examples where the ranks' shares would differ.
            order += [order[extra % len(order)] for extra in range(-len(order) % self._ranks)]
            self._order = (epoch, order)
        return self._order[1]

    def _draw(self, epoch: int, item: int) -> Encoded:
        copy, index = divmod(item, self._size)
        if self._sampling.augmentation == "online":
            return self._encode(index, self._rng("online", epoch, item))
        return self._encode(index, self._rng("offline", item) if copy else None)

    def _rng(self, *purpose: object) -> random.Random:
        return random.Random(repr((self._sampling.seed, *purpose)))
