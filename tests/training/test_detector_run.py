import csv

from fgeo_parser.parsing.loading import load_diagram_parser
from fgeo_parser.training.run import train
from fgeo_parser.vision.parser import GroundedParser


def test_the_detector_learns_in_the_same_loop_and_is_saved(configure, tmp_path):
    train(configure("detector", "trainer.max_steps=12", "trainer.log_every_n_steps=1", "data.augmentation=none"))
    with next((tmp_path / "run" / "csv").rglob("metrics.csv")).open() as file:
        losses = [float(row["train/loss"]) for row in csv.DictReader(file) if row["train/loss"]]
    assert losses[-1] < 0.8 * losses[0]
    assert isinstance(load_diagram_parser(tmp_path / "run"), GroundedParser)
