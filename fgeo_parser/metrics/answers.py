"""Right, wrong and unanswered: the paper's Table 2."""

import ast
import cmath
import operator
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from fgeo_parser.cdl import Problem

OUTCOMES = ("right", "wrong", "unanswered")
TOLERANCE = 0.001  # absolute, as in FormalGeo
# FormalGeo's six levels, by the number of theorems in the annotated proof.
LEVELS = {"0-2": 2, "3-4": 4, "5-6": 6, "7-8": 8, "9-10": 10, "11+": float("inf")}

_MAX_LENGTH = 5000
_CONSTANTS = {"pi": complex(cmath.pi), "I": 1j}
_FUNCTIONS: dict[str, Callable[[complex], complex]] = {
    "Abs": abs,
    **{name: getattr(cmath, name) for name in ("sqrt", "log", "sin", "cos", "tan", "asin", "acos", "atan")},
}
_OPERATORS: dict[type, Callable[..., complex]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}


@dataclass(frozen=True)
class Answer:
    """One problem's answer beside the gold."""

    outcome: str
    status: str
    answer: str | None
    gold: str
    level: str
    source: str
    is_retried: bool  # whether a reading was changed, or a line added


@dataclass
class Answers:
    """The answers to the problems that have a gold answer, by id."""

    problems: dict[int, Answer]

    @property
    def outcomes(self) -> dict[int, str]:
        return {problem_id: answer.outcome for problem_id, answer in self.problems.items()}

    def to_dict(self) -> dict[str, Any]:
        answers = self.problems.values()
        levels = {level: [answer for answer in answers if answer.level == level] for level in LEVELS}
        sources = sorted({answer.source for answer in answers})
        return {
            **_shares(answers),
            "by_difficulty": {level: _shares(group) for level, group in levels.items() if group},
            "by_source": {source: _shares(a for a in answers if a.source == source) for source in sources},
            "after_changes": {key: sum(a.is_retried and a.outcome == key for a in answers) for key in OUTCOMES[:2]},
            "statuses": dict(Counter(answer.status for answer in answers).most_common()),
            "wrong_ids": [problem_id for problem_id, outcome in self.outcomes.items() if outcome == "wrong"],
        }

    def __str__(self) -> str:
        report = self.to_dict()
        rows = {"all": report} | {f"{level} theorems": row for level, row in report["by_difficulty"].items()}
        rows |= report["by_source"] if len(report["by_source"]) > 1 else {}
        lines = [f"{'answers':<14}{'problems':>9}" + "".join(f"{outcome:>11}" for outcome in OUTCOMES)]
        for name, row in rows.items():
            lines.append(f"{name:<14}{row['problems']:>9}" + "".join(f"{row[key]:>11.2f}" for key in OUTCOMES))
        statuses = ", ".join(f"{status} {count}" for status, count in report["statuses"].items())
        retried = "after a changed reading or an added line: {right} right, {wrong} wrong".format(
            **report["after_changes"]
        )
        return "\n".join([*lines, f"statuses: {statuses}", retried])


def score_answers(predictions: Mapping[int, Problem], gold: Mapping[int, Problem]) -> Answers | None:
    """Reads `status`, `answer` and `value` from each prediction's `extra`. None if there is nothing to compare."""
    attempts = {key: predictions[key].extra for key in gold if key in predictions}
    if not any(attempt.keys() & {"status", "answer", "value"} for attempt in attempts.values()):
        return None
    answerable = [key for key in sorted(gold) if gold[key].extra.get("problem_answer") is not None]
    return Answers({key: _judged(attempts.get(key, {}), gold[key]) for key in answerable}) if answerable else None


def source_of(problem: Problem) -> str:
    """ "GeoQA" for a problem whose source is "GeoQA-17"."""
    return str(problem.extra.get("source") or "unknown").split("-")[0]


def number(answer: Any, letters: Mapping[str, complex] | None = None) -> complex | None:
    """The value of a number, or of arithmetic in SymPy's syntax. The text is walked as a tree, and never run."""
    if isinstance(answer, bool) or len(text := str(answer).strip().replace("^", "**")) > _MAX_LENGTH:
        return None
    try:
        return _value(ast.parse(text, mode="eval").body, {**(letters or {}), **_CONSTANTS})
    except (SyntaxError, ValueError, ArithmeticError, RecursionError, MemoryError):
        return None


def _value(node: ast.expr, names: Mapping[str, complex]) -> complex:
    match node:
        case ast.Constant(int(value) | float(value)):
            return complex(value)
        case ast.Name(name) if name in names:
            return names[name]
        case ast.Call(ast.Name(name), [argument], []) if name in _FUNCTIONS:
            return _FUNCTIONS[name](_value(argument, names))
        case ast.UnaryOp(sign, operand) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](_value(operand, names))
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](_value(left, names), _value(right, names))
    raise ValueError("not arithmetic")


def _judged(attempt: Mapping[str, Any], gold: Problem) -> Answer:
    given = next((attempt[key] for key in ("answer", "value") if attempt.get(key) not in (None, "")), None)
    status = str(attempt.get("status") or ("missing" if given is None else "solved")).strip().lower()
    wanted = str(gold.extra["problem_answer"])
    if status != "solved":
        outcome = "unanswered"
    elif not (gold.goal_cdl or "Value").startswith("Value"):  # a proof has no number to compare
        outcome = "right"
    else:
        found = number(given) if attempt.get("value") is None else number(attempt["value"])
        expected = number(wanted)
        agrees = str(given) == wanted if found is None or expected is None else abs(found - expected) < TOLERANCE
        outcome = "right" if agrees else "wrong"
    theorems = len(gold.extra.get("theorem_seqs") or ())
    level = next(level for level, most in LEVELS.items() if theorems <= most)
    return Answer(
        outcome, status, None if given is None else str(given), wanted, level, source_of(gold), "solved_as" in attempt
    )


def _shares(answers: Iterable[Answer]) -> dict[str, float]:
    counts = Counter(answer.outcome for answer in answers)
    return {"problems": counts.total(), **{outcome: 100 * counts[outcome] / counts.total() for outcome in OUTCOMES}}
