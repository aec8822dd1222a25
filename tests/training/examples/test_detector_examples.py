import json
import random

import numpy as np
import pytest
import torch

from fgeo_parser.datasets.dataset import evenly_spaced
from fgeo_parser.datasets.geometry3k import read_gold, with_gold
from fgeo_parser.figure import Figure, Label, Segment
from fgeo_parser.figure.drawing import render
from fgeo_parser.parsing.loading import SHIPPED
from fgeo_parser.training.examples.batches import Batch
from fgeo_parser.training.examples.detector.examples import DetectorExamples
from fgeo_parser.training.examples.detector.pseudo_labels import labels_by_answer, labels_by_gold
from fgeo_parser.training.examples.detector.real import pixel_labels
from fgeo_parser.training.examples.detector.replay import Replay
from fgeo_parser.training.examples.detector.synthetic import synthetic_picture, typefaces
from fgeo_parser.training.examples.detector.synthetic.lettering import Type, typeset
from fgeo_parser.training.examples.detector.synthetic.scene import Scene
from fgeo_parser.training.examples.detector.targets import UNKNOWN, DetectorTargets
from fgeo_parser.vision.detections import MAPS, STROKE_MAPS, sample
from fgeo_parser.vision.picture import load_picture
from fgeo_parser.vision.preprocess import darkness

TEACHER = str(SHIPPED / "diagram")


def contrast_at(pixels, places):
    """How much the colours differ within three pixels of each place."""
    padded = np.pad(pixels, ((3, 3), (3, 3), (0, 0)), "edge")
    return np.array([np.ptp(padded[int(at.imag) :][:7, int(at.real) :][:, :7], (0, 1)).max() for at in places])


@pytest.mark.parametrize("seed", range(30))
def test_a_synthetic_picture_shows_a_line_where_its_targets_say(seed):
    pixels, targets = synthetic_picture(144, random.Random(seed))
    solid = [a + (b - a) * t for a, b, dashed in targets.lines if not dashed for t in np.linspace(0.1, 0.9, 30)]
    inside = np.array([at for at in solid if min(at.real, at.imag) > 2 and max(at.real, at.imag) < 142])
    if inside.size:
        assert (contrast_at(pixels, inside) > 15).mean() > 0.9
        assert sample(targets.maps(144, MAPS)[:4].max(0), inside).min() > 100
    saved = DetectorTargets.from_dict(json.loads(json.dumps(targets.to_dict())))
    assert np.array_equal(saved.maps(144, STROKE_MAPS + MAPS[6:11]), targets.maps(144, MAPS)[:11])


@pytest.mark.parametrize("tilt", [0, 0.6, -np.pi / 2])
def test_the_characters_of_a_turned_label_are_where_their_ink_is(tilt):
    ink, glyphs = typeset("o   o", Type(("DejaVuSans", "DejaVuSans"), 30, tilt=tilt), random.Random(0))
    rows, columns = (ink > 128).nonzero()
    cells = columns + 0.5 + 1j * (rows + 0.5)
    assert np.angle(glyphs[1].at - glyphs[0].at) == pytest.approx(tilt, abs=1e-6)
    for glyph in glyphs:
        assert abs(cells[abs(cells - glyph.at) < 20].mean() - glyph.at) < 0.7


def test_a_square_with_a_diagonal_and_a_circle_has_three_faces():
    scene = Scene([(0j, 100 + 100j)], [(75 + 25j, 15, 0, 2 * np.pi)]).polygon([0j, 100 + 0j, 100 + 100j, 100j])
    assert sorted(map(len, scene.faces())) == [1, 1, 2]  # one has the circle as its hole


def test_segments_that_continue_each_other_are_one_line():
    runs = Scene([(0j, 40 + 0j), (90 + 0j, 40 + 0j), (100 + 0j, 120 + 0j)]).runs()
    assert sorted(sorted(at.real for at in run) for run, _ in runs) == [[0, 40, 90], [100, 120]]


def test_no_held_out_typeface_is_trained_on():
    trained = {face for family in (*typefaces.PRINTED, *typefaces.HANDWRITTEN) for face in family}
    assert not trained & {
        face for family in typefaces.HELD_OUT_PRINTED + typefaces.HELD_OUT_HANDWRITTEN for face in family
    }


def test_a_replayed_example_keeps_its_own_targets():
    replay = Replay(3)
    for step in range(5):
        numbers = torch.tensor([2 * step, 2 * step + 1])
        batch = replay.extended(Batch((10 * numbers,), numbers, 2))
    assert batch.targets[:2].tolist() == [8, 9] and batch.tokens == len(batch.targets) == 8
    assert batch.inputs[0].tolist() == (10 * batch.targets).tolist() and batch.targets.max() < 10


def test_a_window_on_a_real_picture_keeps_its_labels_on_the_red_dots(dataset):
    pictures = pixel_labels(dataset.folder, [dataset.record(dataset.ids("train")[3])])
    examples, checked = DetectorExamples(list(pictures.values()), 4, 144, real=1.0), 0
    for index in range(4):
        (pixels, maps), rows, _ = examples.encode(index, None)
        places = [complex(*row[1:3]) for row in rows if row[0]]
        assert all(darkness(pixels)[int(at.imag) - 1 :][:3, int(at.real) - 1 :][:, :3].max() > 90 for at in places)
        assert (maps[[MAPS.index("glyph"), MAPS.index("shading")]] == UNKNOWN).all()
        checked += len(places)
    assert checked


def test_a_teacher_labels_real_pictures_with_the_gold_letters(dataset, geometry3k, tmp_path):
    records = evenly_spaced([dataset.record(i) for i in dataset.ids("train")[::100]], 12)
    forms = {record.id: diagram for record, diagram in with_gold(records, read_gold(geometry3k))}
    known = pixel_labels(dataset.folder, records)
    labels = labels_by_gold(TEACHER, records, known, forms, tmp_path / "labels.jsonl")
    assert len(labels) - len(known) >= 4
    for record in (record for record in records if record.id in labels.keys() - known.keys()):
        targets, stated = labels[record.id].targets, "".join(record.problem.construction_cdl)
        assert {keypoint.name for keypoint in targets.keypoints if keypoint.name.isupper()} <= set(stated)
        middles = [(a + b) / 2 for a, b, dashed in targets.lines if not dashed]
        assert (contrast_at(np.asarray(load_picture(record.diagram)), middles) > 40).all()


def test_only_a_picture_of_an_allowed_set_whose_answer_is_found_is_labelled(tmp_path):
    sides = [Segment(ends) for ends in ("AB", "BC", "CA")]
    labels = [Label("segment", "AB", "4"), Label("segment", "BC", "3")]
    render(Figure({"A": 0j, "B": 4 + 0j, "C": 4 + 3j}, sides, [], labels)).image.save(tmp_path / "triangle.png")
    problem = {"diagram": "triangle.png", "text": "In triangle ABC, ∠ABC = 90°. Find AC."}
    rows = [("right", "open", 5), ("wrong", "open", 7), ("forbidden", "closed", 5)]
    lines = (json.dumps(problem | {"id": name, "set": group, "value": value}) for name, group, value in rows)
    (tmp_path / "problems.jsonl").write_text("\n".join(lines))
    found = labels_by_answer(TEACHER, [str(tmp_path / "problems.jsonl")], ["open"], tmp_path / "labels.jsonl")
    assert list(found) == ["right"]
    assert len(found["right"].targets.lines) == 3
    assert {keypoint.name for keypoint in found["right"].targets.keypoints} == {"", *"ABC34"}
