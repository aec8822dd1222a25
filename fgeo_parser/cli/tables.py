"""Evaluate a sweep's runs in pairs, and write the paper's kind of table and a plot."""

import argparse
from pathlib import Path

from fgeo_parser.cli.common import positive_integer
from fgeo_parser.errors import needs_training_stack


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("sweep", type=Path, metavar="DIR", help="the folder that holds the training runs")
    parser.add_argument("--split", default="val", help="default: %(default)s")
    parser.add_argument("--data", metavar="DIR", help="the dataset's folder (default: the one that the runs used)")
    parser.add_argument("--problems", type=positive_integer, metavar="N", help="at most so many, evenly spaced")
    parser.add_argument("--beams", type=positive_integer, help="default: each run's validation.beams, if above 1")
    for kind, other in (("diagram", "text"), ("text", "diagram")):
        parser.add_argument(f"--{kind}-model", metavar="PATH", help=f"a partner for the {other} runs, or 'shipped'")
    parser.add_argument("--out", type=Path, metavar="DIR", help="default: tables_SPLIT in the sweep's folder")
    parser.add_argument("--wandb", choices=("offline", "online", "disabled"), help="default: as the runs logged")


def run(args: argparse.Namespace) -> int:
    with needs_training_stack("fgeo-parser tables"):
        from fgeo_parser.evaluation.pairs import pair_runs, partner, read_runs
        from fgeo_parser.evaluation.settings import Selection
        from fgeo_parser.evaluation.tables import make_table
        from fgeo_parser.files import read_json
        from fgeo_parser.training.dashboard import log_sweep

        runs = read_runs(args.sweep)
        partners = [partner(kind, model) for kind in ("diagram", "text") if (model := getattr(args, f"{kind}_model"))]
        out = args.out or args.sweep / f"tables_{args.split}"
        selection = Selection(args.data or runs[0].data, args.split, problems=args.problems)
        table = make_table(pair_runs(runs + partners), selection, args.beams, out)
        print(f"{table}\n\nThe table, its plot and each row's report are in {out}.")
        logged = read_json(f"{runs[0].model}/config.json")["wandb"]
        if (mode := args.wandb or logged["mode"]) != "disabled":
            log_sweep(out, table.columns, table.rows, table.caption, logged | {"mode": mode})
    return 0
