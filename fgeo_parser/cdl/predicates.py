"""Every name of the language: FormalGeo's, most of them in formalgeo.toml, and those that school.py adds."""

import tomllib
from importlib.resources import files

from fgeo_parser.cdl.predicate import Predicate
from fgeo_parser.cdl.school import SCHOOL


def _from_entry(name: str, entry: dict[str, str]) -> Predicate:
    kinds, pattern = zip(*(part.split() for part in entry["takes"].split(",")), strict=True)
    spellings = [pattern]
    if "same" in entry:
        step = str.maketrans("".join(pattern), entry["same"].replace(" ", ""))
        while (spelling := tuple(run.translate(step) for run in spellings[-1])) != pattern:
            spellings.append(spelling)
    return Predicate(
        name,
        "fact" if entry["role"] == "fact" else "measure",
        kinds,
        pattern,
        tuple(spellings),
        collinear=tuple(entry.get("in_line", "").split()),
        cocircular=entry.get("on_circle", ""),
        special_cases=tuple((first, *pattern[1:]) for first in entry.get("special", "").split()),
        wording=(entry["en"], entry["zh"]),
        meaning=entry.get("means", ""),
    )


_ENTRIES = tomllib.loads((files(__package__) / "formalgeo.toml").read_text(encoding="utf-8"))
_ALL = [
    Predicate("Shape", "construction", arity=(1, 60)),
    Predicate("Collinear", "construction"),
    Predicate("Cocircular", "construction", arity=(1, 2)),
    Predicate("Equal", "equation", arity=(2, 2), wording=("{0} = {1}", "{0}={1}")),
    Predicate("Equation", "equation", wording=("{0} = 0", "{0}=0")),
    Predicate("Value", "goal"),
    Predicate("Relation", "goal"),
    *(Predicate(name, "operator", arity=(2, 60)) for name in ("Add", "Mul")),
    *(Predicate(name, "operator", arity=(2, 2)) for name in ("Sub", "Div", "Pow", "Mod")),
    Predicate("Sqrt", "operator", wording=("√({0})", "√({0})")),
    *(Predicate(name, "operator", wording=(f"{name.lower()}({{0}})",) * 2) for name in ("Sin", "Cos", "Tan")),
    *(_from_entry(name, entry) for name, entry in _ENTRIES.items()),
]

FORMALGEO: dict[str, Predicate] = {predicate.name: predicate for predicate in _ALL}
PREDICATES: dict[str, Predicate] = FORMALGEO | {predicate.name: predicate for predicate in SCHOOL}
