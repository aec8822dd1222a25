import pytest

from fgeo_parser import InputError
from fgeo_parser.files import read_jsonl, read_text, write_jsonl


def test_rows_survive_line_separators_inside_strings(tmp_path):
    rows = [{"text": "a\u2028b\x85c\n"}, {"text": "∠"}]
    write_jsonl(tmp_path / "rows.jsonl", rows)
    assert list(read_jsonl(tmp_path / "rows.jsonl")) == list(enumerate(rows, 1))


def test_a_file_over_the_limit_is_refused(tmp_path):
    (tmp_path / "large").write_text("x" * 11)
    with pytest.raises(InputError, match="larger than the limit"):
        read_text(tmp_path / "large", max_bytes=10)


@pytest.mark.parametrize("content", ['[{"id": 1}]', '[\n{"id": 1}\n]', '{\n"id": 1\n}'])
def test_plain_json_is_not_taken_for_json_lines(tmp_path, content):
    (tmp_path / "rows.jsonl").write_text(content)
    with pytest.raises(InputError, match="one object on one line"):
        list(read_jsonl(tmp_path / "rows.jsonl"))
