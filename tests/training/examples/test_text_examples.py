import random
import re

import pytest

from fgeo_parser.cdl import Construction, Problem, Term, normal_form
from fgeo_parser.cdl.predicates import FORMALGEO
from fgeo_parser.cdl.sequence import read_text_output
from fgeo_parser.figure.grounding.scene import Scene
from fgeo_parser.text.grammar import parse_text
from fgeo_parser.text.interpret import Transcript
from fgeo_parser.text.reading import ground
from fgeo_parser.training.examples.text.examples import TextExamples
from fgeo_parser.training.examples.text.labelling import label
from fgeo_parser.training.examples.text.paraphrase import paraphrase

SLOT = re.compile(r"[@#]\d+")


def said(passage, construction=()):
    return ground(passage.tokens, passage.conditions, passage.goals, Scene(Construction(construction)))


def forms(statements):
    return set(map(normal_form, statements))


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_predicate_can_be_worded(language):
    for name, predicate in FORMALGEO.items():
        if predicate.pattern:
            term = Term(name, predicate.pattern)
            problem = Problem(text_cdl=[str(term) if predicate.role == "fact" else f"Equal({term},7)"])
            _, passage = paraphrase(problem, language, random.Random(name))
            names = {inner.name for loose in passage.conditions for inner in loose.walk()}
            assert name in names or names & {"SideOf", "Centre"}


@pytest.mark.parametrize("language", ["en", "zh"])
def test_paraphrases_ground_back_to_their_cdl(language):
    construction = ["Shape(AD,DE,EA)", "Shape(DB,BC,CE,ED)", "Collinear(ADB)", "Collinear(AEC)"]
    facts = ["IsMidpointOfLine(D,AB)", "ParallelBetweenLine(DE,BC)", "Equal(LengthOfLine(DE),2*x+1)"]
    problem = Problem(construction, text_cdl=facts, goal_cdl="Value(LengthOfLine(BC))")
    worded = [paraphrase(problem, language, random.Random(seed)) for seed in range(40)]
    assert len({text for text, _ in worded}) == 40
    same = [forms(said(passage, construction).text_cdl) == forms(facts) for _, passage in worded]
    assert sum(same) >= 30  # the others name a line or a side that the paraphraser made up


def test_a_printed_target_holds_only_what_the_text_says():
    gold = Problem(
        ["Shape(AB,BC,CA)"],
        text_cdl=["Equal(MeasureOfAngle(BCA),90)", "Equal(LengthOfLine(AB),5)", "Equal(LengthOfLine(AC),4)"],
        goal_cdl="Value(LengthOfLine(CB))",
    )
    passage = label("In △ABC, ∠C = 90° and the length of AB is 5, then BC is ()", gold, printed=True)
    assert passage.pair()[1] == "Equal(MeasureOfAngle(@1),#0);Equal(LengthOfLine(@2),#1)|Value(LengthOfLine(@3))"


def test_reordering_keeps_the_meaning():
    gold = Problem(text_cdl=[f"Equal(LengthOfLine(A{p}),{n})" for n, p in enumerate("BCD", 2)], goal_cdl="Value(x)")
    passage = label("AB=2, AC=3, AD=4. Find x.", gold, printed=False)
    orders = set()
    for seed in range(30):
        shuffled = passage.shuffled(random.Random(seed))
        transcript = Transcript.read(shuffled.tokens, shuffled.pair()[1], 0, False)
        orders.add(tuple(said(transcript).text_cdl))
    assert len(orders) == 6 and all(forms(order) == forms(gold.text_cdl) for order in orders)


def test_slotted_draws_are_seeded_and_use_only_their_sources_slots(dataset):
    examples = TextExamples(dataset.records("val")[::4], ["templated", "printed"], ["en", "zh"], True, True, True, 0.4)
    for index in range(len(examples)):
        source, target = examples.draw(index, random.Random(index))
        assert (source, target) == examples.draw(index, random.Random(index))
        assert set(SLOT.findall(target)) <= set(SLOT.findall(source))
        assert not any(character.isdigit() for character in SLOT.sub("", target))


def test_relettering_changes_text_and_target_alike(dataset):
    examples = TextExamples(dataset.records("val")[:40], reletter=True)
    changed = 0
    for index in range(len(examples)):
        source, target = examples.draw(index, random.Random(index))
        changed += source != examples.draw(index, None)[0]
        lengths = [s for s in read_text_output(target).text_cdl if s.startswith("Equal(LengthOfLine(")]
        assert all(s[19:21] in source or s[20:18:-1] in source for s in lengths)
    assert changed >= 38


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_grammar_parses_what_the_phrase_book_words(language):
    facts = ["IsMidpointOfLine(D,BC)", "Equal(LengthOfLine(AB),7)", "Equal(MeasureOfAngle(ABC),40)"]
    problem = Problem(text_cdl=facts, goal_cdl="Value(LengthOfLine(AC))")
    texts = [paraphrase(problem, language, random.Random(seed))[0] for seed in range(30)]
    # Only syntax is asked for, since the sentences about layout are random and may mean nothing.
    clauses = []
    for passage in (passage for text in texts for passage in parse_text(text).passages):
        start = 0
        while start < len(passage.tokens):
            if not passage.is_break(start):
                clauses.append(next(passage.parses(start), None) is not None)
                start = passage.likeliest_end(start)
            start += 1
    assert sum(clauses) > 0.95 * len(clauses) > 100
