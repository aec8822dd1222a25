"""From facts to the labels and marks that show them: the reverse of a figure's image CDL."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from fgeo_parser.cdl import Term
from fgeo_parser.cdl.terms import Expression
from fgeo_parser.figure.formalise import MEASURES
from fgeo_parser.figure.model import Figure, Label, Mark

_KINDS = {measure: kind for kind, measure in MEASURES.items()}


def annotated(figure: Figure, facts: Iterable[Term]) -> Figure:
    """Facts that no label or mark can show are passed over."""
    labels: dict[tuple[str, str], Label] = {}
    marks: list[Mark] = []
    groups: list[tuple[str, list[str]]] = []
    for fact in facts:
        measures = [side for side in fact.args if isinstance(side, Term) and side.name in _KINDS]
        values = [side for side in fact.args if isinstance(side, Expression)]
        if fact.name == "PerpendicularBetweenLine":
            marks.append(Mark("right", fact.runs[0] + fact.runs[1][0]))
        elif fact.name == "ParallelBetweenLine":
            _join(groups, "arrows", fact.runs)
        elif fact.name == "Equal" and measures and values:
            kind, run = _KINDS[measures[0].name], measures[0].runs[0]
            reflex = kind == "angle" and values[0].head.isdecimal() and int(values[0].head) > 180
            labels.setdefault(
                (kind, _key(run) if kind == "segment" else run), Label(kind, run, str(values[0]), reflex=reflex)
            )
        elif fact.name == "Equal" and len(measures) == 2 and measures[0].name == measures[1].name != "MeasureOfArc":
            _join(
                groups, "ticks" if measures[0].name == "LengthOfLine" else "arcs", (side.runs[0] for side in measures)
            )
    counts: Counter[str] = Counter()
    for kind, runs in groups:
        counts[kind] += 1
        marks += [Mark(kind, run, counts[kind]) for run in runs if counts[kind] <= 3]
    return replace(figure, labels=list(labels.values()), marks=list(dict.fromkeys(marks)))


def _key(run: str) -> str:
    return min(run, run[::-1])


def _join(groups: list[tuple[str, list[str]]], kind: str, runs: Iterable[str]) -> None:
    members = [_key(run) for run in runs]
    linked = [group for group in groups if group[0] == kind and set(group[1]) & set(members)]
    groups[:] = [group for group in groups if group not in linked]
    groups.append((kind, list(dict.fromkeys([run for _, others in linked for run in others] + members))))
