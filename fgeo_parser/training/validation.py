"""What a parser is asked during validation, and how its answers are scored."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from fgeo_parser.cdl import Problem
from fgeo_parser.datasets.dataset import Record, evenly_spaced
from fgeo_parser.errors import InputError
from fgeo_parser.intergps import to_diagram
from fgeo_parser.metrics import evaluate
from fgeo_parser.metrics.intergps import evaluate_forms
from fgeo_parser.text.parser import TextParser
from fgeo_parser.training.networks.form_parser import FormParser
from fgeo_parser.training.networks.parsers import diagram_parser
from fgeo_parser.vision.picture import load_picture

Predictions = dict[str, dict[int, Problem]]  # by the name of a set, then by problem id

# Match alone is recall, which a parser could raise by printing everything.
_CHOSEN_BY = ("match", "precision", "exact")


class Validation(ABC):
    """Named sets of problems, in batches that do not depend on the number of ranks."""

    parts: ClassVar[tuple[str, ...]]  # of the evaluator's report; the last is the parser's whole output
    keys: ClassVar[tuple[str, ...]]  # of `Problem`, those that the parser writes

    def __init__(self, sets: Mapping[str, Sequence[Record]], batch_size: int) -> None:
        self.sets = {name: records for name, records in sets.items() if records}
        if not self.sets:
            raise InputError("The 'val' split has no problem that this model could be validated on.")
        self.batches = [
            (name, records[start : start + batch_size])
            for name, records in self.sets.items()
            for start in range(0, len(records), batch_size)
        ]

    @abstractmethod
    def parse(self, model: Any, beams: int, name: str, records: Sequence[Record]) -> list[Problem]: ...

    @abstractmethod
    def text(self, name: str, record: Record) -> str | None:
        """The text that the parser reads, if it reads one."""

    def statements(self, problem: Problem) -> list[str]:
        """What the parser wrote, or should have."""
        return [statement for key in self.keys for statement in problem.statements(key)]

    def score(self, predictions: Predictions) -> dict[str, float]:
        """Each part's metrics, for each set and on average, and "val/score", by which a checkpoint is chosen."""
        metrics: dict[str, float] = {}
        for name, records in self.sets.items():
            report = evaluate(predictions.get(name, {}), {record.id: record.problem for record in records}, self.parts)
            for part in self.parts:
                for metric, value in report.parts[part].items():
                    key = f"val/{part}_{metric}"
                    metrics[key] = metrics.get(key, 0.0) + value / len(self.sets)
                    if len(self.sets) > 1 and part == self.parts[-1]:
                        metrics[f"val/{name}/{part}_{metric}"] = value
        metrics["val/score"] = sum(metrics[f"val/{self.parts[-1]}_{metric}"] for metric in _CHOSEN_BY) / len(_CHOSEN_BY)
        return metrics


class DiagramValidation(Validation):
    parts = ("construction", "image", "diagram")
    keys = ("construction_cdl", "image_cdl")

    def __init__(self, records: Sequence[Record], limit: int | None, batch_size: int) -> None:
        super().__init__({"pictures": evenly_spaced(records, limit)}, batch_size)

    def parse(self, model: Any, beams: int, name: str, records: Sequence[Record]) -> list[Problem]:
        parser, pictures = diagram_parser(model, beams), [load_picture(record.diagram) for record in records]
        if model.family != "detector":
            return parser.parse(pictures)
        problems = []
        for picture in pictures:
            try:
                problems += parser.parse([picture])
            except InputError as error:  # a young detector may see no figure
                problems.append(Problem(warnings=[str(error)]))
        return problems

    def text(self, name: str, record: Record) -> None:
        return None


class FormValidation(DiagramValidation):
    """Logic forms, scored by name. The checkpoint is chosen by F1."""

    def parse(self, model: Any, beams: int, name: str, records: Sequence[Record]) -> list[Problem]:
        return FormParser(model, beams).parse([load_picture(record.diagram) for record in records])

    def statements(self, problem: Problem) -> list[str]:
        return to_diagram(problem).forms

    def score(self, predictions: Predictions) -> dict[str, float]:
        predicted = {key: to_diagram(problem) for key, problem in predictions.get("pictures", {}).items()}
        gold = {record.id: to_diagram(record.problem) for record in self.sets["pictures"]}
        scores = evaluate_forms(predicted, gold).scores["by_name"]
        return {f"val/forms_{metric}": value for metric, value in scores.items()} | {"val/score": scores["f1"]}


class TextValidation(Validation):
    """One set for each wording and language, such as "printed_zh"."""

    parts = ("text", "goal", "language")
    keys = ("text_cdl", "goal_cdl")

    def __init__(
        self,
        records: Sequence[Record],
        wordings: Sequence[str],
        languages: Sequence[str],
        limit: int | None,
        batch_size: int,
    ) -> None:
        self._versions = {f"{wording}_{lang}": (wording, lang) for wording in wordings for lang in languages}
        sets = {}
        for name, version in self._versions.items():
            usable = [record for record in records if version in record.texts]
            if version[0] == "printed":  # Geometry3K prints its conditions in the picture, not in the text
                usable = [r for r in usable if str(r.problem.extra.get("source")).startswith("GeoQA")] or usable
            sets[name] = sorted(evenly_spaced(usable, limit), key=lambda record: len(self.text(name, record)))
        super().__init__(sets, batch_size)

    def parse(self, model: Any, beams: int, name: str, records: Sequence[Record]) -> list[Problem]:
        printed = self._versions[name][0] == "printed"
        diagrams = [Problem(construction_cdl=r.problem.construction_cdl) if printed else None for r in records]
        return TextParser(model, beams=beams).parse([self.text(name, record) for record in records], diagrams)

    def text(self, name: str, record: Record) -> str:
        return record.texts[self._versions[name]]
