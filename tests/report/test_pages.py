import json
from dataclasses import replace

import lxml.html
import pytest

from fgeo_parser import Problem
from fgeo_parser.cli import main
from fgeo_parser.datasets.dataset import Dataset
from fgeo_parser.metrics import evaluate
from fgeo_parser.report.bars import predicate_of
from fgeo_parser.report.evaluation import write_evaluation

MARKUP = "<script>x</script><img src=x>"


def self_contained(html):
    page = lxml.html.fromstring(html)
    assert not page.xpath("//script | //link | //a")
    assert all(source.startswith("data:image/") for source in page.xpath("//@src"))
    return page


def test_a_problem_shows_itself_in_words_and_keeps_text_as_text():
    problem = Problem(text_cdl=["IsMidpointOfLine(M,AB)", MARKUP], warnings=[MARKUP])
    text = self_contained(problem._repr_html_()).text_content()
    assert "M is the midpoint of AB." in text and text.count(MARKUP) == 2


def test_the_evaluation_report_shows_each_failure_with_its_picture(small_dataset, tmp_path):
    records = Dataset(small_dataset).records("val")
    gold = {record.id: record.problem for record in records}
    for problem in gold.values():
        problem.extra["problem_answer"] = "5"
    predictions = {
        2: replace(gold[2], extra={"status": "solved", "answer": "5"}),
        4: replace(gold[4], text_cdl=["Rhombus(ABCD)"], extra={"status": "solved", "answer": MARKUP}),
    }
    write_evaluation(tmp_path / "report.html", evaluate(predictions, gold), predictions, records)
    page = self_contained((tmp_path / "report.html").read_bytes())
    wrong, absent = page.xpath("//article")
    assert wrong.findtext("h3") == "Problem 4" and MARKUP in wrong.text_content() and wrong.xpath(".//img")
    assert wrong.xpath(".//tr[@class='missing']//code/text()") == ["Equal(LengthOfLine(AB),4)"]
    assert wrong.xpath(".//tr[@class='extra']//code/text()") == ["Rhombus(ABCD)"]
    assert "No prediction" in absent.text_content()
    assert page.xpath("//tr[th='all']/td/text()") == ["3", "33.33", "33.33", "33.33"]
    assert len(page.xpath("//img[not(ancestor::article)]")) == 3


def test_the_batch_report_shows_only_rows_that_need_a_look(scripted_parsers, small_dataset, tmp_path):
    picture = str(small_dataset / "diagrams" / "1.png")
    rows = [{"id": 1, "diagram": picture, "text": "AB = 1"}, {"id": MARKUP, "diagram": picture}, {"id": "\ud800"}]
    (source := tmp_path / "in.jsonl").write_text("\n".join(map(json.dumps, rows)))
    options = ["--out", str(tmp_path / "out.jsonl"), "--html", str(tmp_path / "r.html"), "--diagram-model=any"]
    assert main(["batch", str(source), *options]) == 0
    warned, failed = self_contained((tmp_path / "r.html").read_bytes()).xpath("//article")
    assert warned.findtext("h3") == f"Row {MARKUP}" and "no goal" in warned.text_content() and warned.xpath(".//img")
    assert "nothing to parse" in failed.text_content()


@pytest.mark.parametrize(
    ("statement", "name"),
    [("Equal(Add(x,LengthOfLine(AB)),4)", "LengthOfLine"), ("Value(x)", "Value"), ("Shape(AB)", "Shape")],
)
def test_a_statement_counts_under_its_most_telling_name(statement, name):
    assert predicate_of(statement) == name
