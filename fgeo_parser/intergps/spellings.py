"""Which spellings of a logic form say the same: its normal form, and Geo-TinyLLaVA's two augmentations."""

import random
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from fgeo_parser.errors import InputError
from fgeo_parser.intergps.forms import Form

KINDS = ("plain", "rs", "pct", "rs_pct")

POLYGONS = {"Triangle", "Polygon", "Quadrilateral", "Parallelogram", "Rhombus", "Rectangle", "Square"}
POLYGONS |= {"Trapezoid", "Kite"}
_UNORDERED = {"Equals", "Line", "Parallel", "Perpendicular", "Congruent", "Similar", "Add", "Mul", "SumOf"}
_RADIUS = "radius_"


@lru_cache(maxsize=2**16)
def normal_form(form: Form) -> Form:
    """Two forms are the same to Inter-GPS's metric exactly if their normal forms are equal."""
    args = [normal_form(a) if isinstance(a, Form) else _RADIUS if _RADIUS in a else a for a in form.args]
    if form.name in _UNORDERED:
        return Form(form.name, tuple(sorted(args, key=str)))
    return min((Form(form.name, order) for order in _orders(form.name, args)), key=str)


def respell(form: Form, rng: random.Random) -> Form:
    """One of the form's equivalent spellings, each as likely as any other."""
    args = [respell(part, rng) if isinstance(part, Form) else part for part in form.args]
    order = rng.sample(args, len(args)) if form.name in _UNORDERED else rng.choice(_orders(form.name, args))
    return Form(form.name, tuple(order))


def vary(forms: Sequence[Form], kind: str, rng: random.Random) -> list[Form]:
    """The same diagram: "plain", shuffled ("rs"), with each form respelt ("pct"), or both ("rs_pct")."""
    if kind not in KINDS:
        raise InputError(f"The kind of augmentation is one of {', '.join(KINDS)}, not {kind!r}.")
    varied = [respell(form, rng) if "pct" in kind else form for form in forms]
    return rng.sample(varied, len(varied)) if "rs" in kind else varied


def _orders(name: str, args: list[Any]) -> list[tuple[Any, ...]]:
    if name in POLYGONS and args:
        return [(*args[start:], *args[:start]) for start in range(len(args))]
    if (name, len(args)) in (("Angle", 3), ("Arc", 2), ("Arc", 3)):
        return [tuple(args), tuple(args[::-1])]
    return [tuple(args)]
