"""The settings of conf/evaluate.yaml, checked."""

import math
from dataclasses import dataclass, field, fields
from typing import Any

from fgeo_parser.errors import InputError
from fgeo_parser.paths import DEFAULT_TIMEOUT

# What the text parser may be given, the default first. A merged score must owe nothing to the gold.
_CONSTRUCTIONS = {"both": ("predicted", "none"), "diagram": ("none",), "text": ("none", "gold"), "none": ("gold",)}


@dataclass
class Selection:
    """Which problems, in which words."""

    folder: str | None = None
    split: str = "val"
    wording: str = "templated"
    language: str = "en"
    source: str | None = None
    problems: int | None = None

    def __post_init__(self) -> None:
        _check_choice("data.wording", self.wording, ("templated", "printed"))
        _check_choice("data.language", self.language, ("en", "zh"))
        if self.problems is not None:
            _check_count("data.problems", self.problems)
        self.folder = self.folder and str(self.folder)


@dataclass
class Evaluation:
    """Once made, neither `parsers` nor `construction` is "auto"."""

    data: Selection = field(default_factory=Selection)
    diagram_model: str | None = None
    text_model: str | None = None
    parsers: str = "auto"
    construction: str = "auto"
    predictions: str | None = None
    beams: int | None = None
    batch_size: int = 16
    solve: bool = False
    timeout: float = DEFAULT_TIMEOUT
    predictor: bool = False
    authors_scorer: bool = False
    shuffle_pictures: bool = False

    @classmethod
    def from_config(cls, config: dict[str, Any]) -> "Evaluation":
        def known(kind: type, values: dict[str, Any]) -> dict[str, Any]:
            return {each.name: values[each.name] for each in fields(kind) if each.name in values}

        return cls(**known(cls, config | {"data": Selection(**known(Selection, config["data"]))}))

    def __post_init__(self) -> None:
        for key in ("diagram_model", "text_model", "predictions"):  # YAML reads a folder named 3 as a number
            setattr(self, key, getattr(self, key) and str(getattr(self, key)))
        _check_count("batch_size", self.batch_size)
        if self.beams is not None:
            _check_count("beams", self.beams)
        if type(self.timeout) not in (int, float) or not 0 < self.timeout < math.inf:
            raise InputError(f"timeout must be a number of seconds above 0, not {self.timeout!r}.")
        for key in ("solve", "predictor", "authors_scorer", "shuffle_pictures"):
            if not isinstance(getattr(self, key), bool):
                raise InputError(f"{key} must be true or false, not {getattr(self, key)!r}.")

        _check_choice("parsers", self.parsers, ("auto", *_CONSTRUCTIONS))
        if self.parsers == "auto":
            is_about_text = self.construction in ("none", "gold") or (self.text_model and not self.solve)
            self.parsers = "text" if is_about_text and not self.diagram_model else "both"
        if self.solve and self.parsers == "diagram":
            raise InputError("solve=true needs the text's question, so it does not go with parsers=diagram.")
        if self.predictions and self.parsers == "none":
            raise InputError("parsers=none solves the gold CDL, so it does not go with predictions.")
        allowed = _CONSTRUCTIONS[self.parsers]
        _check_choice(f"With parsers={self.parsers}, construction", self.construction, ("auto", *allowed))
        if self.construction == "auto":
            self.construction = allowed[0]

    @property
    def version(self) -> tuple[str, str] | None:
        """The key of the text that is read, in a record's `texts`."""
        return (self.data.wording, self.data.language) if self.parsers in ("both", "text") else None

    @property
    def solves(self) -> bool:
        return self.solve or self.parsers == "none"

    @property
    def models(self) -> dict[str, str | None]:
        """Those that run, by their setting's name. None is the shipped one."""
        kinds = [kind for kind in ("diagram", "text") if self.parsers in ("both", kind)]
        return {f"{kind}_model": getattr(self, f"{kind}_model") for kind in kinds}


def _check_count(key: str, count: Any) -> None:
    if type(count) is not int or count < 1:
        raise InputError(f"{key} must be a whole number of at least 1, not {count!r}.")


def _check_choice(key: str, value: Any, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise InputError(f"{key} must be one of {', '.join(choices)}, not {value!r}.")
