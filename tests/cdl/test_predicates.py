"""Our table of predicates against FormalGeo's own definitions."""

import json

import pytest

from fgeo_parser.cdl import PREDICATES, parse_statement
from fgeo_parser.cdl.spellings import spellings


@pytest.fixture(scope="module")
def definitions(dataset):
    """(our predicate, FormalGeo's section, its runs of points, its definition) for each of its names."""
    gdl = json.loads((dataset.folder / "gdl" / "predicate_GDL.json").read_text(encoding="utf-8"))
    return [
        (PREDICATES[head.split("(")[0]], section, head[:-1].split("(")[1].split(","), definition)
        for section in ("Entity", "Relation", "Attribution")
        for head, definition in gdl[section].items()
    ]


def test_the_names_and_roles_are_formalgeos(definitions):
    theirs = {ours.name: "measure" if section == "Attribution" else "fact" for ours, section, _, _ in definitions}
    assert {name: predicate.role for name, predicate in PREDICATES.items() if predicate.pattern} == theirs


def test_the_spellings_are_formalgeos(definitions):
    for ours, _, runs, definition in definitions:
        statement = f"{ours.name}({','.join(runs)})"
        term = parse_statement(statement) if ours.role == "fact" else parse_statement(f"Value({statement})").args[0]
        assert {",".join(form.runs) for form in spellings(term)} == {",".join(runs), *definition["multi"]}, ours.name


def test_the_kinds_of_argument_are_formalgeos(definitions):
    for ours, _, runs, definition in definitions:
        letters = str.maketrans("".join(ours.pattern), "".join(runs))
        needed = {f"{kind.title()}({run})" for kind, run in zip(ours.kinds, runs, strict=True)}
        needed |= {f"Collinear({line.translate(letters)})" for line in ours.collinear}
        if ring := ours.cocircular.translate(letters):
            needed.add(f"Cocircular({ring[0]},{ring[1:]})")
        assert set(definition["ee_check"]) <= needed, ours.name
