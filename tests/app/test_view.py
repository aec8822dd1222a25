"""What the page is given to show."""

from fgeo_parser import parse, solve
from fgeo_parser.app.view import view


def test_facts_keep_their_units():
    problem = parse(text="In △ABC, AB = 5 cm, ∠A = 30°, AC = 2AB, and its area is 12.5 cm². Find AC.")
    facts = view(problem, solve(problem), "en")["facts"]
    assert [fact["words"] for fact in facts] == ["AB = 5 cm", "∠A = 30°", "AC = 2AB", "area(△ABC) = 12.5 cm²"]
