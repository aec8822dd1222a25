"""What our language adds to FormalGeo's. None of these names depends on which way round its points go.

A signature lists each argument's kind. In `wording`, {0} is the first argument and {all} is all of them.
A circle's letter is not a point until IsCentreOfCircle(O,O) says so, as in FormalGeo.
"""

from fgeo_parser.cdl.predicate import Predicate, Role

# The fewest and most points of each kind of argument. A "quantity", "number" or "fact" is a term or an expression.
RUN_SIZES = {
    "point": (1, 1),
    "circle": (1, 1),
    "line": (2, 2),
    "angle": (3, 3),
    "triangle": (3, 3),
    "polygon": (3, 26),
    "points": (1, 26),
    "span": (2, 3),  # AB is the minor arc, and ACB is the arc through C
    "edge": (1, 3),  # AB, the arc OAB counter-clockwise from A to B, or all of circle O
}
_MANY = 60


def _define(role: Role, signature: str, english: str, chinese: str, meaning: str = "") -> Predicate:
    """`meaning` is a formula's value, in the variables a, b and c for its arguments."""
    name, _, kinds = signature.partition(" ")
    listed = tuple(kinds.removesuffix("...").split())
    arity = (len(listed), _MANY if kinds.endswith("...") else len(listed))
    return Predicate(name, role, arity=arity, signature=listed, wording=(english, chinese), meaning=meaning)


# Where things lie. A figure's construction absorbs these, so they are in no CDL list.
_LAYOUT = [
    ("Segment line", "{0} is drawn", "连接{0}"),
    ("Polygon polygon", "{0} is a polygon", "{0}是多边形"),  # convex, unless a picture shows otherwise
    ("Circle circle", "{0} is a circle", "⊙{0}是圆"),
    ("OnSegment point line", "{0} is on {1}", "点{0}在线段{1}上"),
    ("OnLine point line", "{0} is on line {1}", "点{0}在直线{1}上"),
    ("OnRay point line", "{0} is on ray {1}", "点{0}在射线{1}上"),
    ("OnExtension point line", "{0} is on {1} extended", "点{0}在{1}的延长线上"),  # beyond the line's second point
    ("OnCircle points circle", "⊙{1} passes through {0}", "⊙{1}经过点{0}"),
    ("OnMinorArc point circle line", "{0} is on minor arc {2}", "点{0}在劣弧{2}上"),
    ("OnMajorArc point circle line", "{0} is on major arc {2}", "点{0}在优弧{2}上"),
    ("InsidePolygon point polygon", "{0} is inside {1}", "点{0}在{1}内"),
    ("OutsidePolygon point polygon", "{0} is outside {1}", "点{0}在{1}外"),
    ("InsideCircle point circle", "{0} is inside ⊙{1}", "点{0}在⊙{1}内"),
    ("OutsideCircle point circle", "{0} is outside ⊙{1}", "点{0}在⊙{1}外"),
    ("SameSide point point line", "{0} and {1} are on the same side of {2}", "点{0}、{1}在{2}的同侧"),
    ("OppositeSides point point line", "{0} and {1} are on opposite sides of {2}", "点{0}、{1}在{2}的两侧"),
]

_FACTS = [
    ("Parallel line line", "{0} ∥ {1}", "{0}∥{1}"),
    ("Perpendicular line line", "{0} ⊥ {1}", "{0}⊥{1}"),
    ("Tangent line circle", "{0} is tangent to ⊙{1}", "{0}与⊙{1}相切"),  # anywhere along the line
    ("TouchOutside circle circle", "⊙{0} and ⊙{1} touch externally", "⊙{0}与⊙{1}外切"),
    ("TouchInside circle circle", "⊙{0} touches ⊙{1} from inside", "⊙{0}内切于⊙{1}"),
    ("RegularPolygon polygon", "{0} is a regular polygon", "{0}是正多边形"),
    ("Similar polygon polygon", "{0} ∼ {1}", "{0}∽{1}"),  # corners match in order
    ("Congruent polygon polygon", "{0} ≅ {1}", "{0}≌{1}"),
    # The second run holds the images of the first, in order. A positive angle turns counter-clockwise.
    ("Reflection points points line", "{1} is the reflection of {0} in {2}", "{0}与{1}关于{2}对称"),
    ("Rotation points points point quantity", "{1} is {0} turned {3}° about {2}", "{0}绕点{2}旋转{3}°得到{1}"),
    ("Translation points points", "{1} is a translation of {0}", "{0}平移得到{1}"),
    ("Less quantity quantity", "{0} < {1}", "{0}<{1}"),
    ("LessOrEqual quantity quantity", "{0} ≤ {1}", "{0}≤{1}"),
    ("Integer quantity", "{0} is a whole number", "{0}是整数"),
    ("Not fact", "it is not so that {0}", "{0}不成立"),
    ("Either fact fact...", "one of these holds: {all}", "{all}之一成立"),  # each is a case of its own
    ("Both fact fact...", "{all}", "{all}"),
]

_MEASURES = [
    ("Angle angle", "∠{0}", "∠{0}"),  # at most 180°
    ("AngleBetweenLines line line", "the angle between {0} and {1}", "{0}与{1}的夹角"),  # at most 90°
    ("DistanceToLine point line", "the distance from {0} to {1}", "点{0}到{1}的距离"),
    ("Area polygon", "the area of {0}", "{0}的面积"),
    ("Perimeter polygon", "the perimeter of {0}", "{0}的周长"),
    ("Inradius triangle", "the inradius of △{0}", "△{0}的内切圆半径"),
    ("Circumradius triangle", "the circumradius of △{0}", "△{0}的外接圆半径"),
    ("ArcAngle circle span", "the measure of arc {1}", "弧{1}的度数"),
    ("ArcLength circle span", "the length of arc {1}", "弧{1}的长"),
    ("SectorArea circle span", "the area of the sector on arc {1}", "弧{1}所在扇形的面积"),
    # The edges walk round it, as those of a Shape do. A region with holes or in pieces is a difference or a sum.
    ("AreaOfShape edge...", "the area within {all}", "{all}围成的面积"),
    ("PerimeterOfShape edge...", "the length of {all}", "{all}的总长"),
    ("XOfPoint point", "the x-coordinate of {0}", "点{0}的横坐标"),
    ("YOfPoint point", "the y-coordinate of {0}", "点{0}的纵坐标"),
]

_OPERATORS = [
    ("Max quantity quantity...", "the largest of {all}", "{all}中的最大值"),
    ("Min quantity quantity...", "the smallest of {all}", "{all}中的最小值"),
    ("Abs quantity", "|{0}|", "|{0}|"),
]

# For polygons that have no corners to name, since their number of sides is unknown or large.
_FORMULAS = [
    ("AngleSum quantity", "the angle sum of a polygon with {0} sides", "{0}边形的内角和", "(a-2)*180"),
    (
        "DiagonalCount quantity",
        "the number of diagonals of a {0}-gon",
        "{0}边形的对角线条数",
        "a*(a-3)/2",
    ),
    ("InteriorAngle quantity", "each angle of a regular polygon with {0} sides", "正{0}边形的内角", "(a-2)*180/a"),
    ("ExteriorAngle quantity", "each exterior angle of a regular polygon with {0} sides", "正{0}边形的外角", "360/a"),
    (
        "RegularArea quantity quantity",
        "the area of a regular polygon with {0} sides of {1}",
        "边长为{1}的正{0}边形的面积",
        "a*b**2/(4*tan(180/a))",
    ),
]

# A goal over all the figures that fit the givens, as when a point moves along a side.
_GOALS = [
    ("Least quantity", "the least value of {0}", "{0}的最小值"),
    ("Greatest quantity", "the greatest value of {0}", "{0}的最大值"),
]

SCHOOL = [
    *(_define("layout", *entry) for entry in _LAYOUT),
    *(_define("fact", *entry) for entry in _FACTS),
    *(_define("measure", *entry) for entry in _MEASURES),
    *(_define("operator", *entry) for entry in (*_OPERATORS, *_FORMULAS)),
    *(_define("goal", *entry) for entry in _GOALS),
]
