import cmath
import json
import random
from dataclasses import replace
from string import ascii_uppercase

import pytest
import shapely
from measure_construction import TOLERANCE, outcomes

from fgeo_parser.cdl import Construction, check_problem, normal_form, parse_statement
from fgeo_parser.errors import InputError
from fgeo_parser.figure import Circle, Figure, Label, Mark, Segment, formalise
from fgeo_parser.figure.arrangement import Arrangement

TRIANGLE = {"A": (0, 3), "B": (0, 0), "C": (4, 0)}
SQUARE = {"A": (0, 1), "B": (0, 0), "C": (1, 0), "D": (1, 1)}


def forms(statements):
    return set(map(normal_form, statements.split() if isinstance(statements, str) else statements))


def tangle(seed):
    """Random segments and circles, which cross wherever they like."""
    rng = random.Random(seed)
    points = {name: (rng.random(), rng.random()) for name in "ABCDEF"}
    paths = ["".join(rng.sample("ABCDEF", 2)) for _ in range(5)]
    figure = Figure.build(points, paths, dict(rng.sample([("A", "B"), ("C", "D"), ("E", "F")], seed % 3)))
    return replace(figure, tolerance=1e-7)


@pytest.mark.parametrize(
    ("figure", "expected"),
    [
        (Figure.build(TRIANGLE | {"D": (2, 0)}, ["ABCAD"]), "Shape(AB,BD,DA) Shape(AD,DC,CA) Collinear(BDC)"),
        (Figure.build(TRIANGLE | {"D": (6, 0)}, ["ABCA", "CD"]), "Shape(AB,BC,CA) Shape(AC,CD) Collinear(BCD)"),
        (Figure.build(TRIANGLE, ["AB"]), "Shape(AB) Shape(C)"),
        (Figure.build({"O": (0, 0)}, [], {"O": 1}), "Shape(O) Cocircular(O)"),
        (
            Figure.build({"O": (0, 0), "A": (3, 4), "P": (25 / 3, 0), "B": (5, 0)}, ["OAPO"], {"O": 5}),
            "Shape(OB,OBA,AO) Shape(OA,OAB,BO) Shape(PA,OBA,BP) Collinear(OBP) Cocircular(O,AB)",
        ),
        (
            Figure.build({"O": (0, 0), "P": (1, 0), "T": (2, 0), "A": (-2, 0), "U": (2, 2)}, ["ATU"], {"O": 2, "P": 1}),
            "Shape(AO,PTO,OTA) Shape(OP,PT,PTO) Shape(TP,PO,POT) Shape(OA,OAT,POT) Shape(PT,TU) Collinear(AOPT) "
            "Cocircular(O,AT) Cocircular(P,OT)",
        ),
    ],
    ids=["cevian", "dangling", "lone", "bare circle", "tangent", "three tangent curves"],
)
def test_constructions(figure, expected):
    assert forms(formalise(figure).construction_cdl) == forms(expected)


def test_an_arc_bounds_faces_only_where_it_is_drawn():
    figure = Figure.build({"A": (-1, 0), "B": (1, 0), "C": (0, 1), "D": (0, -1)}, ["AB"])
    figure.circles = [Circle("O", 0j, 1, arcs=("BA",))]
    problem = formalise(figure)
    assert forms(problem.construction_cdl) == forms("Shape(AB,OBC,OCA) Shape(D) Cocircular(O,BCA)")
    assert problem.figure["points"]["O"] == [0, 0]


def test_labels_and_marks_are_oriented():
    figure = Figure.build(SQUARE, ["ABCDA"])
    figure.labels = [
        Label("segment", "AB", "2x"),
        Label("angle", "DCB", "y"),
        Label("angle", "BAD", "270", reflex=True),
    ]
    figure.labels += [Label("angle", "ADC", "1", is_name=True), Label("segment", "AC", "5")]
    figure.marks = [Mark("right", "CBA"), Mark("arrows", "CB"), Mark("arrows", "AD"), Mark("ticks", "AB")]
    figure.marks += [Mark("ticks", "CD"), Mark("ticks", "BC", 2)]
    problem = formalise(figure)
    assert forms(problem.image_cdl) == forms(
        "Equal(LengthOfLine(AB),2*x) Equal(MeasureOfAngle(BCD),y) Equal(MeasureOfAngle(BAD),270) "
        "PerpendicularBetweenLine(AB,CB) ParallelBetweenLine(AD,BC) Equal(LengthOfLine(AB),LengthOfLine(CD))"
    )
    assert Figure.from_dict(problem.figure).names == {"1": "CDA"}
    assert problem.warnings == ["Left out Equal(LengthOfLine(AC),5), since the construction has no line AC."]


def test_a_crossing_gets_a_letter_that_the_text_does_not_use():
    problem = formalise(Figure.build(SQUARE, ["ABCDAC", "BD"]), keep="ABE")
    assert forms("Collinear(AFC) Collinear(BFD)") < forms(problem.construction_cdl)
    assert problem.warnings == ["The unnamed point where line AC and line BD meet was given the letter F."]
    assert problem.figure["points"]["F"] == [0.5, 0.5]


def test_a_line_crosses_beyond_its_points():
    figure = Figure.build(TRIANGLE | {"D": (1, 1)}, ["ABCA"])
    figure.segments.append(Segment("BD", "ray"))
    assert forms("Collinear(BDE) Collinear(AEC)") < forms(formalise(figure).construction_cdl)


def test_an_unlabelled_point_stays_only_on_request():
    figure = replace(Figure.build(TRIANGLE | {"D": (2, 0)}, ["ABCA"]), unlabelled={"D"})
    assert formalise(figure).construction_cdl == ["Shape(AB,BC,CA)"]
    assert "Collinear(BDC)" in formalise(figure, keep="D").construction_cdl


def test_more_crossings_than_letters_still_give_valid_cdl():
    points = {name: cmath.rect(1, 0.55 * i) for i, name in enumerate("ABCDEFGHIJK")}
    problem = formalise(Figure.build(points, [a + b for a in points for b in points if a < b]))
    construction = Construction(problem.construction_cdl)
    assert "more crossings than letters" in problem.warnings[-1]
    assert all(construction.has_line(a, b) for a in points for b in points if a < b)
    assert not [finding for finding in check_problem(problem) if finding.severity == "error"]


def test_moving_turning_and_scaling_change_nothing(generated):
    rng = random.Random(0)
    for figure in [figure for figure, _ in generated] + [tangle(seed) for seed in range(60)]:
        factor = cmath.rect(10 ** rng.uniform(-3, 3), rng.uniform(0, 7))
        before, after = formalise(figure), formalise(figure.transformed(factor, factor * complex(50, rng.random())))
        assert after.construction_cdl == before.construction_cdl
        assert forms(after.image_cdl) == forms(before.image_cdl)


def mirrored(statement):
    term = parse_statement(statement)
    name, runs = term.name, term.runs
    if name == "Shape":
        runs = [run[:-2] + run[:-3:-1] for run in runs[::-1]]
    elif name == "Cocircular":
        runs = [runs[0], *(run[::-1] for run in runs[1:])]
    elif name in ("PerpendicularBetweenLine", "ParallelBetweenLine"):
        runs = runs[::-1]
    for inner in term.walk():
        if inner.name.startswith("MeasureOf"):
            run = inner.runs[0]
            turned = run[::-1] if inner.name == "MeasureOfAngle" else run[0] + run[:0:-1]
            statement = statement.replace(f"({run})", f"({turned})")
    return f"{name}({','.join(runs)})" if runs else statement


def test_mirroring_reverses_the_orientations(generated):
    for figure, problem in generated:
        image = formalise(figure.transformed(mirror=True))
        expected = map(mirrored, problem.construction_cdl + problem.image_cdl)
        assert forms(image.construction_cdl + image.image_cdl) == forms(expected)


def test_faces_obey_eulers_formula(generated):
    for figure in [figure for figure, _ in generated] + [tangle(seed) for seed in range(150)]:
        faces = Arrangement(figure).faces
        edges = [edge for fan in faces.fans.values() for edge in fan]
        parts = []
        for edge in edges:
            touched = [part for part in parts if part & {edge.tail, edge.head}]
            parts = [part for part in parts if part not in touched] + [{edge.tail, edge.head}.union(*touched)]
        assert len(faces.fans) - len(edges) // 2 + len(faces.closed) == len(parts)


def test_straight_faces_are_those_of_shapely():
    for seed in range(0, 180, 3):
        problem = formalise(figure := tangle(seed))
        at = problem.figure["points"]
        ours = [shapely.Polygon([at[a] for a, _, _ in face]) for face in Construction(problem.construction_cdl).faces]
        strokes = shapely.union_all([shapely.LineString([at[name] for name in s.ends]) for s in figure.segments])
        theirs = shapely.polygonize([strokes]).geoms
        assert all(face.exterior.is_ccw for face in ours)
        assert sorted(face.area for face in ours) == pytest.approx(sorted(face.area for face in theirs))


def test_true_coordinates_give_the_gold_construction(dataset):
    results = [outcome for _, outcome in outcomes(dataset, None, TOLERANCE)]
    assert results.count("exact") >= 0.78 * len(results) > 0


def test_json_round_trip(generated):
    for figure, _ in generated:
        assert Figure.from_dict(json.loads(json.dumps(figure.to_dict()))) == figure


def test_pixel_coordinates_are_flipped():
    figure = Figure.from_dict({"y": "down", "points": TRIANGLE, "segments": ["AB", "BC", "CA"]})
    assert formalise(figure).construction_cdl == ["Shape(AC,CB,BA)"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format_version": 2}, "format 2 is unknown"),
        ({"points": {"A": [0, float("nan")]}}, "coordinates of A are undefined"),
        ({"points": {"A": [0]}}, "'points' is malformed"),
        ({"points": {"A": [0, 0], "B": [0, 0]}}, "A and B coincide"),
        ({"points": {"A1": [0, 0]}}, "not one capital letter"),
        ({"points": {name: [i, 0] for i, name in enumerate(ascii_uppercase + "a")}}, "27 points"),
        ({"segments": ["AZ"]}, "'AZ' must name 2 different points"),
        ({"segments": [{"ends": 7}]}, "7 must name"),
        ({"segments": [{"ends": "AB", "dashed": "no"}]}, "true or false"),
        ({"segmnets": []}, "no key 'segmnets'"),
        ({"circles": [{"name": "O", "centre": [0, 0], "radius": -1}]}, "positive radius"),
        ({"labels": [{"kind": "segment", "points": "AB", "text": "import os"}]}, "is no value"),
        ({"labels": [{"kind": "arc", "points": "OAB", "text": "4"}]}, "circle's name"),
        ({"marks": [{"kind": "ticks", "points": "AB", "count": 10**9}]}, "count from 1 to 3"),
    ],
)
def test_a_bad_figure_is_refused_with_its_cause(change, cause):
    with pytest.raises(InputError, match=cause):
        Figure.from_dict({"points": TRIANGLE} | change)
