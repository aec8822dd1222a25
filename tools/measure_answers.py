"""Parse and solve a file of problems, or a split of FormalGeo7K, and mark the answers.

python tools/measure_answers.py data/school/traps.jsonl --show 10
python tools/measure_answers.py val --wording printed --language zh --limit 100
"""

import argparse
import hashlib
import json
import re
import time
import traceback
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np

from fgeo_parser import Solution, solve
from fgeo_parser.batch.rows import result_row
from fgeo_parser.cdl.problem import CDL_KEYS
from fgeo_parser.datasets.dataset import Dataset
from fgeo_parser.errors import InputError
from fgeo_parser.files import atomic_path, read_jsonl, write_jsonl
from fgeo_parser.metrics.marking import Mark, mark_rows, outcome, read_gold
from fgeo_parser.parsing.loading import SHIPPED
from fgeo_parser.parsing.pipeline import Pipeline, Request

Row = dict[str, Any]


class CachedDetector:
    """A detector whose outputs are kept on disk, under a hash of its weights and its inputs."""

    def __init__(self, detector: Any, weights: Path, folder: Path) -> None:
        self._detector = detector
        content = b"".join(path.read_bytes() for path in sorted(weights.iterdir()) if path.suffix != ".md")
        self._folder = folder / hashlib.sha1(content).hexdigest()[:12]
        self._folder.mkdir(parents=True, exist_ok=True)

    def __getattr__(self, name: str) -> Any:
        method = getattr(self._detector, name)
        return partial(self._cached, method) if name in ("survey", "inspect") else method

    def _cached(self, method: Callable[..., list[np.ndarray]], *inputs: np.ndarray | None) -> list[np.ndarray]:
        digest = hashlib.sha1(method.__name__.encode())
        for array in inputs:
            digest.update(b"" if array is None else str(array.shape).encode() + array.tobytes())
        path = self._folder / f"{digest.hexdigest()}.npz"
        if not path.exists():
            with atomic_path(path) as temporary, temporary.open("wb") as file:
                np.savez(file, *(array.astype(np.float16) for array in method(*inputs)))
        with np.load(path) as arrays:
            return [array.astype(np.float32) for array in arrays.values()]


@cache
def pipeline(diagram_model: Path | None, text_model: Path | None, folder: Path | None) -> Pipeline:
    made = Pipeline(diagram_model, text_model)
    if folder:
        parser: Any = made.diagram_parser
        parser.model = CachedDetector(parser.model, diagram_model or SHIPPED / "diagram", folder)
    return made


def attempt(args: argparse.Namespace, gold: Row) -> Row:
    """The row that `batch --solve` writes. A crash keeps its traceback."""
    started = time.process_time()
    try:
        request = Request(gold.get("diagram"), gold.get("text"), gold.get("cdl") or {})
        problem = pipeline(args.diagram_model, args.text_model, args.cache).parse(request)
        solution = solve(problem, args.timeout)
        row = result_row(gold["id"], problem) | solution.to_row() | {"evidence": evidence(solution, gold)}
    except InputError as error:
        row = result_row(gold["id"], error)
    except Exception:
        row = {"id": gold["id"], "error": "crash", "traceback": traceback.format_exc(-4)}
    return row | {"cpu_seconds": time.process_time() - started}


def evidence(solution: Solution, gold: Row) -> Row | None:
    """For fit_confidence.py: the last answer's features, and whether it is right, however unsure it was."""
    verdict = solution._verdicts[-1]
    if verdict.evidence is None or len(solution.answers) > 1:
        return None
    [number] = verdict.numbers
    row = {"status": "solved", "answer": number.text, "value": number.value, "choice": verdict.answer.choice}
    return {"features": verdict.evidence, "is_right": outcome(row, gold) == "right"}


def dataset_rows(args: argparse.Namespace) -> list[Row]:
    """As printed, a problem has the answer of its first annotation, which kept its decimals."""
    dataset, rows = Dataset(args.data), []
    printed = {}
    if args.wording == "printed":
        printed = {row["problem_id"]: row["answer"] for _, row in read_jsonl(dataset.folder / "printed.jsonl")}
    for record in dataset.records(args.source):
        problem = record.problem
        if not (text := record.texts.get((args.wording, args.language or "en"))):
            continue
        answer = printed.get(record.id, problem.extra["problem_answer"])
        source = str(problem.extra.get("source")).split("-")[0]
        row = {"id": record.id, "set": source, "text": text, "diagram": record.diagram}
        row["answer"] = answer if str(problem.goal_cdl).startswith("Value") else "proved"
        if args.gold_construction:
            row["cdl"] = {key: getattr(problem, key) for key in ("construction_cdl", "image_cdl")}
        rows.append(row)
    return rows


def chosen_rows(args: argparse.Namespace) -> list[Row]:
    rows = list(read_gold(Path(args.source)).values()) if args.source.endswith(".jsonl") else dataset_rows(args)
    if args.sets:
        rows = [row for row in rows if row["set"] in args.sets]
    if args.ids:
        rows = [row for row in rows if str(row["id"]) in args.ids]
    if args.pictures:
        rows = [row for row in rows if bool(row.get("diagram")) == (args.pictures == "with")]
    if args.language and args.source.endswith(".jsonl"):
        rows = [row for row in rows if bool(re.search("[一-鿿]", row.get("text", ""))) == (args.language == "zh")]
    count = min(args.limit or len(rows), len(rows))
    return [rows[place * len(rows) // count] for place in range(count)]


def notes_of(row: Row) -> list[Row]:
    return row.get("notes") or row.get("draft", {}).get("notes") or []


def show(mark: Mark) -> None:
    gold, row = mark.gold, mark.row
    print(f"\n{mark.outcome.upper()} {gold['id']}: {mark.given}, not {mark.expected}  {gold.get('diagram') or ''}")
    print("  ", json.dumps(gold.get("text") or row.get("text"), ensure_ascii=False))
    for key in CDL_KEYS[1:]:
        if row.get(key):
            print(f"   {key}:", row[key] if key == "goal_cdl" else " ".join(row[key]))
    remarks = [f"{note['code']}: {note['message']}" for note in notes_of(row) if note["severity"] != "info"]
    for remark in filter(None, [*(remarks if notes_of(row) else row.get("warnings", ())), row.get("reason")]):
        print("   -", remark[:200])
    print(row.get("traceback", ""), end="")


def arguments(description: str | None = __doc__) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("source", help="a .jsonl file of problems with answers, or a split of the dataset")
    parser.add_argument("--data", help="the dataset's folder (default: $FORMALGEO7K)")
    parser.add_argument("--wording", choices=("printed", "templated"), default="printed", help="of the dataset")
    parser.add_argument("--gold-construction", action="store_true", help="the dataset's CDL in place of its picture")
    parser.add_argument("--sets", nargs="+", metavar="NAME", help="such as geolaux, or GeoQA")
    parser.add_argument("--ids", nargs="+", metavar="ID")
    parser.add_argument("--language", choices=("en", "zh"))
    parser.add_argument("--pictures", choices=("with", "without"))
    parser.add_argument("--limit", type=int, metavar="N", help="so many problems, evenly spaced")
    parser.add_argument("--timeout", type=float, default=10.0, metavar="S")
    parser.add_argument("--jobs", type=int, default=1, metavar="N")
    parser.add_argument("--diagram-model", type=Path, metavar="DIR")
    parser.add_argument("--text-model", type=Path, metavar="DIR")
    parser.add_argument("--cache", type=Path, metavar="DIR", help="keep the detector's outputs here, at half precision")
    parser.add_argument("--show", type=int, default=0, metavar="N", help="print so many failures, wrong ones first")
    parser.add_argument("--out", type=Path, metavar="OUT.jsonl", help="write the rows")
    return parser.parse_args()


def main() -> None:
    args = arguments()
    if not (gold := chosen_rows(args)):
        raise SystemExit("No problem passes these filters.")
    if args.jobs > 1:
        with ProcessPoolExecutor(args.jobs) as pool:
            rows = list(pool.map(partial(attempt, args), gold))
    else:
        rows = [attempt(args, row) for row in gold]
    if args.out:
        write_jsonl(args.out, rows)
    marks = mark_rows({str(row["id"]): row for row in rows}, {str(row["id"]): row for row in gold})
    for mark in marks.failures[: args.show]:
        show(mark)
    codes = ({n["code"] for n in notes_of(mark.row) if n["severity"] != "info"} for mark in marks.failures)
    print(f"\n{marks}")
    print("statuses of failures:", dict(Counter(mark.row.get("status", "error") for mark in marks.failures)))
    print("doubts and errors of failures:", dict(Counter(code for each in codes for code in each).most_common()))
    print("crashes:", [row["id"] for row in rows if "traceback" in row])
    print(f"CPU seconds: {sum(row['cpu_seconds'] for row in rows):.0f}")


if __name__ == "__main__":
    main()
