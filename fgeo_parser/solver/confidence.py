"""The chance that an answer is right: a logistic function of plain features, fitted by tools/fit_confidence.py."""

import math
from functools import cache
from pathlib import Path

from fgeo_parser.cdl import Term, normal_form
from fgeo_parser.cdl.draft import Statement
from fgeo_parser.files import read_json
from fgeo_parser.solver.answer import Number
from fgeo_parser.solver.result import Result

WEIGHTS_FILE = Path(__file__).with_name("confidence_weights.json")
LEAST_CONFIDENCE = 0.7  # below this, an answer is only a guess
_LETTER_DOUBTS = {"letters_guessed", "letter_unclear", "letter_unplaced", "cdl_fault"}
_TIDY_LENGTH = 12  # characters of an exact answer, beyond which it is not what a setter would have aimed at


@cache
def _weights() -> dict[str, float]:
    return read_json(WEIGHTS_FILE)


def confidence(facts: dict[str, float]) -> float:
    return 1 / (1 + math.exp(-sum(_weights()[name] * size for name, size in facts.items())))


def evidence(result: Result, number: Number, choice: str | None) -> dict[str, float]:
    task, found = result.support.task, result.support.constructed
    codes = {note.code for note in result.notes}
    doubts = {note.code for note in task.draft.notes if note.severity == "doubt"}
    proof = result.attempt.proof if result.attempt else None
    needed = (
        result.support.needed
        if found.figures or not proof
        else [each for each in task.statements if set(each.cdl) & set(proof.used)]
    )
    unused = [each for each in task.statements if each not in needed and _has_number(each)]
    unused = [each for each in unused if not any(each.cdl == other.cdl for other in needed)]
    question = task.question
    is_rounded = question.places is not None or question.figures is not None
    is_tidy = number.is_plain and len(number.text) <= _TIDY_LENGTH
    is_quantity = number.value is not None
    return {
        "bias": 1.0,
        "read": float(task.problem.draft is not None),
        "picture": float(task.picture is not None),
        "labels": float(any(each.origin == "picture" and _has_number(each) for each in needed)),
        "label_doubt": 1 - math.prod(each.probability for each in needed),
        "assumed": float(any(each.origin == "drawing" for each in needed)),
        "model": float(any(each.origin == "model" for each in needed)),
        "ocr": float(task.draft.text_from_picture),
        "unread": float("unread_clause" in doubts),
        "letter_doubt": float(bool(doubts & _LETTER_DOUBTS)),
        "other_doubt": float(bool(doubts - _LETTER_DOUBTS - {"unread_clause"})),
        "no_proof": float(result.basis == "construction"),
        "no_figure": float("unchecked_no_figure" in codes),
        "mismatch": found.figures[0].mismatch(task.picture) if task.picture and found.figures else 0.0,
        "unused_numbers": float(bool(unused) and len(task.draft.questions) < 2),
        "only_a_mark": float(is_quantity and bool(unused) and _is_shown(task.goal, needed)),
        "restates_a_given": float(is_quantity and any(str(each.term).endswith(f",{number.text})") for each in needed)),
        "untidy": float(is_quantity and not is_tidy and not is_rounded),
        "not_positive": float(number.value is not None and number.value < 1e-9),
        "choice_matches": float(choice is not None),
    }


def _is_shown(goal: Term | None, needed: list[Statement]) -> bool:
    """No setter asks for what one mark or label shows by itself, so that was probably seen where there is none."""
    shown = [each for each in needed if each.origin == "picture" and each.term.name != "IsCentreOfCircle"]
    if len(shown) == 1 and goal and _has_number(shown[0]) and not shown[0].term.variables:
        return normal_form(f"Value({shown[0].term.args[0]})") == normal_form(str(goal))
    others = [each for each in shown if each.term.name != "PerpendicularBetweenLine"]
    is_bare = len(others) < 2 and all(each.term.variables for each in others)  # at most the letter that is asked for
    return others != shown and is_bare and not any(map(_has_number, needed))


def _has_number(statement: Statement) -> bool:
    return statement.term.name == "Equal" and any(character.isdigit() for character in str(statement.term))
