"""A dataset whose pictures are drawn afresh from its CDL, each with a .ggb file."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from tqdm import tqdm

from fgeo_parser.cdl import Problem
from fgeo_parser.datasets.dataset import Dataset
from fgeo_parser.datasets.writing import DatasetWriter
from fgeo_parser.figure import Figure, formalise
from fgeo_parser.figure.drawing import STYLES, render
from fgeo_parser.figure.geogebra import write_ggb
from fgeo_parser.figure.redraw import redraw
from fgeo_parser.files import atomic_path, read_json, read_text, write_json


def redrawn_dataset(
    source: Dataset, folder: Path, splits: Sequence[str], style: str = "geogebra", repair: bool = False
) -> dict[str, Any]:
    """Redraws what the folder still lacks, and returns the manifest's summary.

    A figure is kept if it gives back the gold construction. With `repair`, so is one that has the gold's lines and
    circles and suits its facts; its problem then gets the figure's construction.
    """
    wanted = {split: source.ids(split) for split in splits}
    recipe = {"kind": "redrawn", "source": source.folder.name, "style": style, "repair": repair}
    writer = DatasetWriter(folder, recipe)
    pixels_path = source.folder / "geometry3k_pixels.json"
    pixels = read_json(pixels_path) if pixels_path.exists() else {}

    def left_out(problem_id: int) -> Path:
        return writer.folder / "left_out" / f"{problem_id}.json"

    def is_done(problem_id: int) -> bool:
        return writer.has(problem_id) or left_out(problem_id).exists()

    waiting = [problem_id for ids in wanted.values() for problem_id in ids if not is_done(problem_id)]
    for problem_id in tqdm(waiting, "Redrawing", unit="problem", disable=None):
        gold = source.record(problem_id).problem
        figure, problem = _redrawn(gold, _hints(pixels.get(str(problem_id), {})), repair)
        if figure is None:
            write_json(left_out(problem_id), problem.extra["redrawing"])
        else:
            write_ggb(figure, writer.folder / "ggbs" / f"{problem_id}.ggb")
            writer.add(problem_id, problem, render(figure, STYLES[style]))

    if (source.folder / "printed.jsonl").exists():
        with atomic_path(writer.folder / "printed.jsonl") as temporary:
            temporary.write_text(read_text(source.folder / "printed.jsonl", 2**30), encoding="utf-8")
    # Splits that an earlier run finished stay in the dataset.
    done = {split: ids for split in source.splits if (ids := source.ids(split)) and all(map(is_done, ids))}
    kept = {split: list(filter(writer.has, ids)) for split, ids in done.items()}
    summary: dict[str, Any] = {key: {} for key in ("redrawn_share", "exact_share", "to_scale_share", "left_out")}
    for split, ids in done.items():
        notes = [read_json(writer.folder / "problems" / f"{i}.json")["redrawing"] for i in kept[split]]
        counts = {
            "redrawn_share": len(notes),
            "exact_share": sum(not note["difference"] for note in notes),
            "to_scale_share": sum(not note["unmet_facts"] for note in notes),
        }
        for key, count in counts.items():
            summary[key][split] = round(100 * count / len(ids), 1)
        causes = Counter(read_json(left_out(i))["difference"] for i in ids if not writer.has(i))
        summary["left_out"][split] = dict(causes.most_common())
    writer.finish(kept, ids_of=source.name, **summary)
    return summary


def _hints(entry: dict[str, Any]) -> dict[str, complex]:
    centres = {name.lower(): ring[:2] for name, ring in entry.get("rings", {}).items()}
    return {name: complex(x, -y) for name, (x, y) in (entry.get("points", {}) | centres).items()}


def _redrawn(gold: Problem, hints: dict[str, complex], repair: bool) -> tuple[Figure | None, Problem]:
    found = redraw(gold, hints)
    note: dict[str, Any] = {"difference": found.difference, "unmet_facts": found.unmet}
    problem = replace(gold, extra=gold.extra | {"redrawing": note})
    if found.figure is None or (found.difference and not repair):
        return None, problem
    figure = found.figure
    if found.difference:
        exact = formalise(figure)
        named = Figure.from_dict(exact.figure)
        crossings = {name: at for name, at in named.points.items() if name not in {c.name for c in figure.circles}}
        if found.unmet and crossings.keys() - figure.points.keys():  # too far from the gold to be its figure
            return None, problem
        figure = replace(figure, points=figure.points | crossings)
        note["gold_construction_cdl"], problem.construction_cdl = gold.construction_cdl, exact.construction_cdl
    problem.figure = figure.to_dict()
    return figure, problem
