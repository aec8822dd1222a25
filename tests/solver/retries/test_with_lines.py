"""The auxiliary line that a textbook would draw."""

import pytest

from fgeo_parser import parse, solve


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("在△ABC中，AD平分∠BAC交BC于点D，∠C=2∠B．求证：AB=AC+CD．", {"mark_off", "join"}),
        ("在正方形ABCD中，点E，F分别在边BC，CD上，∠EAF=45°．求证：EF=BE+DF．", {"add_on", "join"}),
        ("在四边形ABCD中，∠ABC=∠ADC=90°，M，N分别是AC，BD的中点．求证：MN⊥BD．", {"join"}),
        ("AB是⊙O的直径，弦CD交AB于点P，AP=2，BP=6，∠APC=30°，求CD的长．", {"perpendicular", "join"}),
    ],
    ids=["cut", "extend", "two joins", "chord"],
)
def test_a_line_gives_an_elementary_proof(text, kinds):
    solution = solve(parse(text=text), timeout=120)
    assert (solution.status, solution.answers[-1].basis) == ("solved", "proof")
    assert {change["kind"] for change in solution.changes} - {"crossing"} == kinds
    assert "the law of" not in solution.explain()
