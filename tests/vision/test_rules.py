"""The rules that turn detections into statements, each on exact detections."""

import numpy as np
import pytest

from fgeo_parser.cdl import normal_form
from fgeo_parser.vision.detections import Keypoint
from fgeo_parser.vision.fills import without_fills
from fgeo_parser.vision.second_opinion import pooled
from fgeo_parser.vision.spelling import settle_case
from fgeo_parser.vision.writing import Writing

BESIDE_AB, UNDER_BC = 30 + 120j, 140 + 195j


def states(sheet, *facts):
    return set(map(normal_form, sheet.facts())) == set(map(normal_form, facts))


def length(ends, value):
    return f"Equal(LengthOfLine({ends}),{value})"


@pytest.mark.parametrize(
    ("spelling", "value", "unit", "subject"),
    [
        ("6ft", "6", "ft", ""),
        ("3 cm", "3", "cm", ""),
        ("12m", "12", "m", ""),
        ("x cm", "x", "cm", ""),
        ("15'", "15", "ft", ""),
        ("8in.", "8", "in", ""),
        ("24cm^2", "24", "cm²", ""),
        ("r=8", "8", None, "r"),
        ("AB=2.5米", "2.5", "m", "AB"),
        ("3c", "3*c", None, ""),
        (".4 m", "0.4", "m", ""),
        ("?", "?", None, ""),
    ],
)
def test_a_label_has_a_value_a_unit_and_a_subject(spelling, value, unit, subject):
    writing = Writing.of(spelling)
    assert (writing.value, writing.unit, writing.subject) == (value, unit, subject)


def test_lengths_are_put_in_one_unit(sheet):
    sheet.triangle()
    sheet.write("90 cm", BESIDE_AB)
    sheet.write("1.2 m", UNDER_BC)
    reading = sheet.read()
    values = sorted(float(str(each.term.args[1])) for each in reading.statements)
    assert (reading.unit, values) == ("cm", [90, 120])


def test_a_caption_says_itself_what_it_measures(sheet):
    sheet.triangle()
    sheet.write("AC = 12 cm", 230 + 40j)
    assert states(sheet, length("AC", 12))


def test_an_area_is_that_of_the_face_in_which_it_stands(sheet):
    sheet.triangle()
    sheet.write("24 cm^2", 110 + 150j)
    [statement] = sheet.read().statements
    assert (statement.term.args[0].name, str(statement.term.args[1])) == ("AreaOfShape", "24")


def test_r_is_the_radius_of_the_only_circle(sheet):
    sheet.arc(150 + 150j, 90)
    sheet.write("r = 8", 150 + 130j)
    assert sheet.facts() == {"Equal(RadiusOfCircle(O),8)", "Equal(RadiusOfCircle(O),r)"}


def test_a_question_mark_names_its_side(sheet):
    sheet.triangle()
    sheet.write("?", UNDER_BC)
    assert set(sheet.read().figure.names["?"]) == set("BC")


def test_a_bare_number_in_a_corner_that_it_fits_is_an_angle(sheet):
    sheet.triangle()
    sheet.write("37", 175 + 168j)
    assert states(sheet, "Equal(MeasureOfAngle(BCA),37)")


def test_more_than_half_a_turn_is_the_reflex_angle(sheet):
    sheet.triangle()
    sheet.write("323°", 232 + 160j)
    assert states(sheet, "Equal(MeasureOfAngle(ACB),323)")


def test_a_label_in_the_middle_of_a_side_is_on_all_of_it(sheet):
    sheet.triangle()
    sheet.lines(60 + 60j, 95 + 180j)
    sheet.write("8", UNDER_BC)
    sheet.write("6", 48 + 120j)
    assert states(sheet, length("BC", 8), length("AB", 6))


def test_a_double_arrow_gives_the_length_that_it_spans(sheet):
    sheet.triangle()
    sheet.lines(60 + 60j, 150 + 180j)
    sheet.lines(60 + 225j, 220 + 225j)
    sheet.head(60 + 225j, -1)
    sheet.head(220 + 225j, 1)
    sheet.write("7 m", 140 + 240j)
    assert states(sheet, length("BC", 7)) and len(sheet.read().figure.segments) == 4


def test_a_straight_pointer_leads_a_label_into_a_narrow_angle(sheet):
    sheet.lines(100 + 30j, 50 + 290j, 150 + 290j, 100 + 30j)
    sheet.ink(100 + 70j, 128 + 70j)
    sheet.write("22°", 144 + 69j)
    [label] = sheet.read().figure.labels
    assert label.kind == "angle" and sheet.read().figure.points[label.points[1]] == pytest.approx(100 - 30j, abs=2)


@pytest.mark.parametrize("is_seen_as_lines", [False, True])
def test_a_large_square_marks_a_right_angle(sheet, is_seen_as_lines):
    sheet.triangle()
    (sheet.lines if is_seen_as_lines else sheet.ink)(60 + 156j, 84 + 156j, 84 + 180j)
    assert states(sheet, "PerpendicularBetweenLine(AB,CB)") and len(sheet.read().figure.points) == 3


def test_a_right_angle_mark_gives_way_to_the_label_of_that_angle(sheet):
    sheet.triangle()
    sheet.keypoints.append(Keypoint("mark", 66 + 174j, "right", -6 + 6j))
    sheet.write("80°", 84 + 163j)
    assert states(sheet, "Equal(MeasureOfAngle(ABC),80)")


def test_arrows_in_the_ink_make_lines_parallel(sheet):
    for height in (100j, 200j):
        sheet.lines(30 + height, 290 + height)
        sheet.ink(232 + height - 8j, 240 + height, 232 + height + 8j)
    sheet.lines(80 + 260j, 180 + 40j)
    assert [each.term.name for each in sheet.read().statements] == ["ParallelBetweenLine"]


def test_a_doubtful_digit_keeps_its_runner_up(sheet):
    sheet.triangle()
    sheet.write("16", UNDER_BC, odds={"6": {"6": 0.6, "8": 0.4}})
    [statement] = sheet.read().statements
    assert [str(each.args[1]) for each in (statement.term, *statement.others)] == ["16", "18"]
    assert statement.doubt.code == "label_unclear" and statement.probability == pytest.approx(0.6, abs=0.05)


def test_the_ocr_settles_a_unit_that_looked_like_a_letter():
    assert next(iter(pooled({"5π": 0.9, "5r": 0.1}, "5ft", 0.99))) == "5ft"
    assert pooled({"16": 0.6, "18": 0.4}, "16", 0.99)["16"] > 0.95


@pytest.mark.parametrize(("score", "renamed"), [(0.4, []), (0.9, ["F'"])])
def test_a_faint_prime_on_a_lone_letter_is_a_serif(sheet, score, renamed):
    sheet.lines(60 + 60j, 60 + 180j, 220 + 180j, 60 + 60j)
    sheet.write("F'", 50 + 48j, scores={"'": score})
    assert list(sheet.read().figure.renamed) == renamed


@pytest.mark.parametrize("name", ["L_1", "l_1"])
def test_a_line_may_have_a_name_with_an_index(sheet, name):
    sheet.lines(30 + 100j, 250 + 100j)
    sheet.lines(80 + 200j, 180 + 40j)
    sheet.write(name, 264 + 101j)
    assert list(sheet.read().figure.names) == [name]


def test_a_circled_number_is_no_length(sheet):
    sheet.triangle()
    sheet.write("3", 140 + 198j)
    sheet.ink(*(140 + 198j + 11 * np.exp(1j * np.linspace(0, 6.3, 30))))
    assert sheet.facts() == set()


def test_a_filled_face_is_a_region_with_its_colour(sheet):
    sheet.triangle()
    sheet.lines(60 + 60j, 140 + 180j)
    sheet.fill((160, 200, 245), 60 + 60j, 60 + 180j, 140 + 180j)
    [region] = sheet.read().figure.regions
    assert region.colour == "blue" and {"A", "B"} < set("".join(region.edges))


def test_a_hatched_face_is_a_region(sheet):
    sheet.lines(60 + 60j, 60 + 180j, 220 + 180j, 220 + 60j, 60 + 60j)
    sheet.lines(140 + 60j, 140 + 180j)
    for height in range(65, 180, 5):
        sheet.ink(60 + height * 1j, 140 + height * 1j)
    assert [region.colour for region in sheet.read().figure.regions] == ["hatched"]


def test_shading_that_fits_no_face_is_a_doubt(sheet):
    sheet.triangle()
    sheet.fill((200, 200, 200), 200 + 210j, 300 + 210j, 300 + 300j, 200 + 300j)
    reading = sheet.read()
    assert not reading.figure.regions and "shading_unclear" in [note.code for note in reading.notes]


def test_a_shadow_is_no_fill():
    levels = np.linspace(255, 225, 300)[None, :, None] + np.random.default_rng(0).normal(0, 1.5, (200, 300, 3))
    assert without_fills(levels.clip(0, 255).astype(np.uint8)) is None


def test_an_arc_that_stops_short_ends_on_its_side(sheet):
    sheet.lines(60 + 60j, 60 + 180j, 260 + 180j, 260 + 60j, 60 + 60j)
    sheet.arc(60 + 60j, 120, 3, 87)
    figure = sheet.read().figure
    [[start, end]] = figure.circles[0].arcs
    assert [figure.points[start], figure.points[end]] == pytest.approx([60 - 180j, 180 - 60j], abs=2)


def test_points_on_numbered_axes_have_coordinates(sheet):
    for number in range(1, 7):
        sheet.write(str(number), 20 + 40 * number + 274j)
        sheet.write(str(number), 8 + (260 - 40 * number) * 1j)
    sheet.lines(20 + 10j, 20 + 260j, 300 + 260j)
    sheet.triangle()
    pairs = {"A": (1, 5), "B": (1, 2), "C": (5, 2)}
    assert sheet.facts() == {f"Equal({k}OfPoint({p}),{v[n]})" for p, v in pairs.items() for n, k in enumerate("XY")}


def test_a_pair_of_numbers_by_a_point_is_its_coordinates(sheet):
    sheet.triangle()
    sheet.write("(5, 2)", 235 + 160j)
    assert sheet.facts() == {"Equal(XOfPoint(C),5)", "Equal(YOfPoint(C),2)"}


@pytest.mark.parametrize("text", ["0", "(2)"])
def test_what_no_side_measures_is_no_length(sheet, text):
    sheet.triangle()
    sheet.write(text, UNDER_BC)
    assert sheet.facts() == set()


def test_an_arc_that_was_seen_as_strokes_is_an_arc(sheet):
    sheet.lines(60 + 60j, 60 + 220j, 220 + 220j)
    path = 60 + 220j + 160 * np.exp(1j * np.radians(np.linspace(-90, 0, 41)))
    drawn = sheet.pixels.copy()
    sheet.lines(*path[::10].tolist())
    sheet.pixels[:] = drawn
    sheet.ink(*path)
    figure = sheet.read().figure
    assert len(figure.segments) == 2 and figure.circles[0].radius == pytest.approx(160, abs=3)


def test_a_radius_under_its_label_is_found_in_the_ink(sheet):
    sheet.arc(150 + 150j, 60)
    sheet.ink(150 + 150j, 210 + 150j)
    sheet.write("2 m", 178 + 139j)
    assert states(sheet, length("OA", 2))


def test_a_letter_at_a_wide_arc_is_its_angle(sheet):
    sheet.triangle()
    sheet.ink(*(220 + 180j + 60 * np.exp(1j * np.radians(np.linspace(180, 217, 20)))))
    sheet.write("x", 152 + 157j)
    assert states(sheet, "Equal(MeasureOfAngle(BCA),x)")


def test_ticks_on_the_loose_ends_of_parallel_lines_are_arrows(sheet):
    for height in (100j, 200j):
        sheet.lines(30 + height, 290 + height)
        sheet.keypoints.append(Keypoint("mark", 240 + height, "ticks1"))
    sheet.lines(80 + 260j, 180 + 40j)
    assert [each.term.name for each in sheet.read().statements] == ["ParallelBetweenLine"]


def test_a_length_that_is_attached_to_nothing_puts_the_others_in_doubt(sheet):
    sheet.triangle()
    sheet.write("8 cm", UNDER_BC)
    sheet.write("3 cm", 270 + 290j)
    assert [each.doubt.code for each in sheet.read().statements] == ["label_unattached"]


def test_big_and_small_r_are_the_radii_of_a_ring(sheet):
    sheet.arc(160 + 160j, 120)
    sheet.arc(160 + 160j, 80)
    sheet.write("R = 9", 160 + 130j)
    sheet.write("r = 6", 160 + 190j)
    small, big = sorted(sheet.read().figure.circles, key=lambda circle: circle.radius)
    assert {f"Equal(RadiusOfCircle({big.name}),9)", f"Equal(RadiusOfCircle({small.name}),6)"} <= sheet.facts()


def test_no_angle_is_more_than_a_full_turn():
    assert Writing.of("300°").is_usual
    assert not Writing.of("459°").is_usual


def test_an_area_is_that_of_the_separate_shape_above_it(sheet):
    sheet.lines(20 + 60j, 20 + 180j, 140 + 180j, 20 + 60j)
    sheet.lines(200 + 100j, 200 + 180j, 290 + 180j, 290 + 100j, 200 + 100j)
    sheet.write("30 cm^2", 245 + 230j)
    [statement] = sheet.read().statements
    assert (len(statement.term.args[0].args), str(statement.term.args[1])) == (4, "30")


def test_the_one_missing_number_belongs_to_the_one_bare_arc(sheet):
    sheet.triangle()
    sheet.write("2", 70 + 86j)
    sheet.keypoints.append(Keypoint("mark", 196 + 172j, "arcs1", 24 + 8j, 0.64))
    assert sheet.read("12").figure.names["1"][1] == "C"
    assert "1" not in sheet.read("123").figure.names


def test_a_faint_digit_counts_where_the_text_has_its_angle(sheet):
    sheet.triangle()
    sheet.write("1", 70 + 86j, scores={"1": 0.2})
    assert sheet.read("1").figure.names["1"][1] == "A"
    assert not sheet.read().figure.names


def test_an_alpha_is_the_a_that_the_text_has():
    [letter] = glyphs = [Keypoint("glyph", 0j, "α", odds={"α": 0.9, "a": 0.1})]
    settle_case(glyphs, {"a", "α"})
    assert letter.name == "α"
    settle_case(glyphs, {"a"})
    assert letter.name == "a"
