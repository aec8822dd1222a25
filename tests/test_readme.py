"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
from pathlib import Path

import pytest

from fgeo_parser.cli import main

ROOT = Path(__file__).parents[1]


def examples(language, page="README.md"):
    return re.findall(f"```{language}\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)


@pytest.fixture(autouse=True)
def in_a_clone(tmp_path, monkeypatch):
    (tmp_path / "data").symlink_to(ROOT / "data")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("example", examples("console"), ids=lambda example: example.split()[2])
def test_a_command_prints_what_the_readme_shows(example, capsys):
    command, shown = example.split("\n", 1)
    assert main(shlex.split(command)[2:]) == 0
    assert capsys.readouterr().out == shown


def test_the_python_examples_run(capsys):
    names = {}
    exec(examples("python")[0], names)
    assert "IsTangentOfCircle(PA,O)" in names["problem"].text_cdl
    assert names["problem"].goal_cdl == "Value(MeasureOfAngle(ACP))" and names["solution"].answer == "25"
    exec(examples("python", "docs/cli.md")[0], {})
    assert "Answer: AC = 15" in capsys.readouterr().out


def anchors(page):
    headings = re.findall("^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_links_between_pages_lead_somewhere():
    broken = []
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for name, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text(encoding="utf-8")):
            target = page.parent / name if name else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {name}#{anchor}")
    assert broken == []
