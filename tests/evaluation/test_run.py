import json
import subprocess
import sys

import pytest
from hydra import compose, initialize_config_dir
from omegaconf import OmegaConf
from PIL import Image

from fgeo_parser import InputError, Problem
from fgeo_parser.cli import main
from fgeo_parser.datasets.dataset import Dataset
from fgeo_parser.datasets.trained_on import record_training
from fgeo_parser.evaluate import run
from fgeo_parser.paths import CONF_DIR


@pytest.fixture
def evaluate(small_dataset, scripted_parsers, tmp_path, monkeypatch):
    def evaluate(*overrides, drawn=False):
        for slow in () if drawn else ("plot_by_difficulty", "write_evaluation"):
            monkeypatch.setattr(f"fgeo_parser.evaluation.run.{slow}", lambda *args: None)
        with initialize_config_dir(str(CONF_DIR), version_base="1.3"):
            config = compose("evaluate", [f"data.folder='{small_dataset}'", *overrides])
        run(OmegaConf.to_container(config), tmp_path)
        return json.loads((tmp_path / "report.json").read_text())

    return evaluate


def test_both_parsers_are_scored_as_the_score_command_scores_them(evaluate, small_dataset, tmp_path, capsys):
    (small_dataset / "diagrams" / "4.png").write_text("damaged")
    (small_dataset / "manifest.json").write_text('{"redrawn_share": {"val": 50.0}}')
    report = evaluate("diagram_model=any", drawn=True)
    assert "4.png is damaged" in capsys.readouterr().err
    assert report["merged"]["match"] == pytest.approx(200 / 3)
    assert report["merged"]["precision"] == pytest.approx(50)
    assert (report["unanswered_ids"], report["setting"]["redrawn_share"]) == ([4], 50)
    differences = json.loads((tmp_path / "differences.jsonl").read_text().splitlines()[0])
    assert differences["merged"] == {"missing": [], "extra": ["Equal(LengthOfLine(BC),9)"]}
    with Image.open(tmp_path / "difficulty.png") as plot:
        assert plot.width > 1000

    main(["score", str(tmp_path / "predictions.jsonl"), "--data", str(small_dataset), "--split", "val", "--json"])
    scored = json.loads(capsys.readouterr().out)
    assert scored | {"setting": None} == report | {"setting": None}
    assert scored["setting"]["redrawn_share"] == 50


def test_a_gold_construction_is_neither_scored_nor_saved(evaluate, scripted_parsers, tmp_path):
    report = evaluate("construction=gold", "data.source=geoqa", "data.wording=printed")
    assert not report.keys() & {"construction", "image", "diagram", "merged"}
    assert (report["ids"], report["language"]["exact"], report["setting"]["left_out_for_no_text"]) == ([3], 100, 1)
    assert scripted_parsers[1].batches == [["If AB=3, find AC."]]
    assert scripted_parsers[1].constructions[0] == ["Shape(AB,BC,CA)"]
    assert json.loads((tmp_path / "predictions.jsonl").read_text())["construction_cdl"] == []


def test_the_parsers_can_run_apart_as_in_the_paper(evaluate, scripted_parsers):
    assert evaluate("diagram_model=any", "construction=none", "data.problems=2")["merged"]["match"] == 100
    assert scripted_parsers[1].constructions == [[], []]


def test_the_diagram_parser_runs_alone(evaluate, scripted_parsers):
    report = evaluate("diagram_model=any", "parsers=diagram")
    assert report["construction"]["exact"] == 100
    assert "text" not in report and scripted_parsers[1].batches == []


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ("timeout=0", "seconds above 0"),
        ("parsers=diagram solve=true", "needs the text"),
        ("diagram_model=any construction=gold", "one of auto, predicted, none"),
        ("data.source=PGPS", "has: GeoQA, Geometry3k"),
        ("data.wording=printed data.language=zh", "no problem with printed text in 'zh'"),
        ("batch_size=0", "at least 1"),
    ],
)
def test_a_bad_setting_is_refused(evaluate, overrides, message):
    with pytest.raises(InputError, match=message):
        evaluate(*overrides.split())


def test_the_entry_point_shows_an_error_as_one_line(tmp_path):
    command = [sys.executable, "-m", "fgeo_parser.evaluate", "data.folder=absent"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 1
    assert result.stderr.startswith("error: There is no dataset") and result.stderr.count("\n") == 1


@pytest.mark.parametrize(("overrides", "right"), [(["parsers=none"], 2), (["diagram_model=any", "solve=true"], 0)])
def test_answers_are_scored_as_the_score_command_scores_them(
    evaluate, small_dataset, tmp_path, capsys, overrides, right
):
    for n, answer in ((2, "2"), (3, "3"), (4, "5")):
        problem = Problem.load(small_dataset / "problems" / f"{n}.json")
        problem.text_cdl.append("IsoscelesTriangle(ABC)")
        problem.extra["problem_answer"] = answer
        problem.save(small_dataset / "problems" / f"{n}.json")
    answers = evaluate(*overrides, "timeout=120", drawn=bool(right))["answers"]
    assert answers["right"] == pytest.approx(100 * right / 3) and answers["wrong_ids"] == [4] * bool(right)
    assert not right or "Answers, in percent" in (tmp_path / "report.html").read_text(encoding="utf-8")
    main(["score", str(tmp_path / "predictions.jsonl"), "--data", str(small_dataset), "--split", "val", "--json"])
    assert json.loads(capsys.readouterr().out)["answers"] == answers


def test_a_model_that_was_trained_on_the_scored_problems_is_named(evaluate, small_dataset, tmp_path, capsys):
    record_training(tmp_path / "first" / "weights", Dataset(small_dataset), [1, 2], None)
    record_training(tmp_path / "second" / "weights", Dataset(small_dataset), [3], str(tmp_path / "first"))
    (tmp_path / "second" / "checkpoints").mkdir()
    (tmp_path / "second" / "checkpoints" / "best.ckpt").touch()
    for model, seen in (("first", 1), ("second/weights", 2), ("second/checkpoints/best.ckpt", 2)):
        assert evaluate(f"text_model='{tmp_path / model}'")["setting"]["text_model_trained_on"] == seen
        assert f"was trained on {seen} of these 3 problems" in capsys.readouterr().err


def test_the_shipped_models_were_trained_on_formalgeo7k_alone(evaluate, small_dataset, capsys):
    assert "text_model_trained_on" not in evaluate()["setting"]
    assert not capsys.readouterr().err
    (small_dataset / "info.json").write_text('{"dataset_name": "formalgeo7k"}')
    assert evaluate()["setting"]["diagram_model_trained_on"] == 1  # of 2, 3 and 4, our `train` has 4


def test_stored_predictions_are_scored_without_parsing_again(evaluate, scripted_parsers, tmp_path):
    first = evaluate("diagram_model=any", "data.problems=2")
    stored = (tmp_path / "predictions.jsonl").rename(tmp_path / "stored.jsonl")
    batches = len(scripted_parsers[0].batches)
    assert evaluate(f"predictions='{stored}'", "data.problems=2")["merged"] == first["merged"]
    assert evaluate(f"predictions='{stored}'", "authors_scorer=true")["unanswered_ids"] == [4]
    assert len(scripted_parsers[0].batches) == batches


def test_shuffling_gives_each_problem_another_ones_picture(evaluate, small_dataset, scripted_parsers):
    for n in (2, 3, 4):
        Image.new("RGB", (40 + n, 40), "white").save(small_dataset / "diagrams" / f"{n}.png")
    assert evaluate("parsers=diagram", "shuffle_pictures=true")["setting"]["pictures"] == "shuffled"
    seen = [picture.width - 40 for pictures in scripted_parsers[0].batches for picture in pictures]
    assert seen in ([3, 4, 2], [4, 2, 3])
