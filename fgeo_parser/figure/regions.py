"""The area and the perimeter of a set of faces, as quantities of the language."""

from collections import Counter
from collections.abc import Sequence

from fgeo_parser.cdl import Term
from fgeo_parser.figure.model import Region


def area_of(regions: Sequence[Region]) -> Term:
    whole = _total([Term("AreaOfShape", region.edges) for region in regions])
    holes = [Term("AreaOfShape", hole) for region in regions for hole in region.holes]
    return Term("Sub", (whole, _total(holes))) if holes else whole


def perimeter_of(regions: Sequence[Region]) -> Term:
    """An edge between two of the faces is no part of it."""
    edges = (edge for region in regions for walk in (region.edges, *region.holes) for edge in walk)
    counts = Counter(min(edge, edge[::-1]) if len(edge) == 2 else edge for edge in edges)
    return Term("PerimeterOfShape", tuple(edge for edge, count in counts.items() if count == 1))


def _total(terms: list[Term]) -> Term:
    return terms[0] if len(terms) == 1 else Term("Add", tuple(terms))
