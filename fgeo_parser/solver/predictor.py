"""The theorem predictor: a small network that says which theorems a problem's proof is likely to use."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save

from fgeo_parser.cdl import Problem, Term
from fgeo_parser.cdl.statements import is_open_shape, well_formed
from fgeo_parser.cdl.terms import Argument
from fgeo_parser.files import read_json, write_json

FORMAT_VERSION = 1
SHIPPED = Path(__file__).parent.parent / "weights" / "theorems"
THRESHOLD = 0.02
_MOST_COUNTED = 6


def features(problem: Problem) -> set[str]:
    """What kinds of statement the problem has, and how many of each. Letters and numbers play no part."""
    kinds = Counter(kind for term in well_formed(problem.construction_cdl) for kind in _construction_kinds(term))
    conditions = well_formed(dict.fromkeys(problem.image_cdl + problem.text_cdl))
    for term in conditions:
        kinds.update({_outline(term), *(inner.name for inner in term.walk())})
    for goal in well_formed(problem.statements("goal_cdl")):
        kinds.update({f"goal {_outline(goal)}", *(f"goal {inner.name}" for inner in goal.walk())})
    return {f"{kind} {n}" for kind, count in kinds.items() for n in range(1, min(count, _MOST_COUNTED) + 1)}


def _construction_kinds(term: Term) -> Iterator[str]:
    if term.name != "Shape":
        yield from (term.name, f"{term.name} of {len(term.runs[-1])}")
    elif is_open_shape(term.runs):
        yield "open shape"
    else:
        arcs = sum(len(edge) == 3 for edge in term.runs)
        yield f"face of {len(term.runs) - arcs} sides and {arcs} arcs"


def _outline(argument: Argument) -> str:
    """`Equal(MeasureOfAngle(ABC),2*x)` becomes `Equal(MeasureOfAngle,variable)`."""
    if isinstance(argument, Term):
        return argument.name if argument.runs else f"{argument.name}({','.join(map(_outline, argument.args))})"
    if isinstance(argument, str) or argument.variables:
        return "variable"
    return str(argument) if str(argument) in ("30", "45", "60", "90") else "number"


@dataclass
class Predictor:
    """One hidden layer, from `features` to a probability for each theorem."""

    vocabulary: list[str]
    theorems: list[str]
    weights: dict[str, np.ndarray]

    def encode(self, problems: Sequence[Problem]) -> np.ndarray:
        present = (features(problem) for problem in problems)
        return np.array([[feature in found for feature in self.vocabulary] for found in present], np.float32)

    def probabilities(self, problems: Sequence[Problem]) -> np.ndarray:
        """(problems, theorems)"""
        weights = self.weights
        hidden = np.maximum(self.encode(problems) @ weights["hidden"] + weights["hidden_bias"], 0)
        return 0.5 + np.tanh((hidden @ weights["output"] + weights["output_bias"]) / 2) / 2

    def order(self, problem: Problem, threshold: float = THRESHOLD) -> list[str]:
        """The theorems that are worth trying first, the likeliest first."""
        [chances] = self.probabilities([problem])
        return [self.theorems[index] for index in np.argsort(-chances) if chances[index] >= threshold]

    def save(self, folder: Path) -> None:
        names = {"vocabulary": self.vocabulary, "theorems": self.theorems}
        write_json(folder / "config.json", {"format_version": FORMAT_VERSION, **names})
        halves = {name: array.astype(np.float16) for name, array in self.weights.items()}
        (folder / "model.safetensors").write_bytes(save(halves))


@cache
def load_predictor(folder: Path = SHIPPED) -> Predictor:
    config, weights = read_json(folder / "config.json"), load_file(folder / "model.safetensors")
    weights = {name: array.astype(np.float32) for name, array in weights.items()}
    return Predictor(config["vocabulary"], config["theorems"], weights)
