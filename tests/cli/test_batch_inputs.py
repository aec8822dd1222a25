"""Lists of problems as people save them, and what a batch says about them."""

import json
import shutil
from pathlib import Path

import openpyxl
import pytest

from fgeo_parser.batch.journal import journal_for
from fgeo_parser.cli import main
from fgeo_parser.errors import InputError

ROOT = Path(__file__).parents[2]
TEXTS = ["在△ABC中，∠A=50°，∠B=60°，求∠C的度数。", "In △ABC, ∠B = 90°, AB = 3 cm, BC = 4 cm. Find AC."]


def solved(source, *options):
    out = source.parent / "out.jsonl"
    assert main(["batch", str(source), "--out", str(out), "--solve", "--timeout", "60", *options]) == 0
    return [json.loads(line) for line in out.read_text(encoding="utf-8").splitlines()]


@pytest.mark.parametrize(("encoding", "delimiter"), [("utf-8-sig", ","), ("gbk", ";"), ("utf-16", "\t")])
def test_a_csv_as_excel_saves_it(tmp_path, encoding, delimiter):
    rows = [["Homework"], [], ["No.", " Question "], ["1", f'"{TEXTS[0]}"'], ["", ""], ["2.0", f'"{TEXTS[1]}"']]
    (tmp_path / "a.CSV").write_bytes("\r\n".join(map(delimiter.join, rows)).encode(encoding))
    assert [(row["id"], row["value"]) for row in solved(tmp_path / "a.CSV")] == [(1, 70), (2, 5)]


def test_a_csv_from_western_windows_keeps_its_degree_signs(tmp_path):
    (tmp_path / "a.csv").write_bytes('text\n"In triangle ABC, A = 50°, B = 60°. Find angle C."'.encode("cp1252"))
    assert [row["value"] for row in solved(tmp_path / "a.csv")] == [70]


def test_a_workbook_gives_an_answer_key_with_worded_solutions(tmp_path, capsys):
    book = openpyxl.Workbook()
    for row in [("题号", "题目"), ("<b>1", TEXTS[0]), ("<b>1", TEXTS[1])]:
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    rows = solved(tmp_path / "a.xlsx", "--explain", "--lang", "zh", "--html", str(tmp_path / "key.html"))
    assert "三角形内角和定理" in rows[0]["explanation"] and "more than one row" in capsys.readouterr().err
    report = (tmp_path / "key.html").read_text(encoding="utf-8")
    assert ">5 cm<" in report and "&lt;b&gt;1" in report and "<b>1" not in report


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", f"text\n{TEXTS[1]}".encode("utf-16-le"), "encoding"),
        ("a.csv", b"a,b\n1,2", "no header"),
        ("a.csv", b"text,question\n1,2", "two columns"),
        ("a.csv", f"id,text\n1,{TEXTS[1]}".encode(), "Put quotes"),
        ("a.xlsx", b"id,text", "damaged"),
    ],
)
def test_an_unclear_table_is_refused_with_its_cause(tmp_path, capsys, name, content, cause):
    (tmp_path / name).write_bytes(content)
    assert main(["batch", str(tmp_path / name), "--out", str(tmp_path / "out.jsonl")]) == 1
    assert cause in capsys.readouterr().err


def test_a_folder_pairs_names_in_any_case_splits_a_worksheet_and_names_what_it_passes_over(tmp_path, capsys):
    (folder := tmp_path / "work").mkdir()
    shutil.copy(ROOT / "data" / "examples" / "altitude.ggb", folder / "Case.ggb")
    shutil.copy(ROOT / "data" / "school" / "pictures" / "p40.png", folder / "sheet.png")
    (folder / "case.txt").write_text("DC = 9，求AC。", encoding="gbk")
    (folder / "sheet.txt").write_text("Find x in each diagram.")
    (folder / "notes.docx").touch()
    case, sheet = solved(folder)
    assert (case["id"], case["value"]) == ("Case", 15) and "notes.docx" in capsys.readouterr().err
    assert [answer["value"] for answer in sheet["answers"]] == pytest.approx([75, 13, 9.53854676])
    assert len({problem["number"] for problem in sheet["problems"]}) == 3


def test_two_runs_on_different_inputs_never_share_an_output(tmp_path):
    out = tmp_path / "out.jsonl"
    with journal_for(out, "first", Path.replace) as journal:
        journal.append([{"id": 1}])
        with pytest.raises(InputError, match="Another run"), journal_for(out, "second", Path.replace):
            pass
    assert [path.name for path in tmp_path.iterdir()] == ["out.jsonl"]
