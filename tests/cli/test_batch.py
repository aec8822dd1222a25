import json

import pytest
from PIL import Image

from fgeo_parser.cli import main


@pytest.fixture
def batch(tmp_path):
    def batch(lines, *options, status=0):
        source, out = tmp_path / "in.jsonl", tmp_path / "out.jsonl"
        source.write_bytes("\r\n".join(lines).encode("utf-8-sig"))
        assert main(["batch", str(source), "--out", str(out), *options]) == status
        return [json.loads(line) for line in out.read_text(encoding="utf-8").splitlines()]

    return batch


def test_bad_rows_are_reported_in_place_and_the_rest_are_parsed(batch, scripted_parsers, tmp_path, capsys):
    (tmp_path / "pictures").mkdir()
    Image.new("L", (8, 8)).save(tmp_path / "pictures" / "a.png")
    rows = batch(
        [
            r'{"id": "第1题", "diagram": "pictures\\a.png", "text": "AB = 1"}',
            "",
            '{"id": 2, "text": ',
            '{"text": "AB = 3"}',
            '{"id": 4, "diagram": "absent.png"}',
            '{"id": 5, "text_cdl": "Equal(x,1)"}',
            '{"id": 6, "text": "Find AC."}',
            "[7]",
            '{"id": 8, "question": "AB = 8"}',
            r'{"ID": "\ud800", "Text": "AB = 9", "diagram": "", "goal_cdl": null, "image": "b.png"}',
        ],
        "--diagram-model=any",
    )
    assert [row["id"] for row in rows] == ["第1题", None, None, 4, 5, 6, None, 8, "\ud800"]
    causes = ["Line 3", "needs an 'id'", "no such file", "list of strings", "parser failed", "JSON object", "nothing"]
    for row, cause in zip(rows[1:-1], causes, strict=True):
        assert cause in row["error"] and "text_cdl" not in row
    assert rows[0]["construction_cdl"] == ["Shape(AB,BC,CA)"]
    assert rows[-1]["goal_cdl"] == "Value(LengthOfLine(AC))"
    assert "not read: image" in rows[-1]["warnings"][-1]
    assert {row["format_version"] for row in rows} == {1}
    assert "Parsed 2 of 9 rows" in capsys.readouterr().err


def test_jobs_change_neither_the_rows_nor_their_order(batch):
    lines = [json.dumps({"id": n, "text_cdl": [f"Equal(x, {n})"]}) for n in range(40)]
    rows = batch(lines, "--jobs", "2")
    assert [row["text_cdl"] for row in rows] == [[f"Equal(x, {n})"] for n in range(40)]
    assert rows == batch(lines)


def test_the_status_fails_when_every_row_does(batch):
    assert "error" in batch(['{"id": 1}'], status=1)[0]


def test_an_interrupted_batch_leaves_the_old_output(batch, scripted_parsers, tmp_path):
    def interrupt(text):
        raise KeyboardInterrupt

    before = batch(['{"id": 1, "text": "AB = 1"}'])
    scripted_parsers[1].read = interrupt
    assert batch(['{"id": 2, "text": "AB = 2"}'], status=130) == before
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.jsonl", "out.jsonl"]


@pytest.mark.parametrize(("out", "cause"), [("link.jsonl", "is the input"), (".", "folder"), ("in.jsonl/x", "write")])
def test_an_unusable_output_is_refused(tmp_path, capsys, out, cause):
    source = tmp_path / "in.jsonl"
    source.write_text('{"id": 1, "text_cdl": []}')
    (tmp_path / "link.jsonl").symlink_to(source)
    assert main(["batch", str(source), "--out", str(tmp_path / out)]) == 1
    assert cause in capsys.readouterr().err
    assert source.read_text() == '{"id": 1, "text_cdl": []}'
