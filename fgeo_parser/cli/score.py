"""Score a file of predictions against a dataset's split, or mark its answers against a file of answers."""

import argparse
import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from fgeo_parser.cli.common import refuse_overwriting
from fgeo_parser.datasets.dataset import Dataset
from fgeo_parser.errors import InputError
from fgeo_parser.evaluation.predictions import read_predictions
from fgeo_parser.files import write_jsonl

if TYPE_CHECKING:
    from fgeo_parser.metrics import Report
    from fgeo_parser.metrics.intergps import FormsReport
    from fgeo_parser.metrics.marking import Marks


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("predictions", type=Path, metavar="PRED.jsonl", help="rows with an id, and CDL or an answer")
    parser.add_argument("--data", metavar="DIR", help="the dataset's folder (default: $FORMALGEO7K)")
    against = parser.add_mutually_exclusive_group(required=True)
    against.add_argument("--split", metavar="NAME", help="such as val or test")
    against.add_argument("--answers", type=Path, metavar="GOLD.jsonl", help="rows with an id and the right answer")
    parser.add_argument("--json", action="store_true", help="print the whole report as JSON")
    parser.add_argument(
        "--differences", type=Path, metavar="OUT.jsonl", help="write each problem's missing and extra statements"
    )
    parser.add_argument("--authors-scorer", action="store_true", help="also score as the paper's authors did")
    parser.add_argument("--html", type=Path, metavar="OUT.html", help="write a report that shows the failures")
    parser.add_argument(
        "--format", choices=("cdl", "intergps"), default="cdl", help="intergps: score Geometry3K's logic forms"
    )
    parser.add_argument(
        "--gold", choices=("refined", "original"), help="Geometry3K's labels, for --format intergps (default: refined)"
    )


def run(args: argparse.Namespace) -> int:
    for target in filter(None, (args.differences, args.html)):
        for source in filter(None, (args.predictions, args.answers)):
            refuse_overwriting(source, target)
    report: Report | FormsReport | Marks
    if args.answers:
        report = _mark_answers(args)
    else:
        report = _score_forms(args) if args.format == "intergps" else _score_cdl(args)
    if args.differences:
        write_jsonl(args.differences, report.difference_rows())
    print(json.dumps(report.to_dict(), indent=2) if args.json else report)
    return 0


def _mark_answers(args: argparse.Namespace) -> "Marks":
    from fgeo_parser.metrics.marking import mark_rows, read_gold, read_rows

    if args.data or args.gold or args.format != "cdl":
        raise InputError("--answers holds all that is needed, so it does not go with --data, --gold or --format.")
    rows, gold = read_rows(args.predictions), read_gold(args.answers)
    if outside := len(rows.keys() - gold.keys()):
        print(f"warning: {outside} rows are not in {args.answers}, and were ignored.", file=sys.stderr)
    marks = mark_rows(rows, gold)
    if args.html:
        from fgeo_parser.report.marks import write_marks

        write_marks(args.html, marks)
    return marks


def _score_cdl(args: argparse.Namespace) -> "Report":
    from fgeo_parser.metrics import evaluate

    if args.gold:
        raise InputError("--gold chooses among Geometry3K's labels, so it needs --format intergps.")
    predictions = read_predictions(args.predictions)
    dataset = Dataset(args.data)
    records = dataset.records(args.split)
    gold = {record.id: record.problem for record in records}
    if outside := len(predictions.keys() - gold.keys()):
        print(f"warning: {outside} predictions are not in '{args.split}', and were ignored.", file=sys.stderr)
    report = evaluate(predictions, gold, authors=args.authors_scorer)
    report.setting = dataset.describe(args.split)
    if args.html:
        from fgeo_parser.report.evaluation import write_evaluation

        write_evaluation(args.html, report, predictions, records)
    return report


def _score_forms(args: argparse.Namespace) -> "FormsReport":
    from fgeo_parser.evaluation.logic_forms import score_forms

    if args.html:
        raise InputError("--html shows CDL, so it does not go with --format intergps.")
    return score_forms(args.predictions, args.data, args.split, args.gold or "refined")
