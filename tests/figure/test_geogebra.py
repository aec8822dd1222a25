import json
import subprocess
import sys
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest
from lxml import etree

import fgeo_parser
from fgeo_parser.cdl import check_problem, normal_form
from fgeo_parser.cdl.values import plain, read_value
from fgeo_parser.cli import main
from fgeo_parser.errors import InputError
from fgeo_parser.figure import Circle, Figure, Label, Mark, Segment, formalise
from fgeo_parser.figure.drawing import render
from fgeo_parser.figure.geogebra import read_ggb, write_ggb
from fgeo_parser.figure.notation import written

CORNERS = {"A": (0, 3), "B": (0, 0), "C": (4, 0)}
EXAMPLES = Path(__file__).parents[2] / "data" / "examples"


def command(name, inputs, outputs):
    a, b = (" ".join(f'a{i}="{x}"' for i, x in enumerate(side.split())) for side in (inputs, outputs))
    return f'<command name="{name}"><input {a}/><output {b}/></command>'


def element(kind, label, body="", shown="true", caption=None):
    body += f'<labelMode val="3"/><caption val="{caption}"/>' if caption else ""
    labelled = "true" if "labelMode" in body or kind == "point" else "false"
    return f'<element type="{kind}" label="{label}"><show object="{shown}" label="{labelled}"/>{body}</element>'


def text(content, x, y):
    place = f'<startPoint x="{x}" y="{y}" z="1"/>'
    return f'<expression label="t{x}" exp="&quot;{content}&quot;"/>' + element("text", f"t{x}", place)


SIDES = command("Polygon", "A B C", "poly c a b")


def cdl(path):
    problem = fgeo_parser.parse(path)
    return set(map(normal_form, problem.construction_cdl + problem.image_cdl))


def expect(statements):
    return set(map(normal_form, statements.split()))


def essence(figure):
    def numbers(*values):
        return tuple((round(value.real, 7), round(value.imag, 7)) for value in values)

    return (
        {name: numbers(at) for name, at in figure.points.items()},
        [replace(s, ends=min(s.ends, s.ends[::-1])) if s.kind == "segment" else s for s in figure.segments],
        [(circle.name, numbers(circle.centre, circle.radius), circle.arcs, circle.dashed) for circle in figure.circles],
        {
            (x.kind, figure.points_of(x) if x.kind != "segment" else frozenset(x.points), x.text, x.is_name, x.reflex)
            for x in figure.labels
        },
        {(mark.kind, min(mark.points, mark.points[::-1]), mark.count) for mark in figure.marks},
        figure.unlabelled,
        figure.renamed,
    )


def test_writing_and_reading_changes_nothing(generated, tmp_path):
    rich = Figure.build(CORNERS | {"D": (2, 0), "E": (4, 3), "F": (-1, -1)}, ["AB", "BC", "CA"])
    rich.segments += [Segment("AE", "line"), Segment("CE", "ray", dashed=True)]
    rich.circles = [Circle("W", 2 + 1.5j, 2.5, ("CA",)), Circle("B", 0j, 0.5, dashed=True)]
    rich.labels = [Label("segment", "BD", "3*sqrt(2)"), Label("segment", "AE", "m", True), Label("arc", "WEA", "2*x+1")]
    rich.labels += [
        Label("angle", "BAC", "1", True),
        Label("angle", "ACB", "α"),
        Label("angle", "ABC", "270", reflex=True),
    ]
    rich.marks = [Mark("ticks", "BD", 2), Mark("ticks", "DC", 2), Mark("arrows", "AE", 3), Mark("arcs", "ACE", 2)]
    rich.unlabelled, rich.renamed = {"F"}, {"A'": "D"}
    for figure in [rich, *(figure for figure, _ in generated)]:
        write_ggb(figure, tmp_path / "out.ggb")
        found, warnings = read_ggb(tmp_path / "out.ggb")
        assert (essence(found), warnings) == (essence(figure), [])


def test_written_files_follow_the_format(generated, tmp_path):
    for figure, _ in generated[:40]:
        write_ggb(figure, tmp_path / "out.ggb")
        root = etree.fromstring(zipfile.ZipFile(tmp_path / "out.ggb").read("geogebra.xml"))
        assert root.get("format") == "5.0"
        labels = [node.get("label") for node in root.iter("element")]
        assert len(set(labels)) == len(labels)
        for node in root.iter("command"):
            earlier = {other.get("label") for other in node.itersiblings("element", preceding=True)}
            assert all(name in earlier or not name[0].isalpha() for name in node.find("input").values())


def test_captions_decorations_and_angles(ggb):
    body = SIDES + element("segment", "a", '<decoration type="2"/>', caption=r"$2\sqrt{3}$")
    body += element("segment", "b", '<labelMode val="2"/>') + element("segment", "c", '<decoration type="2"/>')
    body += command("Angle", "C B A", "α") + command("Angle", "A C B", "β") + element("angle", "β", caption="(x+5)°")
    body += command("Angle", "C A B", "γ") + element("angle", "γ", '<angleStyle val="1"/>', caption="1")
    path = ggb(body, **CORNERS)
    assert cdl(path) == expect(
        "Shape(AB,BC,CA) Equal(LengthOfLine(BC),2*sqrt(3)) Equal(LengthOfLine(AC),5) PerpendicularBetweenLine(AB,CB) "
        "Equal(LengthOfLine(AB),LengthOfLine(BC)) Equal(MeasureOfAngle(BCA),x+5)"
    )
    figure, warnings = read_ggb(path)
    assert figure.names == {"1": "CAB"}
    assert warnings == ["AB, BC are marked as equal, but are not drawn so."]


def test_texts_go_to_what_they_stand_by(ggb):
    path = ggb(
        SIDES + text("8 cm", 1.8, -0.4) + text("37°", 3, 0.1) + text("AB = 6", 9, 9) + text("Hi", 7, 7), **CORNERS
    )
    assert cdl(path) == expect(
        "Shape(AB,BC,CA) Equal(LengthOfLine(BC),8) Equal(MeasureOfAngle(BCA),37) Equal(LengthOfLine(AB),6)"
    )
    assert read_ggb(path)[1] == ['Skipped "Hi" (text that belongs to no segment or angle).']


def test_hidden_objects_stay_hidden(ggb):
    body = SIDES + element("point", "D", '<coords x="4" y="0" z="2"/>', shown="false")
    body += command("Segment", "A D", "f") + element("segment", "f", shown="false")
    assert cdl(ggb(body, **CORNERS)) == expect("Shape(AB,BC,CA)")


@pytest.mark.parametrize(
    ("made", "expected"),
    [
        (command("Semicircle", "B C", "d"), "Shape(OCB,BC) Shape(A) Cocircular(O,BC)"),
        (command("CircumcircleArc", "C A B", "d"), "Shape(OCA,OAB,BC) Cocircular(O,ABC)"),
        (
            command("CircleSector", "B C A", "d"),
            "Shape(BC,BCD,DA,AB) Collinear(BAD) Cocircular(B,CD) IsCentreOfCircle(B,B)",
        ),
        (command("Ray", "B A", "r"), "Shape(AB,BC)"),
    ],
)
def test_arcs_sectors_and_rays(ggb, made, expected):
    assert cdl(ggb(command("Segment", "B C", "f") + made, **CORNERS)) == expect(expected)


def test_other_names_get_free_letters(ggb):
    path = ggb(command("Polygon", "A A' B_{1}", "p a b c"), **{"A": (0, 3), "A'": (0, 0), "B_{1}": (4, 0)})
    problem = fgeo_parser.parse(path)
    assert problem.figure["renamed"] == {"A'": "B", "B_1": "C"}
    assert "CDL names a point by one capital letter, so A' is B, B_1 is C." in problem.warnings
    assert read_ggb(path, reserved="B")[0].renamed == {"A'": "C", "B_1": "D"}


def test_what_cdl_cannot_express_is_skipped(ggb):
    body = SIDES + element("conic", "e", '<matrix A0="1" A1="4" A2="-4" A3="0" A4="0" A5="0"/>')
    body += element("point", "D", '<coords x="NaN" y="NaN" z="NaN"/>') + element(
        "point", "E", '<coords x="1" y="1" z="0"/>'
    )
    figure, warnings = read_ggb(ggb(body + command("Segment", "A D", "f") + element("function", "g"), **CORNERS))
    assert formalise(figure).construction_cdl == ["Shape(AB,BC,CA)"]
    assert warnings == [
        "Skipped D, E (undefined coordinates).",
        "Skipped e (a conic such as an ellipse, which CDL cannot express).",
        "Skipped f (undefined ends).",
        "Skipped g (function, which CDL cannot express).",
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"body": " " * 9_000_000}, "more than the limit of 8 MiB"),
        ({"head": '<!DOCTYPE g [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;">]>', "body": "<x y='&b;'/>"}, "XML entities"),
        ({"body": "<element"}, "not valid XML"),
        ({"body": "<a>" * 5000 + "</a>" * 5000}, "not valid XML"),
        ({"body": element("point3d", "A")}, "3D figure"),
        ({"body": element("function", "f")}, "no segment, line or circle.*function"),
        ({"body": element("numeric", "a")}, "no segment, line or circle"),
        ({"A": ("NaN", "NaN"), "B": ("Infinity", 0), "C": ("one", 2)}, r"A, B, C \(undefined coordinates"),
        ({f"P_{i}": (i, i * i) for i in range(27)}, "27 points, and CDL has only 26 letters"),
        ({"body": element("numeric", "a") * 20_000}, "limit of 5000 objects"),
    ],
)
def test_bad_files_are_refused_with_their_cause(ggb, arguments, cause):
    with pytest.raises(InputError, match=cause):
        read_ggb(ggb(**arguments))


def test_files_that_are_no_geogebra_archive(ggb, tmp_path, capsys):
    (tmp_path / "text.ggb").write_text("<geogebra/>")
    (tmp_path / "cut.ggb").write_bytes(ggb(SIDES, **CORNERS).read_bytes()[:100])
    zipfile.ZipFile(tmp_path / "empty.ggb", "w").close()
    for name, cause in {
        "text": "no zip",
        "cut": "damaged",
        "empty": "no geogebra.xml",
        "absent": "Cannot read",
    }.items():
        assert main(["parse", str(tmp_path / f"{name}.ggb")]) == 1
        [line] = capsys.readouterr().err.splitlines()
        assert cause in line


def test_parsing_a_ggb_imports_no_torch(ggb, tmp_path):
    path = ggb(SIDES, name="FIGURE.GGB", **CORNERS)
    (tmp_path / "in.jsonl").write_text('{"id": 1, "diagram": "FIGURE.GGB"}')
    runs = [["parse", str(path)], ["batch", str(tmp_path / "in.jsonl"), "--out", str(tmp_path / "out.jsonl")]]
    code = f"import sys\nfrom fgeo_parser.cli import main\nassert not any(map(main, {runs}))\n"
    code += "print('torch' in sys.modules)"
    output = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "Shape(AB,BC,CA)" in output
    assert output[-1] == "False"
    assert json.loads((tmp_path / "out.jsonl").read_text())["construction_cdl"] == ["Shape(AB,BC,CA)"]


def test_a_point_that_the_text_names_is_kept(ggb, scripted_parsers):
    unlabelled = (
        '<element type="point" label="D"><show object="true" label="false"/><coords x="2" y="0" z="1"/></element>'
    )
    path = ggb(SIDES + unlabelled, **CORNERS)
    assert "Collinear(BDC)" not in fgeo_parser.parse(path, "AB = 3. Determine AC.").construction_cdl
    assert "Collinear(BDC)" in fgeo_parser.parse(path, "AB = 3 and D is on BC. Find AC.").construction_cdl


@pytest.mark.parametrize(
    ("caption", "expression"),
    [
        (r"$\frac{3}{2}$", "3/2"),
        (r"$40^\circ$", "40"),
        (r"40^{\circ}", "40"),
        (r"\frac{\sqrt{3}}{2}", "sqrt(3)/2"),
        ("２ｘ＋１", "2*x+1"),
        ("4,5 cm", "4.5"),
        ("x²", "x**2"),
        ("3√2", "3*sqrt(2)"),
        ("base", None),
        ("1,500", None),
    ],
)
def test_values_as_people_caption_them(caption, expression):
    assert read_value(plain(caption)) == expression


@pytest.mark.parametrize(
    "expression", ["2*x-14", "7*sqrt(2)", "1/2*y+20", "y**2", "42*pi", "sqrt(2)*x", "x*y", "2*(x+1)"]
)
def test_written_values_read_back(expression):
    assert read_value(plain(written(expression, degrees=True))) == expression


def test_the_samples_load_or_are_refused(geogebra_samples):
    causes = {"refuse_3d_pyramid": "3D", "refuse_conics": "ellipse", "refuse_function_plot": "function"}
    paths = sorted(geogebra_samples.glob("*.ggb"))
    assert len(paths) == 40
    for path in paths:
        if path.stem in causes:
            with pytest.raises(InputError, match=causes[path.stem]):
                read_ggb(path)
        else:
            problem = fgeo_parser.parse(path)
            assert not [finding for finding in check_problem(problem) if finding.severity == "error"]
            assert set(render(Figure.from_dict(problem.figure)).points) == set(problem.figure["points"])


def test_formalgeo_loads_the_samples(geogebra_samples, load_in_formalgeo):
    for name in ("aux_ex1_17", "aux_ex1_39", "aux_ex2_15", "aux_fig39", "aux_fig46", "newclid_tangents"):
        assert load_in_formalgeo(fgeo_parser.parse(geogebra_samples / f"{name}.ggb").to_formalgeo()) == []


def test_the_examples_files_agree():
    paths = sorted(EXAMPLES.glob("*.ggb"))
    assert paths
    for path in paths:
        saved = json.loads(path.with_suffix(".json").read_text(encoding="utf-8"))
        assert cdl(path) == set(map(normal_form, saved["construction_cdl"] + saved["image_cdl"]))


@pytest.mark.parametrize(
    ("body", "point", "question", "answer"),
    [
        (command("Midpoint", "A C", "D"), (2, 1.5), "AC = 9. Find AD.", 4.5),
        (command("OrthogonalLine", "B b", "f") + element("line", "f", '<coords x="4" y="-3" z="0"/>', "false"),
         (1.44, 1.92), "AB = 10 and AD = 6. Find BD.", 8),
        (command("AngularBisector", "A B C", "f") + element("line", "f", '<coords x="1" y="-1" z="0"/>', "false"),
         (12 / 7, 12 / 7), "∠ABD = 35°. Find ∠ABC.", 70),
    ],
)  # fmt: skip
def test_a_command_states_its_fact(ggb, body, point, question, answer):
    place = element("point", "D", f'<coords x="{point[0]}" y="{point[1]}" z="1"/>')
    commanded, free = (ggb(SIDES + each + place, name=f"{len(each)}.ggb", **CORNERS) for each in (body, ""))
    values = [fgeo_parser.solve(fgeo_parser.parse(path, question)).value for path in (commanded, free)]
    assert values == [answer, None]


def test_written_parallel_arrows_point_one_way_and_the_window_holds_the_view(tmp_path):
    figure = Figure.build({"A": (0, 0), "B": (4, 0), "C": (4, 2), "D": (0, 2)}, ["ABCDA"])
    figure.marks = [Mark("arrows", "AB"), Mark("arrows", "CD")]
    write_ggb(figure, tmp_path / "a.ggb")
    assert {segment.ends for segment in read_ggb(tmp_path / "a.ggb")[0].segments} >= {"AB", "DC"}
    root = etree.fromstring(zipfile.ZipFile(tmp_path / "a.ggb").read("geogebra.xml"))
    assert int(root.find("gui/window").get("width")) > int(root.find("euclidianView/size").get("width"))


def test_a_polygon_that_is_filled_on_purpose_is_a_region(ggb):
    def polygon(corners, label, colour):
        return command("Polygon", corners, label) + element("polygon", label, f"<objColor {colour}/>")

    tinted = polygon("A B C", "whole", 'r="153" g="51" b="0" alpha="0.1"')
    filled = polygon("A B D", "part", 'r="0" g="0" b="255" alpha="0.5"')
    [region] = read_ggb(ggb(tinted + filled, **CORNERS, D=(1, 0)))[0].regions
    assert (region.colour, set("".join(region.edges))) == ("blue", set("ABD"))
