"""Write GDF86K, Geo-TinyLLaVA's training set, from the Geometry3K pictures of the training split."""

import argparse
from pathlib import Path

from fgeo_parser.cli.common import positive_integer
from fgeo_parser.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="a new folder")
    parser.add_argument("--data", metavar="DIR", help="the dataset's folder (default: $FORMALGEO7K)")
    parser.add_argument("--copies", type=positive_integer, default=64, help="of each picture (default: %(default)s)")
    parser.add_argument(
        "--hash-distance",
        type=int,
        default=4,
        metavar="BITS",
        help="pictures whose average hashes differ by no more are near-duplicates (default: %(default)s)",
    )
    parser.add_argument("--seed", type=int, default=0, help="default: %(default)s")


def run(args: argparse.Namespace) -> int:
    from fgeo_parser.datasets.dataset import Dataset
    from fgeo_parser.datasets.gdf86k import write_gdf86k

    if args.hash_distance < 0:
        raise InputError(f"--hash-distance must be 0 or more, not {args.hash_distance}.")
    manifest = write_gdf86k(Dataset(args.data), args.out, args.copies, args.hash_distance, args.seed)
    print(
        f"{args.out}: {len(manifest['ids'])} pictures, without {manifest['near_duplicates']} near-duplicates, "
        f"and {manifest['pairs_of_each_kind']} pairs of each kind"
    )
    return 0
