"""The problems and their model-labelled answers. No model is trained on them."""

import cmath
import math
from dataclasses import dataclass, field

from fgeo_parser.figure.plane import foot, meet


@dataclass(frozen=True)
class Exercise:
    """A lower-case point has no letter in the picture. `notes` maps a segment or an angle to what is drawn on it:
    "right", a tick ("|") or a text."""

    look: str
    text: str
    answer: float
    points: dict[str, complex]
    paths: str
    notes: dict[str, str] = field(default_factory=dict)
    radius: float = 0  # of a circle round the origin


def at(radius: float, degrees: float) -> complex:
    return cmath.rect(radius, math.radians(degrees))


def apex(base: float, left: float, right: float) -> complex:
    """The top of a triangle on the segment from 0 to `base`, by its base angles."""
    return meet(0j, at(1, left), base, base + at(1, 180 - right))


_ISOSCELES, _SCALENE, _CUT = apex(4, 70, 70), apex(6, 50, 70), apex(7, 58, 44)
_TOUCH = at(3, 58)

EXERCISES = [
    Exercise("plot", "Find the length of PR.", 17,
             {"P": 8j, "Q": 0, "R": 15}, "PQRP", {"PQ": "8", "QR": "15", "PQR": "right"}),
    Exercise("plot", "Find the value of x.", 47,
             {"K": apex(6, 62, 47), "L": 0, "M": 6}, "KLMK", {"KLM": "62°", "LKM": "71°", "KML": "x°"}),
    Exercise("plot", "O is the centre of the circle. Work out the size of angle ACB.", 52,
             {"O": 0, "A": at(3, 218), "B": at(3, 322), "C": at(3, 100)}, "AOBCA", {"AOB": "104°"}, 3),
    Exercise("plot", "In the figure, DE || BC, AD = 4, DB = 2 and AE = 6. What is EC?", 3,
             {"A": _CUT, "B": 0, "C": 7, "D": _CUT / 3, "E": 7 + (_CUT - 7) / 3}, "ABCA DE"),
    Exercise("plot", "ABCD is a rectangle. Find its area.", 54,
             {"A": 6j, "B": 0, "C": 9, "D": 9 + 6j}, "ABCDA", {"AB": "6 cm", "BC": "9 cm"}),
    Exercise("web", "AB is parallel to CD. Find the measure of ∠EFD.", 124,
             {"A": -4 + 3j, "B": 4 + 3j, "C": -4, "D": 4, "E": -1 + 3j, "F": 1.02, "G": -2.1 + 4.63j, "H": 2.1 - 1.6j},
             "AB CD GH", {"BEF": "56°"}),
    Exercise("web", "Triangle ABC is isosceles, as marked. Calculate angle B.", 70,
             {"A": _ISOSCELES, "B": 0, "C": 4}, "ABCA", {"AB": "|", "AC": "|", "BAC": "40°"}),
    Exercise("web", "如图，AB是⊙O的直径，点C在⊙O上，∠A=35°，则∠B的度数是（  ）A.35° B.45° C.55° D.65°", 55,
             {"O": 0, "A": -3, "B": 3, "C": at(3, 70)}, "ABCA", {}, 3),
    Exercise("web", "Solve for x.", 25,
             {"A": -4, "B": 0, "C": 4, "D": at(4, 65)}, "AC BD", {"ABD": "(4x + 15)°", "DBC": "65°"}),
    Exercise("dark", r"In parallelogram $WXYZ$, find $m\angle X$.", 112,
             {"W": 0, "X": 6, "Y": 6 + at(3.5, 68), "Z": at(3.5, 68)}, "WXYZW", {"XWZ": "68°"}),
    Exercise("dark", "PT is a tangent to circle O at T. OT = 5 and OP = 13. Find PT.", 12,
             {"O": 0, "P": 13, "T": at(5, 67.38)}, "OTPO", {}, 5),
    Exercise("screenshot", "7. In the diagram, BC is extended to D. Find the size of angle ACD.", 110,
             {"A": _SCALENE, "B": 0, "C": 6, "D": 9}, "CABD", {"ABC": "50°", "BAC": "60°"}),
    Exercise("screenshot", "Q3. M and N are the midpoints of AB and AC. If BC = 18 cm, find MN.", 9,
             {"A": _CUT, "B": 0, "C": 7, "M": _CUT / 2, "N": (_CUT + 7) / 2}, "ABCA MN"),
    Exercise("screenshot", "12．如图，⊙O的半径为10，弦AB=16，OC⊥AB于点C，求OC的长．", 6,
             {"O": 0, "A": -8 - 6j, "B": 8 - 6j, "C": -6j}, "BAOC", {}, 10),
    Exercise("hand", "find x", 8,
             {"a": 6j, "b": 0, "c": 8}, "abca", {"ab": "6", "ac": "10", "bc": "x", "abc": "right"}),
    Exercise("hand", "ABCD is inscribed in the circle. What is angle C?", 95,
             {"A": at(3, 120), "B": at(3, 200), "C": at(3, 290), "D": at(3, 10)}, "ABCDA", {"BAD": "85°"}, 3),
    Exercise("hand photo", "AD bisects <BAC. Find <ADC.", 80,
             {"A": _SCALENE, "B": 0, "C": 6, "D": meet(_SCALENE, _SCALENE + at(1, 260), 0j, 6)}, "ABCAD",
             {"ABD": "50°", "ACD": "70°"}),
    Exercise("hand photo", "Find the area of triangle ABC, given that BC = 14.", 84,
             {"A": 5 + 12j, "B": 0, "C": 14, "H": foot(5 + 12j, 0j, 14)}, "ABCAH", {"AH": "12", "AHC": "right"}),
    Exercise("plotter", "PA and PB are tangent to circle O at A and B, and angle P = 64 degrees. Find angle AOB.", 116,
             {"O": 0, "A": _TOUCH, "B": _TOUCH.conjugate(), "P": 9 / _TOUCH.real}, "OAPBO", {}, 3),
    Exercise("plotter", "The diagonals of rhombus ABCD meet at E. AC = 24, BD = 10. Find the perimeter of ABCD.", 52,
             {"A": -12, "B": -5j, "C": 12, "D": 5j, "E": 0}, "ABCDAC BD"),
]  # fmt: skip
