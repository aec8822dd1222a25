"""Labels, marks and wording as textbooks have them. Pictures are exact detections."""

import numpy as np

from fgeo_parser import parse
from fgeo_parser.cdl import normal_form
from fgeo_parser.vision.detections import CELL, STROKE_MAPS, Keypoint


def has(sheet, fact, letters=""):
    return normal_form(fact) in set(map(normal_form, sheet.facts(letters)))


def test_a_letter_among_lengths_is_a_length_though_the_text_asks_for_it(sheet):
    sheet.lines(90 + 100j, 230 + 170j)
    sheet.lines(120 + 190j, 160 + 40j)
    sheet.write("x", 112 + 123j)
    sheet.write("12", 192 + 138j)
    assert not any("Angle" in fact for fact in sheet.facts("x"))
    assert len(sheet.facts("x")) == 2


def test_a_length_outside_a_sector_is_that_of_its_arc(sheet):
    sheet.arc(150 + 150j, 90)
    sheet.lines(150 + 60j, 150 + 150j, 240 + 150j)
    sheet.write("7 cm", 238 + 74j)
    [term] = (each.term for each in sheet.read().statements if each.term.name == "Equal")
    assert (term.args[0].name, str(term.args[1])) == ("LengthOfArc", "7")


def test_arcs_in_both_halves_of_an_angle_are_equal_though_one_was_seen(sheet):
    sheet.lines(250 + 60j, 40 + 150j, 250 + 240j, 250 + 60j)
    sheet.lines(40 + 150j, 250 + 150j)
    for name, at in (("A", 27 + 150j), ("B", 262 + 52j), ("C", 262 + 248j), ("D", 264 + 150j)):
        sheet.write(name, at)
    sheet.keypoints.append(Keypoint("mark", 79 + 142j, "arcs1", -39 + 8j, 0.4))
    assert not sheet.facts()
    for radius in (40, 40.7):
        sheet.ink(*(40 + 150j + radius * np.exp(1j * np.linspace(-0.4, 0.4, 20))))
    assert has(sheet, "Equal(MeasureOfAngle(BAD),MeasureOfAngle(DAC))")


def test_a_curved_leader_is_followed_across_a_side(sheet):
    sheet.triangle()
    sheet.write("37°", 222 + 125j)
    sheet.ink(207 + 128j, 196 + 134j, 189 + 146j, 187 + 160j, 191 + 173j)
    assert has(sheet, "Equal(MeasureOfAngle(BCA),37)")


def test_like_arrows_on_lines_that_cross_are_two_pairs(sheet):
    sheet.lines(90 + 60j, 260 + 60j, 220 + 200j, 50 + 200j, 90 + 60j)
    sheet.keypoints += [Keypoint("mark", at, "arrows1") for at in (175 + 60j, 240 + 130j, 135 + 200j, 70 + 130j)]
    assert [fact.split("(")[0] for fact in sheet.facts()] == ["ParallelBetweenLine"] * 2


def test_a_faint_square_in_a_skew_corner_is_no_right_angle(sheet):
    sheet.lines(95 + 60j, 60 + 180j, 220 + 180j, 95 + 60j)
    sheet.keypoints.append(Keypoint("mark", 69 + 173j, "right", -9 + 7j, score=0.5))
    assert not sheet.facts()


def test_the_number_of_an_exercise_is_no_length(sheet):
    sheet.triangle()
    sheet.write("3 cm", 30 + 120j)
    sheet.write("4 cm", 140 + 195j)
    sheet.write("27", 150 + 55j)
    assert len(sheet.facts()) == 2


def test_the_foot_of_a_dashed_height_does_not_cut_the_base(sheet):
    sheet.lines(60 + 200j, 100 + 60j, 180 + 200j, 60 + 200j)
    sheet.lines(100 + 60j, 100 + 200j)
    sheet.maps[STROKE_MAPS.index("dashed"), 66 // CELL : 194 // CELL, 96 // CELL : 104 // CELL] = 255
    for name, at in (("A", 100 + 46j), ("B", 48 + 208j), ("C", 193 + 208j)):
        sheet.write(name, at)
    sheet.write("7", 129 + 213j)
    assert has(sheet, "Equal(LengthOfLine(BC),7)")


def test_shown_names_no_points():
    problem = parse(text="In triangle ABC, AB = 3. Find the perimeter or circumference of the triangle shown below.")
    assert problem.goal_cdl.startswith("Value(PerimeterOfTriangle(")


def test_an_angle_measure_is_that_of_the_angle():
    problem = parse(text="In triangle ABC, AB = AC and angle A = 40°. Find the angle measure of angle B.")
    assert normal_form(problem.goal_cdl) in (normal_form(f"Value(MeasureOfAngle({each}))") for each in ("ABC", "CBA"))
