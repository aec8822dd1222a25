"""CPU time and peak memory of `fgeo-parser batch` as the input grows, beside a bare loop over the same rows.

    python tools/benchmark_batch.py [--rows 1000 10000] [--kind cdl|ggb|picture]

The rows are the three examples in turn, each time with another number in it. The bare loop writes nothing.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from fgeo_parser import Problem
from fgeo_parser.files import write_jsonl
from fgeo_parser.paths import EXAMPLES_DIR

BARE_LOOP = """
import json, pathlib, sys
from fgeo_parser.parsing.pipeline import Pipeline
from fgeo_parser.batch.rows import request_from_row
pipeline = Pipeline()
for line in open(sys.argv[1], encoding="utf-8"):
    pipeline.parse(request_from_row(json.loads(line), pathlib.Path()))
"""


def rows(kind: str, count: int):
    paths = sorted(EXAMPLES_DIR.glob("*.json"))
    problems = [Problem.load(path) for path in paths]
    for number in range(count):
        path, problem = paths[number % len(paths)], problems[number % len(paths)]
        stated = {"text_cdl": [*problem.text_cdl, f"Equal(z,{number})"], "goal_cdl": problem.goal_cdl}
        kinds = {
            "cdl": {"construction_cdl": problem.construction_cdl, "image_cdl": problem.image_cdl, **stated},
            "ggb": {"diagram": str(path.with_suffix(".ggb")), **stated},
            "picture": {
                "diagram": str(path.with_suffix(".png")),
                "text": f"{number}. {problem.extra['problem_text_en']}",
            },
        }
        yield {"id": number, **kinds[kind]}


def measured(*arguments: object) -> tuple[float, float]:
    """A fresh process's CPU seconds and peak megabytes."""
    process = subprocess.Popen([sys.executable, *map(str, arguments)])
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("error: The command failed.")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rows", type=int, nargs="+", default=[1000, 10000])
    parser.add_argument("--kind", choices=("cdl", "ggb", "picture"), default="cdl")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "in.jsonl")
        for count in args.rows:
            write_jsonl(source, rows(args.kind, count))
            seconds, megabytes = measured("-m", "fgeo_parser", "batch", source, "--out", Path(folder, "out.jsonl"))
            bare = f"; bare loop {measured('-c', BARE_LOOP, source)[0]:.1f} s" if count == args.rows[0] else ""
            print(f"{count} {args.kind} rows: {seconds:.1f} s, {megabytes:.0f} MB{bare}", flush=True)


if __name__ == "__main__":
    main()
