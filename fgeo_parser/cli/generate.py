"""Write a dataset of random problems, with pictures, texts, exact CDL and answers."""

import argparse
from pathlib import Path

from fgeo_parser.cli.common import positive_integer
from fgeo_parser.cli.draw import STYLE_NAMES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="a new folder, or one to go on with")
    parser.add_argument("--count", type=positive_integer, default=1000, help="problems (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=0, help="default: %(default)s")
    parser.add_argument("--style", choices=STYLE_NAMES, help="default: a random style for each picture")


def run(args: argparse.Namespace) -> int:
    from fgeo_parser.datasets.generated import generated_dataset

    dataset = generated_dataset(args.out, args.count, args.seed, args.style)
    sizes = ", ".join(f"{len(dataset.ids(split))} {split}" for split in ("train", "val", "test"))
    print(f"{dataset.folder}: {sizes}")
    return 0
