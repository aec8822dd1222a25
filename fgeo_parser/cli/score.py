"""Score a file of predictions against a dataset's split."""

import argparse
import json
import sys
from pathlib import Path

from fgeo_parser.cli.common import refuse_overwriting
from fgeo_parser.data.dataset import Dataset
from fgeo_parser.files import write_jsonl
from fgeo_parser.rows import read_predictions


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("predictions", type=Path, metavar="PRED.jsonl", help="rows with an id and CDL keys")
    parser.add_argument("--data", metavar="DIR", help="the dataset's folder (default: $FORMALGEO7K)")
    parser.add_argument("--split", required=True, metavar="NAME", help="such as val or test")
    parser.add_argument("--json", action="store_true", help="print the whole report as JSON")
    parser.add_argument(
        "--differences", type=Path, metavar="OUT.jsonl", help="write each problem's missing and extra statements"
    )


def run(args: argparse.Namespace) -> int:
    from fgeo_parser.metrics import evaluate

    predictions = read_predictions(args.predictions)
    if args.differences:
        refuse_overwriting(args.predictions, args.differences)
    dataset = Dataset(args.data)
    gold = {record.id: record.problem for record in dataset.records(args.split)}
    if outside := len(predictions.keys() - gold.keys()):
        print(f"warning: {outside} predictions are not in '{args.split}', and were ignored.", file=sys.stderr)
    report = evaluate(predictions, gold)
    report.setting = dataset.describe(args.split)
    if args.differences:
        write_jsonl(args.differences, report.difference_rows())
    print(json.dumps(report.to_dict(), indent=2) if args.json else report)
    return 0
