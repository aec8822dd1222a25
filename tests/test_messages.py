import re
import tomllib
from collections import Counter
from pathlib import Path

import pytest

from fgeo_parser.messages import table

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "fgeo_parser"


def test_no_code_has_two_entries():
    files = (tomllib.loads(path.read_text(encoding="utf-8")) for path in PACKAGE.glob("messages/*.toml"))
    assert [code for code, count in Counter(code for file in files for code in file).items() if count > 1] == []


def test_each_message_has_both_languages():
    for code, entry in table().items():
        assert entry.keys() - {"severity"} == {"en", "zh"}, code
        assert entry.get("severity", "info") in ("info", "doubt", "error"), code


@pytest.mark.parametrize("pattern", [r'Note\.of\(\s*"(\w+)"', r'\bmessage\(\s*"(\w+)"'])
def test_each_code_in_the_source_has_a_message(pattern):
    sources = (path.read_text(encoding="utf-8") for path in PACKAGE.rglob("*.py"))
    used = {code for source in sources for code in re.findall(pattern, source)}
    assert used and used <= table().keys()


def test_the_manual_lists_every_note():
    listed = re.findall(r"^\| `(\w+)` \|", (ROOT / "docs" / "notes.md").read_text(encoding="utf-8"), re.MULTILINE)
    assert set(listed) == {code for code, entry in table().items() if "severity" in entry}, "run tools/list_notes.py"
