import json

import pytest

from fgeo_parser.cli import main


@pytest.fixture
def score(small_dataset, tmp_path, capsys):
    def score(rows, *options, status=0):
        path = tmp_path / "predictions.jsonl"
        path.write_text("\n".join(map(json.dumps, rows)))
        assert main(["score", str(path), "--data", str(small_dataset), "--split", "val", *options]) == status
        return capsys.readouterr()

    return score


def test_missing_failed_and_foreign_rows(score, tmp_path):
    goal = {"goal_cdl": "Value(LengthOfLine(CA))"}
    rows = [{"id": "2", **goal}, {"id": 3, "error": "bad", **goal}, {"id": None, "error": "bad"}, {"id": 1, **goal}]
    output = score(rows, "--json", "--differences", str(tmp_path / "differences.jsonl"))
    report = json.loads(output.out)
    assert report["goal"]["match"] == report["image"]["exact"] == pytest.approx(100 / 3)
    assert (report["ids"], report["unanswered_ids"]) == ([2, 3, 4], [3, 4])
    assert "1 predictions are not in 'val'" in output.err
    first = json.loads((tmp_path / "differences.jsonl").read_text().splitlines()[0])
    assert first["text"]["missing"] == ["Equal(LengthOfLine(AB),2)"]


def test_a_row_without_cdl_is_no_prediction(score):
    assert "3 have no prediction" in score([{"id": 2, "text": "AB=2"}]).out


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ({"id": 2.0}, "already has"),
        ({"id": "q3"}, "not a problem's number"),
        ({"goal_cdl": None}, "needs an 'id'"),
        ({"id": 3, "text_cdl": 1}, "list of strings"),
    ],
)
def test_a_bad_row_is_named(score, row, cause):
    message = score([{"id": 2, "text_cdl": []}, row], status=1).err
    assert message.startswith("error: Line 2 of") and cause in message


def test_a_report_is_written_as_a_page(score, tmp_path):
    score([{"id": 2, "goal_cdl": "Value(x)"}], "--html", str(tmp_path / "report.html"))
    assert "Problem 2" in (tmp_path / "report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("options", ["--gold original", "--format intergps --html report.html"])
def test_options_of_the_other_format_are_refused(score, options):
    assert "--format intergps" in score([{"id": 2, "text_cdl": []}], *options.split(), status=1).err
