"""Why a figure's construction differs from a dataset's."""

from itertools import combinations

from fgeo_parser.cdl import Construction, normal_form
from fgeo_parser.cdl.statements import well_formed


def difference(found: list[str], gold: list[str]) -> str | None:
    """The first cause that applies, or None if the two are the same set in normal form."""
    if set(map(normal_form, found)) == set(map(normal_form, gold)):
        return None
    ours, theirs = Construction(found), Construction(gold)
    causes = {
        "the gold has a malformed statement": len(well_formed(gold)) < len(gold),
        "the gold has a point that the figure lacks": theirs.points - ours.points,
        "the figure has a point or crossing that the gold lacks": ours.points - theirs.points,
        "the gold has a line that the figure lacks": _joined(theirs) - _joined(ours),
        "the figure has a line or a Collinear that the gold lacks": _joined(ours) - _joined(theirs),
        "a Collinear or Cocircular differs": _of_kind(found, "Co") != _of_kind(gold, "Co"),
        "the same lines and circles, but other faces": _faces(found) != _faces(gold),
        "only open angles or lone shapes differ": True,
    }
    return next(cause for cause, applies in causes.items() if applies)


def _joined(construction: Construction) -> set[tuple[str, str]]:
    return {pair for pair in combinations(sorted(construction.points), 2) if construction.has_line(*pair)}


def _of_kind(statements: list[str], prefix: str) -> set[str]:
    return {normal_form(statement) for statement in statements if statement.startswith(prefix)}


def _faces(statements: list[str]) -> set[str]:
    return {normal_form(statement) for statement in statements if Construction([statement]).faces}
