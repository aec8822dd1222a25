import json

import pytest

from fgeo_parser import InputError, Problem


def test_a_problem_survives_saving_with_its_other_keys(tmp_path):
    problem = Problem(["Shape(AB)"], [], ["Equal(α,1)"], "Value(α)", ["doubt"], {"points": {}}, {"source": "课本"})
    problem.save(tmp_path / "new" / "problem.json")
    assert Problem.load(tmp_path / "new" / "problem.json") == problem


def test_a_file_from_windows_loads(tmp_path):
    path = tmp_path / "problem.json"
    path.write_bytes(b'\xef\xbb\xbf{\r\n"text_cdl": [" Equal(x,1) ", ""], "image_cdl": null, "goal_cdl": ""}\r\n')
    assert Problem.load(path) == Problem(text_cdl=["Equal(x,1)"])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "not valid JSON"),
        (b'{"a": "\xff"}', "not UTF-8"),
        (b"[" * 100_000, "nested too deeply"),
        (b"[]", "is a JSON object"),
        (b'{"name": 1}', "not a problem"),
        (b'{"text_cdl": "Equal(x,1)"}', "list of strings"),
        (b'{"goal_cdl": ["Value(x)"]}', "one string"),
        (b'{"goal_cdl": null, "format_version": 2}', "format 2"),
        (json.dumps({"text_cdl": ["x"] * 2001}).encode(), "limit of 2000"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named(tmp_path, content, message):
    path = tmp_path / "bad.json"
    path.write_bytes(content)
    with pytest.raises(InputError, match=rf"bad\.json.*{message}"):
        Problem.load(path)


UNTIDY = Problem(
    construction_cdl=["Shape(AB,BC,CA)", "Square(ABCD)"],
    text_cdl=["Equal(LengthOfLine(AB), 2x)", "Equal(x,print(1))"],
    extra={"problem_answer": "print(1)"},
)


def test_formalgeo_gets_only_what_our_parser_printed():
    data = UNTIDY.to_formalgeo()
    assert (data["construction_cdl"], data["text_cdl"]) == (["Shape(AB,BC,CA)"], ["Equal(LengthOfLine(AB),2*x)"])
    assert data["problem_answer"] == "0"
    assert len(data["warnings"]) == 2 and UNTIDY.warnings == []


def test_an_answer_may_use_inverse_functions():
    answer = "180*acos(4/5)/pi"
    assert Problem(extra={"problem_answer": answer}).to_formalgeo()["problem_answer"] == answer


@pytest.mark.parametrize("problem", [UNTIDY, Problem()])
def test_formalgeo_loads_a_problem_with_no_goal(problem, load_in_formalgeo):
    assert load_in_formalgeo(problem.to_formalgeo()) == []
