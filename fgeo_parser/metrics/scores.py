"""What an evaluation returns, and its printed and JSON forms."""

from dataclasses import dataclass, field
from typing import Any

from fgeo_parser.metrics.answers import Answers

FORMAT_VERSION = 1
METRICS = ("bleu4", "match", "perfect", "precision", "exact")


@dataclass(frozen=True)
class Difference:
    """How one part of one prediction departs from the gold. Statements are in normal form."""

    missing: list[str]
    extra: list[str]


@dataclass
class Report:
    """Scores in percent, averaged over the problems in `ids`."""

    parts: dict[str, dict[str, float]]
    # part -> number of gold statements in that part -> metric, or "problems" for how many have it
    by_difficulty: dict[str, dict[int, dict[str, float]]]
    # problem id -> part; a part that is exactly right is left out
    differences: dict[int, dict[str, Difference]]
    ids: list[int]
    unanswered_ids: list[int]
    bleu_signature: str
    # What was scored: the split, the models, the wording. Filled in by the entry points.
    setting: dict[str, Any] = field(default_factory=dict)
    # source, such as GeoQA -> part -> metric, or "problems"
    by_source: dict[str, dict[str, dict[str, float]]] = field(default_factory=dict)
    answers: Answers | None = None
    # The image part over the problems whose gold has any: metric, or "problems". The others match for any parser.
    image_where_any: dict[str, float] = field(default_factory=dict)
    # part -> metric, by the scorer of the paper's authors
    authors: dict[str, dict[str, float]] = field(default_factory=dict)

    def to_dict(self) -> dict[str, Any]:
        """The JSON form, with each part as a top-level key."""
        return {
            "format_version": FORMAT_VERSION,
            **self.parts,
            **({"answers": self.answers.to_dict()} if self.answers else {}),
            **({"image_where_any": self.image_where_any} if self.image_where_any else {}),
            **({"authors": self.authors} if self.authors else {}),
            "setting": self.setting,
            "bleu_signature": self.bleu_signature,
            "by_difficulty": self.by_difficulty,
            "by_source": self.by_source,
            "ids": self.ids,
            "unanswered_ids": self.unanswered_ids,
        }

    def difference_rows(self) -> list[dict[str, Any]]:
        """One JSON row for each problem that is not exactly right."""
        unanswered = set(self.unanswered_ids)
        return [
            {
                "format_version": FORMAT_VERSION,
                "id": problem_id,
                "answered": problem_id not in unanswered,
                **{part: vars(difference) for part, difference in parts.items()},
            }
            for problem_id, parts in self.differences.items()
        ]

    def __str__(self) -> str:
        lines = [f"{key}: {value}" for key, value in self.setting.items() if value is not None]
        lines.append(f"problems: {len(self.ids)}, of which {len(self.unanswered_ids)} have no prediction")
        if self.parts:
            lines += _table("part", self.parts, METRICS)
            if self.image_where_any:
                title = f"{self.image_where_any['problems']} with image CDL"
                lines += _table(title, {"image": self.image_where_any}, METRICS[1:])
            if self.authors:
                lines += _table("authors' way", self.authors, METRICS[:3], width=12)
            for source, parts in self.by_source.items() if len(self.by_source) > 1 else ():
                lines += _table(source, parts, METRICS[1:])
            lines += ["", f"BLEU signature: {self.bleu_signature}"]
        return "\n".join([*lines, "", str(self.answers)] if self.answers else lines)


def _table(title: str, parts: dict[str, dict[str, float]], metrics: tuple[str, ...], width: int = 0) -> list[str]:
    width = width or 12 + 11 * (len(METRICS) - len(metrics))
    lines = ["", f"{title:<{width}}" + "".join(f"{metric:>11}" for metric in metrics)]
    for part, scores in parts.items():
        lines.append(f"{part:<{width}}" + "".join(f"{scores[metric]:>11.2f}" for metric in metrics))
    return lines
