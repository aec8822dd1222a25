"""Parse many problems, and solve them if asked. Run the same command again to go on after a kill."""

import argparse
import hashlib
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

from fgeo_parser import __version__
from fgeo_parser.batch.entries import FOLDER_SUFFIXES, Entry, passed_over, read_entries
from fgeo_parser.batch.tally import Tally, answer_key
from fgeo_parser.batch.work import Work
from fgeo_parser.cdl.wording import LANGUAGES
from fgeo_parser.cli.common import add_model_options, add_result_options, positive_integer, refuse_overwriting
from fgeo_parser.errors import InputError
from fgeo_parser.files import read_jsonl, write_json, writing


def add_arguments(parser: argparse.ArgumentParser) -> None:
    kinds = "a JSONL, CSV or xlsx list of problems; a folder with q1.png, q1.txt and so on; or one PDF or picture"
    parser.add_argument("input", type=Path, metavar="INPUT", help=kinds)
    rows = "one row for each input row; with --format intergps, X.json is the Inter-GPS solver's diagram file"
    parser.add_argument("--out", type=Path, required=True, metavar="OUT.jsonl", help=rows)
    add_result_options(parser)
    parser.add_argument("--explain", action="store_true", help="solve, and add the worded solution to each row")
    parser.add_argument("--lang", type=str.lower, choices=LANGUAGES, default="en", help="the language of --explain")
    parser.add_argument(
        "--html", type=Path, metavar="OUT.html", help="write a report with the answers and each failure"
    )
    parser.add_argument("--jobs", type=positive_integer, default=1, metavar="N", help="processes to use (default: 1)")
    shares = "do every Nth row only; I runs from 0 to N-1, or from 1 to N"
    parser.add_argument("--shard", type=_shard, default=(0, 1), metavar="I/N", help=shares)
    add_model_options(parser)


def run(args: argparse.Namespace) -> int:
    from tqdm import tqdm

    from fgeo_parser.batch.journal import journal_for, unfinished
    from fgeo_parser.batch.workers import in_order

    timeout, language = args.timeout if args.solve or args.explain else None, args.lang if args.explain else None
    work = Work(args.diagram_model, args.text_model, args.format == "intergps", timeout, language)
    for name in passed_over(args.input) if args.input.is_dir() else ():
        print(f"warning: passed over {name!r}, which is no picture, PDF, .ggb or .txt file.", file=sys.stderr)
    entries = _source(args.input, *args.shard)
    total, fingerprint = _survey(entries(), work)
    _check_outputs(args)
    publish = _write_diagram_file if work.logic_forms and args.out.suffix.lower() == ".json" else Path.replace
    tally = Tally()
    with journal_for(args.out, fingerprint, publish) as journal:
        for row in journal.rows():
            tally.add(row)
        if done := tally.outcomes.total():
            print(f"Going on after the {done} rows of an earlier run.", file=sys.stderr)
        elif others := [path for path in unfinished(args.out) if fingerprint not in path.name]:
            print(f"warning: {others[0]} is of another input or other options, so it is not used.", file=sys.stderr)
        remaining = islice(entries(), done, None)
        batches = iter(lambda: list(islice(remaining, work.batch_size)), [])
        jobs = min(args.jobs, -((done - total) // work.batch_size))
        # A log file gets a line of progress a minute, after the first.
        pace = {} if sys.stderr.isatty() else {"mininterval": 60, "maxinterval": 60, "delay": 60}
        with tqdm(total=total, initial=done, unit="row", **pace) as progress:
            for rows in in_order(work, batches, jobs):
                journal.append(rows)
                progress.update(len(rows))
                for row in rows:
                    tally.add(row)
        if args.html:
            key = answer_key(journal.rows())
            pairs = zip(entries(), journal.rows(), strict=True)
            tally.write_report(args.html, f"{total} rows of {args.input}.", key, pairs)
    if repeated := tally.repeated_ids:
        print(f"warning: more than one row has each of these ids: {', '.join(repeated[:10])}", file=sys.stderr)
    print(tally.summary(args.out), file=sys.stderr)
    return 1 if 0 < total == tally.outcomes["error"] else 0


def _shard(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*(\d{1,9})\s*/\s*(\d{1,9})\s*", text)
    if not found or not int(found[1]) <= int(found[2]) > 0:
        raise argparse.ArgumentTypeError(f"expected I/N, such as 2/8, with I from 0 to N, got {text!r}")
    return int(found[1]) % int(found[2]), int(found[2])


def _source(path: Path, shard: int, shards: int) -> Callable[[], Iterator[Entry]]:
    """A file is streamed afresh each time. A pipe can be read only once, and a folder may change."""
    kept = None if path.is_file() else list(read_entries(path))
    if next(iter(read_entries(path) if kept is None else kept), None) is None:
        raise InputError(f"{path} has no {'pictures, .ggb or .txt files' if path.is_dir() else 'rows'}.")
    return lambda: islice(read_entries(path) if kept is None else kept, shard, None, shards)


def _survey(entries: Iterable[Entry], work: Work) -> tuple[int, str]:
    """How many rows there are, and a fingerprint of everything that a resumed run must share with the first."""
    digest, count = hashlib.sha256(ascii((__version__, work)).encode()), 0
    for entry in entries:
        digest.update(ascii(replace(entry, folder=Path())).encode())
        count += 1
    return count, digest.hexdigest()[:10]


def _check_outputs(args: argparse.Namespace) -> None:
    if args.html and args.html.resolve() == args.out.resolve():
        raise InputError("--html and --out must be different files.")
    for target in filter(None, (args.out, args.html)):
        refuse_overwriting(args.input, target)
        if target.suffix.lower() in FOLDER_SUFFIXES and args.input.resolve() in target.resolve().parents:
            raise InputError(f"{target} would be part of the input. Write to another file.")
        with writing(target):
            if not os.access(target.parent, os.W_OK):
                raise InputError(f"Cannot write {target}: Permission denied.")


def _write_diagram_file(journal: Path, out: Path) -> None:
    from fgeo_parser.intergps import Diagram

    rows = (row for _, row in read_jsonl(journal) if "error" not in row)
    write_json(out, {str(row["id"]): Diagram.from_dict(row).to_dict() for row in rows})
