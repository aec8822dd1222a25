"""Add the printed texts and the pixel labels to a download of FormalGeo7K, from their public sources."""

import argparse
import sys
from pathlib import Path

from fgeo_parser.errors import InputError
from fgeo_parser.files import write_json, write_jsonl


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--data", metavar="DIR", help="the dataset's folder (default: $FORMALGEO7K)")
    parser.add_argument("--first-annotation", type=Path, metavar="DIR", help="FGPS's data/problems, for printed texts")
    parser.add_argument("--geometry3k", type=Path, metavar="DIR", help="Geometry3K's labels (default: $GEOMETRY3K)")
    parser.add_argument("--out", type=Path, metavar="DIR", help="where to write (default: the dataset's folder)")


def run(args: argparse.Namespace) -> int:
    from tqdm import tqdm

    from fgeo_parser.datasets import pixel_labels
    from fgeo_parser.datasets.dataset import Dataset
    from fgeo_parser.datasets.geometry3k import find_labels, read_gold, with_gold
    from fgeo_parser.datasets.printed import printed_rows

    dataset = Dataset(args.data)
    out = args.out or dataset.folder
    if args.first_annotation:
        rows = list(printed_rows(args.first_annotation))
        write_jsonl(out / "printed.jsonl", rows)
        print(f"{out / 'printed.jsonl'}: {len(rows):,} problems")
    else:
        print("Skipped printed.jsonl, which needs --first-annotation.", file=sys.stderr)

    records = [dataset.record(key) for key in dataset.all_ids]
    entries = {}
    if ggbs := [(r, path) for r in records if (path := dataset.folder / "ggbs" / f"{r.id}.ggb").is_file()]:
        name = pixel_labels.GGB_FILE
        for record, path in tqdm(ggbs, unit="picture", disable=None):
            try:
                entries[record.id] = pixel_labels.ggb_entry(record, path)
            except InputError as error:
                print(f"warning: {error}", file=sys.stderr)
    else:
        name = pixel_labels.GEOMETRY3K_FILE
        try:
            gold = read_gold(args.geometry3k or find_labels(dataset.folder))
        except InputError as error:
            if args.geometry3k or not args.first_annotation:
                raise
            print(f"Skipped {name}. {error}", file=sys.stderr)
            return 0
        for record, labels in tqdm(list(with_gold(records, gold)), unit="picture", disable=None):
            entries[record.id] = pixel_labels.geometry3k_entry(record, labels)
    write_json(out / name, entries)
    print(f"{out / name}: {len(entries):,} pictures, of which {sum(e['fits'] for e in entries.values()):,} fit")
    return 0
