import csv

import gather_sweep
import pytest
from PIL import Image

from fgeo_parser import Problem
from fgeo_parser.files import write_json
from fgeo_parser.metrics import evaluate


def test_training_runs_are_listed_by_what_was_swept(tmp_path, capsys):
    for number, size, match in ((10, 512, 91.5), (2, 256, 80)):
        metrics = {"val/image_match": 1, "val/diagram_match": match}
        overrides = ["seed=0", f"data.image_size={size}"]
        result = {"format_version": 1, "model": "blip_tiny", "overrides": overrides, "metrics": metrics}
        write_json(tmp_path / str(number) / "result.json", result)
    gather_sweep.main([str(tmp_path)])
    assert capsys.readouterr().out.splitlines() == [
        "| run | data.image_size | val/diagram_match |",
        "| --- | --- | --- |",
        "| 2 | 256 | 80.00 |",
        "| 10 | 512 | 91.50 |",
    ]
    rows = list(csv.DictReader((tmp_path / "sweep.csv").read_text().splitlines()))
    assert rows[0]["val/image_match"] == "1.00"
    with Image.open(tmp_path / "sweep.png") as plot:
        assert plot.width > 500


def test_evaluation_reports_are_gathered_too(tmp_path, capsys):
    gold = {1: Problem(goal_cdl="Value(x)")}
    for language, predictions in (("en", gold), ("zh", {})):
        report = evaluate(predictions, gold)
        report.setting = {"language": language, "redrawn_share": 60}
        write_json(tmp_path / language / "report.json", report.to_dict())
    gather_sweep.main([str(tmp_path), "--metrics", "goal/exact"])
    assert capsys.readouterr().out.splitlines()[2:] == ["| en | en | 60 | 100.00 |", "| zh | zh | 60 | 0.00 |"]
    with pytest.raises(SystemExit, match="No run has goal/speed"):
        gather_sweep.main([str(tmp_path), "--metrics", "goal/speed"])


def test_a_folder_with_no_run_is_refused(tmp_path):
    with pytest.raises(SystemExit, match="holds no result"):
        gather_sweep.main([str(tmp_path)])
