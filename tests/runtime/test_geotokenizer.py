import random
import string

import pytest

from fgeo_parser.cdl.predicates import FORMALGEO
from fgeo_parser.cdl.sequence import diagram_target, text_target
from fgeo_parser.errors import InputError
from fgeo_parser.runtime.geotokenizer import GeoTokenizer
from fgeo_parser.runtime.slots import SLOT_TOKENS

TARGETS = ["Equal(LengthOfLine(AB),2*x+15);Loose(@0,#12);Shape(AB,BC)|Value(x)"] * 5


@pytest.fixture(scope="module")
def tokenizer():
    return GeoTokenizer.train(TARGETS)


def test_predicates_points_and_slots_are_one_token_and_punctuation_merges(tokenizer):
    tokens = [tokenizer.decode([token]) for token in tokenizer.encode("Loose(@47,#1);Shape(AB),Rhombus(")]
    assert tokens == ["Loose(", "@47", ",", "#1", ");", "Shape(", "A", "B", "),", "Rhombus(", ""]
    for word in [*(f"{name}(" for name in FORMALGEO), *SLOT_TOKENS, *string.ascii_uppercase]:
        assert tokenizer.encode(word) == [tokenizer.vocabulary[word], tokenizer.eos_id]


def test_any_text_in_the_alphabet_survives(tokenizer):
    rng = random.Random(0)
    pieces = [*string.printable[:95], *"αβπω", "  ", "{x<y}", "Unseen(", "Shape(", "[EOS]", "[UNK]", "@99", "#1"]
    for _ in range(500):
        text = "".join(rng.choices(pieces, k=rng.randrange(20)))
        assert tokenizer.decode(tokenizer.encode(text)) == text


def test_a_symbol_outside_the_alphabet_is_refused(tokenizer):
    with pytest.raises(InputError, match="lacks '∞'"):
        tokenizer.encode("Value(∞)")


def test_every_real_target_survives_and_training_is_repeatable(dataset, gold_problems):
    def targets(ids):
        return [target(gold_problems[each]) for each in ids for target in (diagram_target, text_target)]

    training = targets(dataset.ids("train"))
    tokenizer = GeoTokenizer.train(training)
    some = training[::21]
    assert GeoTokenizer.train(reversed(some)).backend.to_str() == GeoTokenizer.train(some).backend.to_str()
    for target in training + targets(gold_problems.keys() - set(dataset.ids("train"))):
        assert tokenizer.decode(tokenizer.encode(target)) == target
