import pytest
from PIL import Image

import fgeo_parser
from fgeo_parser import InputError, Problem
from fgeo_parser.cdl.problem import CDL_KEYS
from fgeo_parser.cdl.statements import is_formalgeo, parse_statement
from fgeo_parser.parsing.pipeline import Pipeline, Request

PICTURE = Image.new("RGB", (32, 32), "white")
TEXT = "AB = 5. Find AC."


def test_the_text_is_grounded_on_the_picture_and_both_are_merged(scripted_parsers):
    problem = fgeo_parser.parse(PICTURE, text=TEXT, diagram_model="any")
    assert [problem.statements(key) for key in CDL_KEYS] == [
        ["Shape(AB,BC,CA)"],
        ["Equal(LengthOfLine(BC),9)"],
        ["Equal(LengthOfLine(AB),5)"],
        ["Value(LengthOfLine(AC))"],
    ]
    assert [(each.origin, *each.cdl) for each in problem.draft.statements] == [
        ("model", "Equal(LengthOfLine(AB),5)"),
        ("picture", "Equal(LengthOfLine(BC),9)"),
    ]
    assert scripted_parsers[1].constructions == [["Shape(AB,BC,CA)"]]


def test_merging_removes_repeats_and_warns_of_misfits(scripted_parsers):
    scripted_parsers[1].read = lambda text: Problem(
        text_cdl=["Equal(LengthOfLine(AZ),1)", "Equal(LengthOfLine(ZA),1)"], warnings=["unsure"]
    )
    problem = fgeo_parser.parse(PICTURE, text=TEXT, diagram_model="any")
    assert problem.text_cdl == ["Equal(LengthOfLine(AZ),1)"]
    assert [note.code for note in problem.notes] == ["parser_remark", "cdl_fault", "cdl_no_goal"]
    for warning, cause in zip(problem.warnings, ["unsure", "no point Z", "no goal"], strict=True):
        assert cause in warning


def test_given_keys_are_taken_as_they_are(scripted_parsers):
    scripted_parsers[1].read = lambda text: Problem([], [], ["Equal(x,1)"], "Value(x)")
    given = {"construction_cdl": ["Shape(AB)", "Shape( BA )"], "image_cdl": [], "goal_cdl": "Value(y)"}
    problem = Pipeline().parse(Request("never opened.png", TEXT, given))
    assert {key: getattr(problem, key) for key in given} == given
    assert (problem.text_cdl, problem.alternatives) == (["Equal(x,1)"], [])
    assert scripted_parsers[0].batches == []


def test_statements_that_are_joined_by_commas_are_several():
    joined = {"image_cdl": ["Equal(LengthOfLine(PQ),8), Equal(x,Add(1,2));Rhombus(PQRS)"]}
    apart = ["Equal(LengthOfLine(PQ),8)", "Equal(x,Add(1,2))", "Rhombus(PQRS)"]
    assert Pipeline().parse(Request(given=joined)).image_cdl == Problem.from_dict(joined).image_cdl == apart


def test_a_batch_goes_through_each_model_once(scripted_parsers):
    requests = [Request(PICTURE, "AB = 1"), Request(text="AB = 2"), Request(), Request(PICTURE)]
    results = Pipeline("any").parse_batch(requests)
    assert [[len(inputs) for inputs in parser.batches] for parser in scripted_parsers] == [[2], [2]]
    assert [type(result) for result in results] == [Problem, Problem, InputError, Problem]
    assert results[1].text_cdl == ["Equal(LengthOfLine(AB),2)"]


def test_a_crash_loses_only_its_own_request(scripted_parsers):
    results = Pipeline().parse_batch([Request(text=text) for text in ("AB = 1", "Find AC.", "AB = 3")])
    assert [type(result) for result in results] == [Problem, StopIteration, Problem]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({}, "nothing to parse"),
        ({"text": " \n"}, "nothing to parse"),
        ({"text": b"AB = 5"}, "must be a string"),
        ({"diagram": 3}, "must be a path, bytes"),
        ({"diagram": "absent.png"}, "absent.png: no such file"),
        ({"diagram": PICTURE}, "is blank"),
    ],
)
def test_bad_input_names_its_cause(arguments, message):
    with pytest.raises(InputError, match=message):
        fgeo_parser.parse(**arguments)


def test_a_model_that_cannot_be_loaded_stops_the_batch(tmp_path):
    with pytest.raises(InputError, match="holds no model"):
        Pipeline(text_model=tmp_path).parse_batch([Request(text=TEXT)])


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_the_shipped_model_writes_what_formalgeo_loads(dataset, engine):
    records = [record for record in dataset.records("val")[::30] if len(record.problem.construction_cdl) <= 10]
    requests = [
        Request(text=record.texts["printed", "en"], given={"construction_cdl": record.problem.construction_cdl})
        for record in records
        if ("printed", "en") in record.texts
    ]
    problems = Pipeline().parse_batch(requests)
    assert sum(bool(problem.goal_cdl) for problem in problems) > len(problems) / 2
    for problem in problems:
        data = problem.to_formalgeo()
        assert data["text_cdl"] == [line for line in problem.text_cdl if is_formalgeo(parse_statement(line))]
        engine.load_problem(data)
