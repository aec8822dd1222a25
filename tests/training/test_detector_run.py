import csv

import numpy as np

from fgeo_parser.parsing.loading import load_diagram_parser
from fgeo_parser.training.networks.detector import Detector
from fgeo_parser.training.run import train
from fgeo_parser.vision.outputs import CURRENT
from fgeo_parser.vision.parser import GroundedParser


def test_the_detector_learns_in_the_same_loop_and_is_saved(configure, tmp_path):
    train(configure("detector", "trainer.max_steps=12", "trainer.log_every_n_steps=1", "data.augmentation=none"))
    with next((tmp_path / "run" / "csv").rglob("metrics.csv")).open() as file:
        losses = [float(row["train/loss"]) for row in csv.DictReader(file) if row["train/loss"]]
    assert losses[-1] < 0.8 * losses[0]
    assert isinstance(load_diagram_parser(tmp_path / "run"), GroundedParser)


def test_a_detector_that_gains_outputs_scores_its_old_names_as_before():
    old = Detector({"widths": [8, 8, 8, 8], "patch_width": 8, "hidden_size": 16}).eval()
    new = old.with_outputs(CURRENT).eval()
    patches = np.random.default_rng(0).integers(0, 256, (2, 32, 32, 3), np.uint8)
    (before, old_measures), (after, measures) = old.inspect(patches), new.inspect(patches)
    for name in (("tag", "Z"), ("glyph", "7"), ("mark", "arcs2")):
        assert np.allclose(before[:, old.outputs.numbers[name]], after[:, CURRENT.numbers[name]], atol=1e-5)
    assert np.allclose(old_measures, measures[:, :3], atol=1e-5)
    assert np.allclose(old.survey(patches[0])[0], new.survey(patches[0])[0][:11], atol=1e-5)
