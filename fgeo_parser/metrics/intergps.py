"""Inter-GPS's metric for a diagram's logic forms."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations, product
from statistics import fmean
from typing import Any

from fgeo_parser.errors import InputError
from fgeo_parser.intergps import Diagram, Form, normal_form
from fgeo_parser.intergps.forms import readable

FORMAT_VERSION = 1
METRICS = ("precision", "recall", "f1", "iou", "totally_same", "perfect_recall", "almost_same", "likely_same")
MATCHINGS = ("by_name", "by_position")

_OTHER_NAME_COST, _MAX_COST = 5, 15  # in pixels


@dataclass(frozen=True)
class Comparison:
    """One problem's scores, from 0 to 1, and the forms that the other side lacks."""

    precision: float = 0.0
    recall: float = 0.0
    iou: float = 0.0
    missing: list[str] = field(default_factory=list)
    extra: list[str] = field(default_factory=list)

    @property
    def f1(self) -> float:
        return _f1(self.precision, self.recall)


@dataclass
class FormsReport:
    """Scores in percent for each way of matching points, over the problems in `ids`."""

    scores: dict[str, dict[str, float]]
    by_name: dict[int, Comparison]
    unanswered_ids: list[int]
    setting: dict[str, Any] = field(default_factory=dict)

    @property
    def ids(self) -> list[int]:
        return list(self.by_name)

    def to_dict(self) -> dict[str, Any]:
        ids = {"problems": len(self.ids), "ids": self.ids, "unanswered_ids": self.unanswered_ids}
        return {"format_version": FORMAT_VERSION, **self.scores, "setting": self.setting, **ids}

    def difference_rows(self) -> list[dict[str, Any]]:
        """One JSON row for each problem that is not Totally Same by name."""
        unanswered = set(self.unanswered_ids)
        return [
            {
                "format_version": FORMAT_VERSION,
                "id": problem_id,
                "answered": problem_id not in unanswered,
                "logic_forms": {"missing": comparison.missing, "extra": comparison.extra},
            }
            for problem_id, comparison in self.by_name.items()
            if comparison.f1 < 1
        ]

    def __str__(self) -> str:
        lines = [f"{key}: {value}" for key, value in self.setting.items() if value is not None]
        lines.append(f"problems: {len(self.ids)}, of which {len(self.unanswered_ids)} have no prediction")
        lines += ["", f"{'':<15}" + "".join(f"{matching:>13}" for matching in self.scores)]
        lines += [f"{name:<15}" + "".join(f"{row[name]:>13.2f}" for row in self.scores.values()) for name in METRICS]
        return "\n".join(lines)


def evaluate_forms(predictions: Mapping[int, Diagram], gold: Mapping[int, Diagram]) -> FormsReport:
    """Score every problem of `gold`. One with no prediction scores zero, and other predictions are ignored."""
    if not gold:
        raise InputError("There are no problems to score.")
    comparisons = {
        matching: {
            key: compare(predictions[key], gold[key], matching == "by_position")
            if key in predictions
            else Comparison(missing=list(gold[key].forms))
            for key in sorted(gold)
        }
        for matching in MATCHINGS
    }
    scores = {matching: _summary(list(rows.values())) for matching, rows in comparisons.items()}
    return FormsReport(scores, comparisons["by_name"], sorted(gold.keys() - predictions.keys()))


def compare(predicted: Diagram, gold: Diagram, by_position: bool = False) -> Comparison:
    wanted, given = readable(gold.forms), readable(predicted.forms)
    to_predicted: dict[str, str] = {}
    to_gold: dict[str, str] = {}
    if by_position:
        pairs = pair_points(gold.positions, predicted.positions)
        # No form holds an empty atom, so one with an unpaired point matches nothing.
        to_predicted = dict.fromkeys(_lettered(gold.positions), "") | pairs
        to_gold = dict.fromkeys(_lettered(predicted.positions), "") | {ours: theirs for theirs, ours in pairs.items()}
    missing, extra = _not_found(wanted, to_predicted, given), _not_found(given, to_gold, wanted)
    right = len(given) - len(extra)
    return Comparison(
        precision=_share(right, len(given)),
        recall=_share(len(wanted) - len(missing), len(wanted)),
        iou=_share(right, len(wanted) + len(extra)),
        missing=missing,
        extra=extra,
    )


def pair_points(gold: Mapping[str, complex], predicted: Mapping[str, complex]) -> dict[str, str]:
    """Each gold point's predicted partner, the cheapest pairs first."""
    names = product(_lettered(gold), _lettered(predicted))
    pairs: dict[str, str] = {}
    for cost, a, b in sorted((abs(gold[a] - predicted[b]) + _OTHER_NAME_COST * (a != b), a, b) for a, b in names):
        if cost <= _MAX_COST and a not in pairs and b not in pairs.values():
            pairs[a] = b
    return pairs


def _lettered(positions: Mapping[str, complex]) -> list[str]:
    return [name for name in positions if len(name) == 1]


def _not_found(forms: Sequence[Form], partners: Mapping[str, str], others: Sequence[Form]) -> list[str]:
    known = set(map(normal_form, others))
    triples = {frozenset(form.atoms) for form in forms if form.name == "PointLiesOnLine" and len(form.atoms) == 3}
    return [
        str(form)
        for form in forms
        if not any(
            normal_form(each.renamed(partners) if partners else each) in known for each in _along_lines(form, triples)
        )
    ]


def _along_lines(form: Form, triples: set[frozenset[str]]) -> Iterator[Form]:
    """The form, and for a perpendicular, each that names its lines by other points of them."""
    yield form
    match form:
        case Form("Perpendicular", (Form("Line", (str(a), str(b))), Form("Line", (str(c), str(d))))):
            lines = (combinations(_grown({*ends}, triples), 2) for ends in ((a, b), (c, d)))
            yield from (Form(form.name, (Form("Line", one), Form("Line", other))) for one, other in product(*lines))


def _grown(points: set[str], triples: set[frozenset[str]]) -> set[str]:
    while further := {point for triple in triples if len(triple & points) == 2 for point in triple} - points:
        points = points | further
    return points


def _share(count: int, total: int) -> float:
    return count / total if total else 1.0


def _f1(precision: float, recall: float) -> float:
    return 2 * precision * recall / max(precision + recall, 1e-6)


def _summary(rows: Sequence[Comparison]) -> dict[str, float]:
    precision, recall = fmean(row.precision for row in rows), fmean(row.recall for row in rows)
    shares = (
        precision,
        recall,
        _f1(precision, recall),
        fmean(row.iou for row in rows),
        fmean(row.f1 == 1 for row in rows),
        fmean(row.recall == 1 for row in rows),
        fmean(row.f1 >= 0.75 for row in rows),
        fmean(row.f1 >= 0.5 for row in rows),
    )
    return {name: 100 * share for name, share in zip(METRICS, shares, strict=True)}
