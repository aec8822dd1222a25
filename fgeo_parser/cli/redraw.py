"""Write a copy of a dataset whose pictures are drawn afresh from its CDL, with .ggb files."""

import argparse
from pathlib import Path

from fgeo_parser.cli.draw import STYLE_NAMES
from fgeo_parser.datasets.dataset import Dataset


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--data", metavar="DIR", help="the dataset to redraw (default: $FORMALGEO7K)")
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="a new folder, or one to go on with")
    parser.add_argument("--split", action="append", metavar="NAME", help="may be repeated (default: every split)")
    parser.add_argument("--style", choices=STYLE_NAMES, default="geogebra", help="default: %(default)s")
    repair = "also keep figures whose faces differ from the gold's, and give those problems the figure's construction"
    parser.add_argument("--repair", action="store_true", help=repair)


def run(args: argparse.Namespace) -> int:
    from fgeo_parser.datasets.redrawn import redrawn_dataset

    source = Dataset(args.data)
    summary = redrawn_dataset(source, args.out, args.split or source.splits, args.style, args.repair)
    for split, share in summary["redrawn_share"].items():
        exact, to_scale = summary["exact_share"][split], summary["to_scale_share"][split]
        print(f"{split}: {share}% redrawn; {exact}% with the gold construction; {to_scale}% true to every fact")
        for cause, count in summary["left_out"][split].items():
            print(f"  {count:4} left out: {cause}")
    return 0
