"""The theorems, one topic a file. FormalGeo's keep its names and its order of arguments."""

from importlib.resources import files

from fgeo_parser.solver.theorems.notation import Rule, Theorem, read_theorems

_FORMALGEO_TOPICS = (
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
_SCHOOL_TOPICS = ("lines", "angles", "triangles", "quadrilaterals", "areas", "coordinates", "computed")


def _read(topic: str) -> list[Theorem]:
    return list(read_theorems((files(__name__) / f"{topic}.txt").read_text(encoding="utf-8")))


FORMALGEO_THEOREMS = {theorem.name: theorem for topic in _FORMALGEO_TOPICS for theorem in _read(topic)}
THEOREMS = FORMALGEO_THEOREMS | {
    theorem.name: theorem for topic in _SCHOOL_TOPICS for theorem in _read(f"school_{topic}")
}
DEFINITIONS = tuple(rule for definition in _read("definitions") for rule in definition.rules)
IMPLICATIONS = tuple(rule for definition in _read("implications") for rule in definition.rules)

__all__ = ["DEFINITIONS", "FORMALGEO_THEOREMS", "IMPLICATIONS", "THEOREMS", "Rule", "Theorem"]
