"""A cold `demo`, its peak memory, and a warm parse, beside an earlier commit, in CPU time on one thread.

    python tools/benchmark_start.py [--commit 150dece] [--runs 5] [--problems 100]

The commit is unpacked from the repository's history and runs in this environment, so it needs the full install.
The warm parse is of FormalGeo7K's `val` pictures with their English texts.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from fgeo_parser.datasets.dataset import Dataset, evenly_spaced

ROOT = Path(__file__).resolve().parents[1]
WARM_PARSE = """
import contextlib, json, sys, time
import fgeo_parser

def parse_all(problems):
    start = time.process_time()
    for picture, text in problems:
        with contextlib.suppress(fgeo_parser.InputError):
            fgeo_parser.parse(picture, text)
    return (time.process_time() - start) / len(problems)

warm_up, timed = json.load(sys.stdin)
parse_all(warm_up)
print(parse_all(timed))
"""


def environment(tree: Path) -> dict[str, str]:
    """One thread, and byte code is cached, as it is after an install."""
    inherited = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}
    return inherited | {"PYTHONPATH": str(tree), "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


def cold_demo(tree: Path) -> tuple[float, float]:
    """CPU seconds, and peak memory in MB."""
    command = [sys.executable, "-m", "fgeo_parser", "demo"]
    process = subprocess.Popen(command, cwd=tree, env=environment(tree), stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"The demo failed in {tree}.")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def warm_parse(tree: Path, problems: str) -> float:
    """CPU milliseconds a problem."""
    command = [sys.executable, "-c", WARM_PARSE]
    return 1000 * float(subprocess.check_output(command, cwd=tree, env=environment(tree), input=problems, text=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--commit", default="150dece", help="the peer (default: release 0.2.0)")
    parser.add_argument("--runs", type=int, default=5, help="of the demo; the median is shown")
    parser.add_argument("--problems", type=int, default=100, help="of val, evenly spaced")
    arguments = parser.parse_args()
    dataset = Dataset()
    samples = evenly_spaced(dataset.records("train"), 10), evenly_spaced(dataset.records("val"), arguments.problems)
    problems = json.dumps([[(str(r.diagram.resolve()), r.texts["templated", "en"]) for r in each] for each in samples])

    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", arguments.commit], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        trees = Path(folder), ROOT
        # The two take turns, so that they meet the same load. The first round writes byte code, and is not counted.
        rounds = [[cold_demo(tree) for tree in trees] for _ in range(1 + arguments.runs)][1:]
        seconds, memory = ([median(each[side][part] for each in rounds) for side in (0, 1)] for part in (0, 1))
        parses = [warm_parse(tree, problems) for tree in trees]

    print(f"| Measure | {arguments.commit} | Now | Ratio |\n|---|---|---|---|")
    rows = {
        "`demo` from cold, CPU s": (seconds, 2),
        "Its peak memory, MB": (memory, 0),
        "A picture and its text, once loaded, CPU ms": (parses, 0),
    }
    for name, ((before, now), digits) in rows.items():
        print(f"| {name} | {before:.{digits}f} | {now:.{digits}f} | {before / now:.1f}× |")


if __name__ == "__main__":
    main()
