"""A dataset of problems that we draw and word ourselves."""

import random
from pathlib import Path

from tqdm import tqdm

from fgeo_parser.datasets.dataset import Dataset
from fgeo_parser.datasets.generator import generate
from fgeo_parser.datasets.writing import DatasetWriter
from fgeo_parser.figure.drawing import STYLES, random_style, render

# By id, in rounds of twenty: 70/15/15, and a tiny dataset still has every split.
_ROUND = ("train", "val", "test", "train", "train", "train", "train") * 2 + ("train", "val", "test") + ("train",) * 3


def generated_dataset(folder: Path, count: int, seed: int, style: str | None = None) -> Dataset:
    """Writes the problems that the folder still lacks. Problem n depends on the seed and on n alone."""
    writer = DatasetWriter(folder, {"kind": "generated", "seed": seed, "style": style or "mixed"})
    ids = range(1, count + 1)
    for problem_id in tqdm([i for i in ids if not writer.has(i)], "Generating", unit="problem", disable=None):
        figure, problem = generate(f"{seed} {problem_id}")
        look = STYLES[style] if style else random_style(random.Random(f"style {seed} {problem_id}"))
        writer.add(problem_id, problem, render(figure, look))
    splits = {split: [i for i in ids if _ROUND[(i - 1) % len(_ROUND)] == split] for split in _ROUND[:3]}
    writer.finish(splits, ids_of=f"generated with seed {seed}")
    return Dataset(folder)
