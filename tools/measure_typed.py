"""Score a text model on typed_problems.jsonl: 60 model-labelled problems, worded as teachers and students type them."""

import argparse
from pathlib import Path

from fgeo_parser.cdl import Problem
from fgeo_parser.files import read_jsonl
from fgeo_parser.metrics import LANGUAGE_PARTS, evaluate
from fgeo_parser.parsing.loading import load_text_parser


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--text-model", help="a run, checkpoint or weights folder (default: the shipped model)")
    arguments = parser.parse_args()
    rows = [row for _, row in read_jsonl(Path(__file__).with_name("typed_problems.jsonl"))]
    text_parser = load_text_parser(arguments.text_model)
    print("| Language | Problems | Construction | Match | Precision | Exact | Goal | Construction supplied |")
    print("|---|---|---|---|---|---|---|---|")
    for language in ("en", "zh"):
        chosen = [row for row in rows if any("\u4e00" <= c <= "\u9fff" for c in row["text"]) == (language == "zh")]
        gold = {row["id"]: Problem.from_dict(row) for row in chosen}
        for given in (True, False):
            diagrams = [Problem(row["construction_cdl"]) if given else None for row in chosen]
            read = dict(zip(gold, text_parser.parse([row["text"] for row in chosen], diagrams), strict=True))
            parts = evaluate(read, gold, parts=LANGUAGE_PARTS).parts
            scores = [parts["language"][key] for key in ("match", "precision", "exact")] + [parts["goal"]["match"]]
            supplied = "" if given else sum(bool(problem.construction_cdl) for problem in read.values())
            cells = [language, len(gold), "given" if given else "none", *(f"{s:.1f}" for s in scores), supplied]
            print("|", " | ".join(map(str, cells)), "|")


if __name__ == "__main__":
    main()
