"""One plain English or Chinese sentence for each statement. Points keep the order that they have in CDL."""

import re
from collections.abc import Iterable

from fgeo_parser.cdl.predicates import PREDICATES
from fgeo_parser.cdl.statements import is_open_shape, parse_statement
from fgeo_parser.cdl.terms import Argument, Term

LANGUAGES = ("en", "zh")

_INFIX = {"Add": " + ", "Sub": " - ", "Mul": " × ", "Div": " / ", "Pow": "^", "Mod": " mod "}


def sentence(statement: str, language: str = "en", goal: bool = False) -> str:
    """`goal` turns an equation into a request to prove it. Raises `CDLError` for a malformed statement."""
    term, zh = parse_statement(statement), LANGUAGES.index(language)
    if term.name == "Value":
        clause = ("Find {}", "求{}")[zh].format(_phrase(term.args[0], zh))
    elif term.name in ("Least", "Greatest"):
        clause = ("Find {}", "求{}")[zh].format(_phrase(term, zh))
    elif goal or term.name == "Relation":
        clause = ("Prove that {}", "求证：{}")[zh].format(
            _phrase(term.args[0] if term.name == "Relation" else term, zh)
        )
    else:
        clause = re.sub(r"^(the|arc|quadrilateral)\b", lambda match: match[0].title(), _phrase(term, zh))
    return clause + ".。"[zh]


def problem_text(facts: Iterable[str], goal: str | None, language: str = "en") -> str:
    sentences = [sentence(fact, language) for fact in facts] + ([sentence(goal, language, goal=True)] if goal else [])
    return ("" if language == "zh" else " ").join(sentences)


def _phrase(argument: Argument, zh: int) -> str:
    if not isinstance(argument, Term):
        return str(argument)
    if argument.name in ("Shape", "Collinear", "Cocircular"):
        return _construction(argument, zh)
    parts = [_phrase(inner, zh) for inner in argument.args]
    if argument.name in _INFIX:
        return _INFIX[argument.name].join(
            f"({part})" if re.search(r"[-+*/×^ 的]", part) and (argument.name != "Add" or " mod " in part) else part
            for part in parts
        )
    if argument.name == "Equal" and _in_degrees(argument.args[0]) and re.fullmatch(r"[\d.]+", parts[1]):
        parts[1] += "°"
    return PREDICATES[argument.name].wording[zh].format(*parts, all=(", ", "、")[zh].join(parts))


def _in_degrees(quantity: Argument) -> bool:
    if isinstance(quantity, Term) and quantity.name in ("Add", "Sub"):
        return _in_degrees(quantity.args[0])
    return isinstance(quantity, Term) and quantity.name.startswith("MeasureOf")


def _construction(term: Term, zh: int) -> str:
    runs, comma = term.runs, (", ", "、")[zh]
    if term.name == "Collinear":
        return ("{} lie on a line in this order", "{}依次在同一直线上")[zh].format(comma.join(runs[0]))
    if term.name == "Cocircular" and len(runs) == 2:
        phrases = ("⊙{} passes counter-clockwise through {}", "⊙{}按逆时针方向经过{}")
        return phrases[zh].format(runs[0], comma.join(runs[1]))
    if term.name == "Cocircular" or is_open_shape(runs):
        drawn = "⊙" + runs[0] if term.name == "Cocircular" else "∠" * (len(runs) - 1) + runs[0] + "".join(runs[1:])[1:]
        return ("the figure has {}", "图中有{}")[zh].format(drawn)
    edges = comma.join(("arc ", "弧")[zh] + run if len(run) == 3 else run for run in runs)
    return ("the edges {} bound a region", "{}围成一个区域")[zh].format(edges)
