"""Parse many problems, from one JSONL file into another."""

import argparse
import os
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import Any

from fgeo_parser.cli.common import add_model_options, positive_integer, refuse_overwriting
from fgeo_parser.errors import InputError
from fgeo_parser.files import decode_json, read_lines, write_jsonl
from fgeo_parser.pipeline import Request, shared_pipeline
from fgeo_parser.rows import keyed, request_from_row, result_row, row_id, unread_keys

BATCH_SIZE = 16

Lines = list[tuple[int, str]]
Rows = list[dict[str, Any]]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("input", type=Path, metavar="IN.jsonl", help="rows with an id and a diagram, a text or CDL")
    parser.add_argument("--out", type=Path, required=True, metavar="OUT.jsonl", help="one row for each input row")
    parser.add_argument("--jobs", type=positive_integer, default=1, metavar="N", help="processes to use (default: 1)")
    add_model_options(parser)


def run(args: argparse.Namespace) -> int:
    from tqdm import tqdm

    lines = read_lines(args.input)
    if not lines:
        raise InputError(f"{args.input} has no rows.")
    refuse_overwriting(args.input, args.out)
    batches = [lines[start : start + BATCH_SIZE] for start in range(0, len(lines), BATCH_SIZE)]
    work = partial(_parse_lines, args.input.parent, args.diagram_model, args.text_model)
    errors: Counter[str] = Counter()

    def rows() -> Iterator[dict[str, Any]]:
        with tqdm(total=len(lines), unit="problem", disable=None) as progress:
            for batch in _in_order(work, batches, args.jobs):
                errors.update(row["error"] for row in batch if "error" in row)
                progress.update(len(batch))
                yield from batch

    write_jsonl(args.out, rows())
    summary = f"Parsed {len(lines) - errors.total()} of {len(lines)} rows into {args.out}."
    if errors:
        summary += f" The others have an 'error', such as: {errors.most_common(1)[0][0]}"
    print(summary, file=sys.stderr)
    return 1 if errors.total() == len(lines) else 0


def _in_order(work: Callable[[Lines], Rows], batches: list[Lines], jobs: int) -> Iterator[Rows]:
    """The batches are the same for any number of jobs, and so are the results."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    jobs = min(jobs, len(batches), cores)
    if jobs == 1:
        yield from map(work, batches)
        return
    pool = ProcessPoolExecutor(jobs, get_context("spawn"), initializer=_limit_threads, initargs=(cores // jobs,))
    try:
        yield from pool.map(work, batches)
    except BrokenExecutor as error:
        raise InputError("A worker process died, perhaps for lack of memory. Try fewer --jobs.") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _limit_threads(threads: int) -> None:
    """Runs before a worker imports torch, which would otherwise take every core in each worker."""
    os.environ.setdefault("OMP_NUM_THREADS", str(threads))


def _parse_lines(folder: Path, diagram_model: str | None, text_model: str | None, lines: Lines) -> Rows:
    rows: dict[int, dict[str, Any]] = {}
    accepted: dict[int, tuple[dict[str, Any], Request]] = {}
    for number, line in lines:
        identifier = None
        try:
            row = keyed(decode_json(line, "The row"))
            identifier = row_id(row)
            accepted[number] = row, request_from_row(row, folder)
        except InputError as error:
            rows[number] = result_row(identifier, InputError(f"Line {number}: {error}"))
    results = shared_pipeline(diagram_model, text_model).parse_batch([request for _, request in accepted.values()])
    for (number, (row, _)), result in zip(accepted.items(), results, strict=True):
        if not isinstance(result, Exception) and (unread := unread_keys(row)):
            result.warnings.append(f"These keys of the row were not read: {', '.join(unread)}.")
        rows[number] = result_row(row_id(row), result)
    return [rows[number] for number, _ in lines]
