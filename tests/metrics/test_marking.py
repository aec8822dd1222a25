import json
from pathlib import Path

import pytest

from fgeo_parser.cli import main
from fgeo_parser.metrics.marking import outcome

SCHOOL = Path(__file__).parents[2] / "data" / "school"
UNSOLVED = {"status": "unsolved"}


def solved(value=None, **keys):
    return {"status": "solved", "value": value, **keys}


@pytest.mark.parametrize(
    ("row", "gold", "expected"),
    [
        (solved(314.159), {"value": 314.0, "answer": "314 cm"}, "right"),
        (solved(320), {"value": 314.0}, "wrong"),
        (UNSOLVED | {"guess": 314}, {"value": 314.0}, "unanswered"),
        ({"answer": "2*sqrt(2)"}, {"answer": 2.83}, "right"),
        (solved(7.4), {"value": 7.0, "text": "Round to the nearest foot."}, "right"),
        (solved(7.4), {"value": 7.0, "text": "A path goes around a garden."}, "wrong"),
        (solved(7.4), {"value": 7.2, "text": "保留一位小数"}, "wrong"),
        (UNSOLVED, {"answer": None}, "right"),
        (UNSOLVED | {"answers": [solved(1), UNSOLVED]}, {"answer": None}, "wrong"),
        (solved(answer="True"), {"answer": "proved"}, "right"),
        (solved(3), {"answer": "proved"}, "wrong"),
        (solved(answers=[solved(choice="C")]), {"answer": "C"}, "right"),
        (solved(answers=[solved(choice="B")]), {"answer": "C"}, "wrong"),
        (solved(answer="s*2**(1/2)"), {"answer": "sqrt(2)*s"}, "right"),
        (solved(answer="sqrt(2)*t"), {"answer": "sqrt(2)*s"}, "wrong"),
        ({"answers": [solved(5), solved(6)]}, {"answer": [5, 6]}, "right"),
        ({"answers": [solved(6), solved(5)]}, {"answer": [5, 6]}, "wrong"),
        ({"answers": [solved(5), UNSOLVED]}, {"answer": [5, 6]}, "unanswered"),
        (solved(5), {"answer": [5, 6]}, "unanswered"),
        (solved(7), {"answer": [5, 6]}, "wrong"),
        ({"answers": [UNSOLVED | {"values": [14, 6]}]}, {"answer": {"any_order": [6, 14]}}, "right"),
        ({"answers": [UNSOLVED | {"values": [14, 7]}]}, {"answer": {"any_order": [6, 14]}}, "unanswered"),
        (solved(6), {"answer": {"any_order": [6, 14]}}, "wrong"),
    ],
)
def test_each_kind_of_answer_is_marked(row, gold, expected):
    assert outcome(row, gold) == expected


def test_the_command_counts_by_set_and_shows_failures(tmp_path, capsys):
    rows, page = tmp_path / "rows.jsonl", tmp_path / "report.html"
    attempts = [solved(75, id="p01"), solved(1, id="p04", text_cdl=["<b>"]), solved(1, id="elsewhere")]
    rows.write_text("\n".join(map(json.dumps, attempts)))
    gold = tmp_path / "gold.jsonl"
    picture = str(SCHOOL / "pictures" / "p04.png")
    answers = [{"id": "p01", "value": 75}, {"id": "p04", "value": 44, "diagram": picture}]
    gold.write_text("\n".join(map(json.dumps, [*answers, {"id": 3, "value": 1, "set": "other"}])))
    assert main(["score", str(rows), "--answers", str(gold), "--json", "--html", str(page)]) == 0
    output = capsys.readouterr()
    report = json.loads(output.out)
    assert report["by_set"]["gold"] == {"problems": 2, "right": 50, "wrong": 50, "unanswered": 0, "score": -150}
    assert (report["wrong_ids"], report["unanswered_ids"]) == (["p04"], [3])
    assert "1 rows are not in" in output.err
    assert "data:image/jpeg" in page.read_text()
    assert "&lt;b&gt;" in page.read_text()


@pytest.mark.parametrize("content", ["", "[1]", '{"id": 1}', '{"id": 1, "answer": {}}', '{"id": 1, "value": 1}\n' * 2])
def test_a_file_of_answers_that_cannot_be_used_is_refused(content, tmp_path, capsys):
    (gold := tmp_path / "gold.jsonl").write_text(content)
    assert main(["score", str(SCHOOL / "traps.jsonl"), "--answers", str(gold)]) == 1
    assert "gold.jsonl" in capsys.readouterr().err
