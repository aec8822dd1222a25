import json
from dataclasses import replace

import pytest
from PIL import Image, ImageDraw

from fgeo_parser import Problem
from fgeo_parser.cli import main
from fgeo_parser.datasets.dataset import Dataset
from fgeo_parser.datasets.generator import generate
from fgeo_parser.datasets.geometry3k import labelled
from fgeo_parser.datasets.pixel_labels import geometry3k_entry
from fgeo_parser.datasets.printed import printed_rows, with_numbers
from fgeo_parser.figure.drawing import STYLES, render
from fgeo_parser.figure.geogebra import write_ggb
from fgeo_parser.files import write_json
from fgeo_parser.training.examples.detector.real import pixel_labels


@pytest.mark.parametrize(
    ("english", "chinese", "expected"),
    [
        ("∠1 = N_0 and AB = N_1", "∠1=35°,AB=2.5厘米", "∠1 = 35° and AB = 2.5cm"),
        ("A1B is N_0 high", "A1B高3米", "A1B is 3m high"),
        ("AB = N_0", "AB=2CD=6", ""),
        ("Find x if AB = 4.", "", "Find x if AB = 4."),
    ],
)
def test_the_english_gets_its_numbers_from_the_chinese(english, chinese, expected):
    assert with_numbers(english, chinese) == expected


def test_one_command_adds_printed_texts_and_pixel_labels(small_dataset, tmp_path):
    first = {"problem_text_en": "AB is N_0.", "problem_text_cn": "AB为7米", "problem_answer": "1"}
    write_json(tmp_path / "first" / "2.json", first | {"text_cdl": [], "image_cdl": [], "goal_cdl": ""})
    positions = {"A": [0, 0], "B": [0, 60], "C": [90, 60]}
    labels = {"diagram_logic_forms": [], "point_positions": positions, "line_instances": ["AB", "BC", "CA"]}
    write_json(tmp_path / "labels" / "diagram_logic_forms_annot_refined.json", {"0": labels})
    corners = [(x + 31, y + 17) for x, y in positions.values()]
    for number, path in ((1, [*corners, corners[0]]), (2, corners)):  # the second lacks a side
        pen = ImageDraw.Draw(picture := Image.new("RGB", (150, 100), "white"))
        pen.line(path, "black", 2)
        for corner in corners:
            pen.circle(corner, 3, "red")
        picture.save(small_dataset / "diagrams" / f"{number}.png")

    sources = ["--first-annotation", str(tmp_path / "first"), "--geometry3k", str(tmp_path / "labels")]
    assert main(["prepare", "--data", str(small_dataset), *sources]) == 0
    assert json.loads((small_dataset / "printed.jsonl").read_text())["text_en"] == "AB is 7m."
    entries = json.loads((small_dataset / "geometry3k_pixels.json").read_text())
    assert entries["1"]["points"] == {"A": [31, 17], "B": [31, 77], "C": [121, 77]}
    assert [(entry["fits"], len(entry["segments"])) for entry in entries.values()] == [(True, 3), (False, 2)]


def test_a_ggb_labels_its_picture_but_not_another(tmp_path):
    drawings = {}
    for number in range(1, 6):
        figure = generate(number)[0]
        drawings[number] = render(figure, replace(STYLES["geogebra"], size=600))
        write_ggb(figure, tmp_path / "ggbs" / f"{number}.ggb")
        Problem().save(tmp_path / "problems" / f"{number}.json")
        (tmp_path / "diagrams").mkdir(exist_ok=True)
        drawings[1 if number == 5 else number].image.save(tmp_path / "diagrams" / f"{number}.png")
    assert main(["prepare", "--data", str(tmp_path)]) == 0
    entries = json.loads((tmp_path / "ggb_pixels.json").read_text())
    assert (entries["5"]["fits"], entries["5"]["points"]) == (False, {})
    for number in range(1, 5):
        for name, pixel in drawings[number].points.items():
            assert entries[str(number)]["points"][name] == pytest.approx(pixel, abs=3)
    dataset = Dataset(tmp_path)
    learnt = pixel_labels(tmp_path, [dataset.record(number) for number in drawings])
    assert set(learnt) == {int(key) for key, entry in entries.items() if entry["fits"]} != set()
    assert {point.kind for picture in learnt.values() for point in picture.targets.keypoints} == {"end"}


def test_the_builders_give_the_files_that_our_figures_were_measured_with(dataset, geometry3k):
    if not (dataset.folder / "first_annotation").is_dir():
        pytest.skip("the dataset's folder has no sample of the first annotation")
    printed = [json.loads(line) for line in (dataset.folder / "printed.jsonl").read_text().splitlines()]
    assert all(row in printed for row in printed_rows(dataset.folder / "first_annotation"))
    pixels = json.loads((dataset.folder / "geometry3k_pixels.json").read_text())
    pairs = [(geometry3k_entry(*pair), pixels[str(pair[0].id)]) for pair in labelled(dataset, "val")[:20]]
    assert sum(ours["fits"] == stored["fits"] for ours, stored in pairs) >= 18
    for ours, stored in pairs:
        assert all(ours["points"][name] == pytest.approx(at, abs=2) for name, at in stored["points"].items())
