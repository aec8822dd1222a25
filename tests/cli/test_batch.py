import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from PIL import Image

from fgeo_parser.cli import main

EXAMPLES = Path(__file__).parents[2] / "data" / "examples"
TRIANGLE = {
    "construction_cdl": ["Shape(AB,BC,CA)"],
    "image_cdl": ["Equal(MeasureOfAngle(ABC),90)", "Equal(LengthOfLine(AB),3)", "Equal(LengthOfLine(BC),4)"],
    "goal_cdl": "Value(LengthOfLine(AC))",
}


def rows_of(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def texts(count):
    return [json.dumps({"id": n, "text": f"AB = {n}"}) for n in range(count)]


@pytest.fixture
def batch(tmp_path):
    def batch(lines, *options, status=0):
        source, out = tmp_path / "in.jsonl", tmp_path / "out.jsonl"
        source.write_bytes("\r\n".join(lines).encode("utf-8-sig"))
        assert main(["batch", str(source), "--out", str(out), *options]) == status
        return rows_of(out) if out.exists() else None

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


def test_jobs_change_neither_the_rows_nor_their_order(batch, monkeypatch):
    monkeypatch.setattr("fgeo_parser.batch.workers.usable_cores", lambda: 2)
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


@pytest.fixture
def interrupted(batch, scripted_parsers, tmp_path):
    """The journal of a batch of 40 texts that was stopped in its third group of 16."""
    parser, read = scripted_parsers[1], scripted_parsers[1].read

    def stop_late(text):
        if text == "AB = 35":
            raise KeyboardInterrupt
        return read(text)

    parser.read = stop_late
    assert batch(texts(40), status=130) is None
    parser.read, parser.batches = read, []
    [journal] = tmp_path.glob("out.jsonl.*.partial")
    return journal


@pytest.mark.parametrize(("cut", "kept"), [(0, 32), (1, 31), (25, 31)])
def test_a_stopped_batch_goes_on_from_its_last_whole_row(batch, interrupted, scripted_parsers, capsys, cut, kept):
    os.truncate(interrupted, interrupted.stat().st_size - cut)
    resumed = batch(texts(40))
    assert sum(len(inputs) for inputs in scripted_parsers[1].batches) == 40 - kept
    assert "Parsed 40 of 40" in capsys.readouterr().err and not interrupted.exists()
    assert resumed == batch(texts(40))


@pytest.mark.parametrize(("lines", "options"), [(texts(40)[::-1], []), (texts(40), ["--format", "intergps"])])
def test_rows_of_another_input_or_other_options_are_not_reused(batch, interrupted, capsys, lines, options):
    rows = batch(lines, *options)
    assert "is not used" in capsys.readouterr().err
    assert rows == batch(lines, *options) and rows[0]["id"] == json.loads(lines[0])["id"]


def test_a_killed_batch_loses_and_doubles_nothing_and_keeps_out_a_second_run(tmp_path, capsys):
    source, out = tmp_path / "in.jsonl", tmp_path / "out.jsonl"
    source.write_text("".join(json.dumps({"id": n, **TRIANGLE}) + "\n" for n in range(1000)))
    arguments = ["batch", str(source), "--out", str(out)]
    with subprocess.Popen([sys.executable, "-m", "fgeo_parser", *arguments]) as process:
        try:
            while process.poll() is None and not any(path.stat().st_size for path in tmp_path.glob("*.partial")):
                time.sleep(0.002)
            process.send_signal(signal.SIGSTOP)
            assert main(arguments) == 1
        finally:
            process.kill()
    assert "Another run is writing" in capsys.readouterr().err and not out.exists()
    assert main(arguments) == 0
    assert "Going on after" in capsys.readouterr().err
    assert [row["id"] for row in rows_of(out)] == list(range(1000))


@pytest.mark.parametrize("numbers", [(0, 1, 2), (1, 2, 3)])
@pytest.mark.parametrize("count", [2, 10])
def test_shards_counted_from_zero_or_one_cover_each_row_once(batch, scripted_parsers, numbers, count):
    shards = [batch(texts(count), "--shard", f"{number}/3") for number in numbers]
    assert sorted(row["id"] for shard in shards for row in shard) == list(range(count))


@pytest.mark.parametrize("shard", ["4/3", "0/0", "2", "-1/3"])
def test_a_shard_that_does_not_exist_is_refused(batch, capsys, shard):
    with pytest.raises(SystemExit):
        batch(texts(1), f"--shard={shard}")
    assert "expected I/N" in capsys.readouterr().err


def test_a_pipe_is_read_once(tmp_path):
    command = [sys.executable, "-m", "fgeo_parser", "batch", "/dev/stdin", "--out", tmp_path / "out.jsonl"]
    result = subprocess.run(command, input=json.dumps({"id": 7, **TRIANGLE}), text=True, capture_output=True)
    assert result.stdout == "" and [row["id"] for row in rows_of(tmp_path / "out.jsonl")] == [7]


def test_a_folder_pairs_pictures_with_the_texts_beside_them(scripted_parsers, tmp_path):
    folder = tmp_path / "set"
    (folder / "week 2").mkdir(parents=True)
    for name in ("q2.png", "q10.JPG", "week 2/第1题.png", "twice.png", "bad.png", ".hidden.png"):
        Image.new("L", (8, 8)).save(folder / name)
    shutil.copy(EXAMPLES / "altitude.ggb", folder / "twice.ggb")
    for name, text in {"q2.txt": "\ufeffAB = 2\r\n", "q10.TXT": "AB = 7", "q3.txt": "AB = 3", "notes.md": "?"}.items():
        (folder / name).write_text(text, encoding="utf-8")
    (folder / "bad.txt").write_bytes("Find AB".encode("utf-16-le"))
    assert main(["batch", str(folder), "--out", str(folder / "out.jsonl"), "--diagram-model=any"]) == 0
    rows = {row["id"]: row for row in rows_of(folder / "out.jsonl")}
    assert list(rows) == ["bad", "q2", "q3", "q10", "twice.ggb", "twice.png", "week 2/第1题"]
    assert [rows[name]["text_cdl"][0][-2] for name in ("q2", "q3", "q10")] == ["2", "3", "7"]
    assert rows["q2"]["construction_cdl"] and not rows["q3"]["construction_cdl"]
    assert "not UTF-8" in rows["bad"]["error"]
    assert main(["batch", str(folder), "--out", str(folder / "q3.txt")]) == 1


def test_solving_keeps_each_outcome_apart(batch, capsys):
    changes = [{}, {"image_cdl": []}, {"goal_cdl": "Value(Length(AC))"}]
    rows = batch([json.dumps({"id": n, **TRIANGLE, **change}) for n, change in enumerate(changes)], "--solve")
    assert [(row["status"], row["value"]) for row in rows] == [("solved", 5), ("unsolved", None), ("invalid", None)]
    assert "1 solved, 1 unsolved, 1 invalid" in capsys.readouterr().err


def test_a_crash_of_the_solver_costs_one_row_its_answer(batch, monkeypatch):
    monkeypatch.setattr("fgeo_parser.solver.solve.solve", lambda problem, timeout: 1 / 0)
    [row] = batch([json.dumps({"id": 1, **TRIANGLE})], "--solve", status=1)
    assert "ZeroDivisionError" in row["error"] and row["goal_cdl"] == TRIANGLE["goal_cdl"] and "status" not in row


def test_logic_forms_are_written_as_rows_or_as_the_solvers_file(batch, tmp_path):
    [row, _] = batch([json.dumps({"id": 5, "diagram": str(EXAMPLES / "altitude.ggb")}), "{}"], "--format", "intergps")
    assert "PointLiesOnLine(D, Line(B, C))" in row["diagram_logic_forms"] and len(row["point_positions"]) == 4
    assert main(["batch", str(tmp_path / "in.jsonl"), "--format", "intergps", "--out", str(tmp_path / "x.json")]) == 0
    [(name, entry)] = json.loads((tmp_path / "x.json").read_text()).items()
    assert name == "5" and len(entry) == 5 and entry.items() < row.items()
