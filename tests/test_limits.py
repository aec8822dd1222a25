"""Past each limit of docs/limits.md, the command refuses in one line, in a process that may use 4 GB."""

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from PIL import Image

TABLE = (Path(__file__).parents[1] / "docs" / "limits.md").read_text(encoding="utf-8")
RUNNER = """
import contextlib, io, json, resource, sys, time
resource.setrlimit(resource.RLIMIT_AS, (4 * 10**9,) * 2)
from fgeo_parser.cli import main
results = {}
for name, arguments in json.load(sys.stdin).items():
    start = time.process_time()
    with contextlib.redirect_stdout(said := io.StringIO()), contextlib.redirect_stderr(said):
        results[name] = main(arguments), said.getvalue(), round(time.process_time() - start, 2)
print(json.dumps(results))
"""


def picture(path, side):
    Image.new("1", (side, side)).save(path := path.with_suffix(".png"), compress_level=1)
    return ["parse", path]


def geogebra(path, content, padding=0):
    with zipfile.ZipFile(path := path.with_suffix(".ggb"), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("geogebra.xml", f"<geogebra><construction>{content}</construction></geogebra>")
    os.truncate(path, path.stat().st_size + padding)
    return ["parse", path]


def workbook(path, size):
    with zipfile.ZipFile(book := path.with_suffix(".xlsx"), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", b" " * size)
    return ["batch", book, "--out", path]


def points(count):
    shown = '<show object="true" label="true"/>'
    return "".join(
        f'<element type="point" label="P_{n}">{shown}<coords x="{n}" y="{n * n}" z="1"/></element>'
        for n in range(count)
    )


def written(path, content):
    path.write_text(content)
    return path


def problem(path, *facts):
    data = {"construction_cdl": ["Shape(AB,BC,CA)"], "text_cdl": facts, "goal_cdl": "Value(LengthOfLine(AB))"}
    return ["solve", "--cdl", written(path, json.dumps(data))]


def length(path, value):
    return problem(path, f"Equal(LengthOfLine(AB),{value})")


# The limit as both the message and the table state it, and a command that passes it.
CASES = {
    "pixels": ("64,000,000", lambda path: picture(path, 8001)),
    "endless picture": ("200 MB", lambda path: ["parse", "/dev/zero"]),
    "drawing": ("10 MB", lambda path: ["parse", written(path, "<svg>" + " " * 10**7)]),
    "text": ("5,000", lambda path: ["parse", "--text", "AB = 5. " * 100_000]),
    "archive": ("64 MiB", lambda path: geogebra(path, "", padding=5 * 2**30)),
    "unpacked": ("8 MiB", lambda path: geogebra(path, " " * 9 * 2**20)),
    "objects": ("5000", lambda path: geogebra(path, points(5001))),
    "points": ("26", lambda path: geogebra(path, points(900))),
    "endless file": ("16 MiB", lambda path: ["check", "/dev/zero"]),
    "endless row": ("16 MiB", lambda path: ["batch", "/dev/zero", "--out", path]),
    "table": ("16 MiB", lambda path: ["batch", written(path.with_suffix(".csv"), "a" * 2**25), "--out", path]),
    "workbook": ("128 MiB", lambda path: workbook(path, 2**27 + 1)),
    "json nesting": ("nested too deeply", lambda path: ["check", written(path, "[" * 100_000)]),
    "statements": ("2000", lambda path: problem(path, *["Equal(x,1)"] * 2001)),
    "characters": ("600", lambda path: length(path, "9" * 100_000)),
    "nesting": ("20", lambda path: length(path, "(" * 21 + "1" + ")" * 21)),
    "operations": ("60", lambda path: length(path, "1+" * 61 + "1")),
    "power": ("50", lambda path: length(path, "9**9**9**9")),
}


@pytest.fixture(scope="module")
def refusals(tmp_path_factory):
    folder = tmp_path_factory.mktemp("limits")
    commands = {name: list(map(str, command(folder / name))) for name, (_, command) in CASES.items()}
    result = subprocess.run([sys.executable, "-c", RUNNER], input=json.dumps(commands), text=True, capture_output=True)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


@pytest.mark.skipif(sys.platform != "linux", reason="caps memory as Linux does")
@pytest.mark.parametrize("name", CASES)
def test_input_past_a_limit_is_refused_in_one_line(refusals, name):
    status, said, seconds = refusals[name]
    print(f"{seconds} CPU seconds: {said}")  # shown by `pytest -rP`
    assert status == 1 and said.startswith("error: ") and said.count("\n") == 1
    assert CASES[name][0] in said and CASES[name][0] in TABLE
