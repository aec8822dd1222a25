"""The theorems, one topic a file, under FormalGeo's names and with its order of arguments."""

from importlib.resources import files

from fgeo_parser.solver.theorems.notation import Rule, Theorem, read_theorems

_TOPICS = (
    "lines",
    "angles",
    "parallels",
    "triangles",
    "centres",
    "congruence",
    "similarity",
    "parallelograms",
    "quadrilaterals",
    "circles",
    "arcs",
)


def _read(topic: str) -> list[Theorem]:
    return list(read_theorems((files(__name__) / f"{topic}.txt").read_text(encoding="utf-8")))


THEOREMS = {theorem.name: theorem for topic in _TOPICS for theorem in _read(topic)}
DEFINITIONS = tuple(rule for definition in _read("definitions") for rule in definition.rules)
IMPLICATIONS = tuple(rule for definition in _read("implications") for rule in definition.rules)

__all__ = ["DEFINITIONS", "IMPLICATIONS", "THEOREMS", "Rule", "Theorem"]
