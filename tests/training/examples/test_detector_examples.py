import json
import random

import numpy as np
import pytest

from fgeo_parser.datasets.dataset import evenly_spaced
from fgeo_parser.datasets.geometry3k import read_gold, with_gold
from fgeo_parser.parsing.loading import load_diagram_parser
from fgeo_parser.training.examples.detector.examples import DetectorExamples, pixel_labels
from fgeo_parser.training.examples.detector.pseudo_labels import taught_labels
from fgeo_parser.training.examples.detector.synthetic import synthetic_picture
from fgeo_parser.training.examples.detector.targets import DetectorTargets
from fgeo_parser.vision.detections import MAPS, sample
from fgeo_parser.vision.picture import load_picture
from fgeo_parser.vision.preprocess import darkness


def ink_under(pixels, places):
    """The darkest ink within a pixel of each place."""
    ink = np.pad(darkness(pixels), 2)
    return np.array([ink[int(at.imag) + 1 :][:3, int(at.real) + 1 :][:, :3].max() for at in places])


@pytest.mark.parametrize("seed", range(12))
def test_a_synthetic_picture_has_ink_where_its_truth_says(seed):
    pixels, targets = synthetic_picture(144, random.Random(seed))
    solid = [a + (b - a) * t for a, b, dashed in targets.lines if not dashed for t in np.linspace(0.1, 0.9, 30)]
    inside = np.array([at for at in solid if min(at.real, at.imag) > 2 and max(at.real, at.imag) < 142])
    if inside.size:
        assert (ink_under(pixels, inside) > 20).mean() > 0.95
        assert sample(targets.maps(144)[0][:4].max(0), inside).min() > 100
    assert DetectorTargets.from_dict(json.loads(json.dumps(targets.to_dict()))).maps(144)[0].tolist() == targets.maps(144)[0].tolist()


def test_a_window_on_a_real_picture_keeps_its_labels_on_the_red_dots(dataset):
    pictures = pixel_labels(dataset.folder, [dataset.record(dataset.ids("train")[3])])
    examples, checked = DetectorExamples(list(pictures.values()), 4, 144, real=1.0), 0
    for index in range(4):
        (pixels, _, known, _, _), rows, _ = examples.encode(index, None)
        assert (ink_under(pixels, [complex(*row[1:3]) for row in rows[1:]]) > 90).all()
        assert not known[MAPS.index("glyph")].any()
        checked += len(rows) - 1
    assert checked


def test_a_teacher_labels_real_pictures_with_the_gold_letters(dataset, geometry3k, tmp_path):
    records = evenly_spaced([dataset.record(i) for i in dataset.ids("train")[::100]], 12)
    forms = {record.id: diagram for record, diagram in with_gold(records, read_gold(geometry3k))}
    known = pixel_labels(dataset.folder, records)
    labels = taught_labels(load_diagram_parser(), records, known, forms, tmp_path / "labels.jsonl")
    assert len(labels) - len(known) >= 4
    for record in (record for record in records if record.id in labels.keys() - known.keys()):
        targets, stated = labels[record.id].targets, "".join(record.problem.construction_cdl)
        assert {keypoint.name for keypoint in targets.keypoints if keypoint.name.isupper()} <= set(stated)
        middles = [(a + b) / 2 for a, b, dashed in targets.lines if not dashed]
        assert (ink_under(np.asarray(load_picture(record.diagram)), middles) > 40).all()
