import csv
import json

import pytest
from PIL import Image

from fgeo_parser.cli import main
from fgeo_parser.evaluation.pairs import pair_runs, partner, read_runs
from fgeo_parser.files import write_json


@pytest.fixture
def sweep(tmp_path, small_dataset):
    def finished(*runs):
        for number, run in enumerate(runs):
            name, *overrides = run.split()
            folder = tmp_path / "sweep" / str(number)
            config = {
                "model": {"name": name, "family": name.split("_")[0]},
                "overrides": [f"model={name}", "output_dir=sweep", *overrides],
                "data": {"folder": str(small_dataset)},
                "validation": {"beams": 1},
                "wandb": {"mode": "disabled", "project": "ours", "group": "my-sweep", "table_rows": 1},
            }
            write_json(folder / "config.json", config)
            write_json(folder / "result.json", {})
            write_json(folder / "weights" / "model.safetensors", {})
        return tmp_path / "sweep"

    return finished


@pytest.mark.parametrize(
    ("runs", "rows"),
    [
        (["blip_l a=no", "blip_l a=yes", "t5_b a=no", "t5_b a=yes"], ["blip_l t5_b no", "blip_l t5_b yes"]),
        (["blip_b seed=0", "blip_l seed=0", "t5_b seed=0"], ["blip_b t5_b", "blip_l t5_b"]),
        (["blip_l size=256", "blip_l size=512", "t5_b lr=1"], ["blip_l t5_b 256", "blip_l t5_b 512"]),
        (["t5_b a=no", "t5_b a=yes"], ["t5_b no", "t5_b yes"]),
    ],
)
def test_runs_are_paired_where_their_settings_agree(sweep, runs, rows):
    assert [" ".join(system.settings.values()) for system in pair_runs(read_runs(sweep(*runs)))] == rows


def test_runs_are_in_the_order_of_their_numbers_and_names(sweep):
    folder = sweep(*["t5_b"] * 4)
    for number, name in enumerate(["10_t5", "2_t5", "t5_online", "t5_offline"]):
        (folder / str(number)).rename(folder / name)
    assert [run.model.name for run in read_runs(folder)] == ["2_t5", "10_t5", "t5_offline", "t5_online"]


def test_a_parser_from_outside_goes_with_every_run(sweep):
    systems = pair_runs([*read_runs(sweep("blip_l size=256", "blip_l size=512")), partner("text", "shipped")])
    assert [[run.name for run in system.runs] for system in systems] == [["blip_l", "shipped"]] * 2


def test_each_run_parses_once_and_each_pair_is_scored_merged(sweep, scripted_parsers, capsys, tmp_path, monkeypatch):
    monkeypatch.setenv("WANDB_DATA_DIR", str(tmp_path / "home"))
    folder = sweep("blip_b", "blip_l", "t5_b")
    assert main(["tables", str(folder)]) == 0
    assert "3 problems of 'val', from the folder's splits.json." in capsys.readouterr().out
    out = folder / "tables_val"
    rows = list(csv.DictReader((out / "table.csv").read_text().splitlines()))
    # The scripted parsers find all three gold statements between them, and one more.
    assert [(row["diagram model"], row["part"], row["match"], row["precision"]) for row in rows] == [
        (name, "merged", "100.0", "75.0") for name in ("blip_b", "blip_l")
    ]
    with Image.open(out / "table.png") as plot:
        assert plot.width > 500

    assert main(["tables", str(folder), "--wandb", "offline"]) == 0
    assert [len(parser.batches) for parser in scripted_parsers] == [2, 1]
    (logged,) = out.rglob("*.table.json")
    assert json.loads(logged.read_text())["data"][1][:3] == ["blip_l", "t5_b", "merged"]
    assert b"my-sweep" in next(out.rglob("*.wandb")).read_bytes()


def test_a_folder_with_no_run_is_refused(tmp_path, capsys):
    assert main(["tables", str(tmp_path)]) == 1
    assert "holds no result.json" in capsys.readouterr().err
