import json

import pytest

from fgeo_parser import InputError, Problem
from fgeo_parser.evaluation.logic_forms import score_forms
from fgeo_parser.files import write_json, write_jsonl


def entry(length):
    return {"diagram_logic_forms": [f"Equals(LengthOf(Line(A, B)), {length})"]}


@pytest.fixture
def folders(tmp_path, monkeypatch):
    """Problems 1 and 2 are Geometry3K's 2401 and 2402. Its 2403 has no picture, and problem 3 has no labels."""
    for variable in ("FORMALGEO7K", "GEOMETRY3K"):
        monkeypatch.delenv(variable, raising=False)
    for number, source in enumerate(["Geometry3k-2401", "Geometry3k-2402", "GeoQA-2403"], 1):
        Problem(extra={"source": source}).save(tmp_path / "formalgeo7k_v1" / "problems" / f"{number}.json")
    write_json(tmp_path / "formalgeo7k_v1" / "splits.json", {"test": [1, 2, 3], "val": [3]})
    write_json(tmp_path / "geometry3k" / "diagram_gold_refined.json", {2400 + n: entry(n) for n in (1, 2, 3)})
    return tmp_path


@pytest.mark.parametrize(
    ("folder", "first", "scored"),
    [
        ("formalgeo7k_v1", 1, [1, 2]),
        ("geometry3k", 1, [1, 2]),
        ("formalgeo7k_v1", 2401, [2401, 2402]),
        ("geometry3k", 2401, [2401, 2402, 2403]),
    ],
)
def test_either_folder_works_with_either_numbering(folders, folder, first, scored):
    write_jsonl(folders / "rows.jsonl", [{"id": first, **entry(1)}, {"id": first + 1, "error": "damaged"}])
    report = score_forms(folders / "rows.jsonl", folders / folder, "test")
    assert (report.ids, report.unanswered_ids) == (scored, scored[1:])
    assert report.scores["by_name"]["f1"] == pytest.approx(100 / len(scored))


@pytest.mark.parametrize(
    "content",
    [
        json.dumps({"1": entry(1), "2": entry(2)}, indent=1),
        f"\ufeff{json.dumps({'ID': '1', **entry(1)})}\r\n\r\n{json.dumps({'problem_id': 2.0, **entry(2)})}",
        "\n".join(json.dumps({"id": n, "image_cdl": [f"Equal(LengthOfLine(BA),{n})"]}) for n in (1, 2)),
    ],
)
def test_the_solvers_file_and_rows_of_forms_or_of_cdl_score_alike(folders, content):
    (folders / "predictions").write_text(content, encoding="utf-8")
    assert score_forms(folders / "predictions", folders / "formalgeo7k_v1", "test").scores["by_name"]["f1"] == 100


@pytest.mark.parametrize(
    ("rows", "arguments", "message"),
    [
        ([{"id": 1, "forms": []}], ["test"], "Line 1 of .*'diagram_logic_forms'"),
        ([{"id": 1, **entry(1)}] * 2, ["test"], "Line 2 .* already has a prediction"),
        ([{"id": "q7", **entry(1)}], ["test"], "not a problem's number"),
        ([{"id": 3, **entry(1)}], ["val"], "no problem with Geometry3K labels"),
        ([{"id": 1, **entry(1)}], ["dev"], "no split 'dev'"),
        ([{"id": 1, **entry(1)}], ["test", "original"], r"Cannot read .*diagram_gold\.json"),
    ],
)
def test_bad_input_is_named(folders, rows, arguments, message):
    write_jsonl(folders / "rows.jsonl", rows)
    with pytest.raises(InputError, match=message):
        score_forms(folders / "rows.jsonl", folders / "formalgeo7k_v1", *arguments)


def test_what_is_ignored_is_counted(folders):
    write_jsonl(folders / "rows.jsonl", [{"id": 1, **entry("5°")}, {"id": 3, **entry(1)}])
    setting = score_forms(folders / "rows.jsonl", folders / "formalgeo7k_v1", "test").setting
    assert (setting["ignored_predictions"], setting["ignored_forms"]) == (1, 1)


def test_missing_labels_name_the_variable(folders, monkeypatch):
    monkeypatch.setenv("GEOMETRY3K", str(folders / "elsewhere"))
    write_jsonl(folders / "rows.jsonl", [{"id": 1, **entry(1)}])
    with pytest.raises(InputError, match=r"elsewhere\. Set GEOMETRY3K"):
        score_forms(folders / "rows.jsonl", folders / "formalgeo7k_v1", "test")
