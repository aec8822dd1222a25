"""Of the problems that are answered rightly, how many still are when their picture gets a pale watermark."""

import argparse
import random
from collections import Counter
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw, ImageFont

from fgeo_parser import InputError
from fgeo_parser.datasets.dataset import Dataset, evenly_spaced
from fgeo_parser.metrics.marking import outcome
from fgeo_parser.parsing.pipeline import Pipeline, Request
from fgeo_parser.solver.solve import solve
from fgeo_parser.vision.picture import load_picture

WORDS = ("SAMPLE", "www.example.com", "DRAFT COPY", "Preview 2024", "© Maths Worksheets")
OPACITIES = (0.2, 0.5)  # of mid-grey, so that white paper becomes 230 to 190


def watermarked(picture: Image.Image, rng: random.Random) -> Image.Image:
    """Level or slanted, once or in three rows. Pillow's own typeface is one that the detector never learnt."""
    text, rows = rng.choice(WORDS), rng.choice([[0.5], [0.5], [0.2, 0.5, 0.8]])
    width = picture.width * rng.uniform(0.6, 0.95)
    font = ImageFont.load_default(max(100 * width / ImageFont.load_default(100).getlength(text), 8))
    cover, level = Image.new("L", picture.size), round(255 * rng.uniform(*OPACITIES))
    for row in rows:
        ImageDraw.Draw(cover).text((picture.width / 2, row * picture.height), text, level, font, "mm")
    cover = cover.rotate(rng.choice([0, 20, 35]), Image.Resampling.BICUBIC)
    return Image.composite(Image.new("RGB", picture.size, (128, 128, 128)), picture, cover)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", default="val")
    parser.add_argument("--problems", type=int, default=150, help="evenly spaced")
    parser.add_argument("--diagram-model", type=Path, help="default: the shipped model")
    arguments = parser.parse_args()
    pipeline = Pipeline(arguments.diagram_model)

    def result(picture: Image.Image, text: str, gold: dict[str, Any]) -> str:
        try:
            return outcome(solve(pipeline.parse(Request(picture, text)), 3).to_row(), gold)
        except InputError:
            return "unanswered"

    outcomes: Counter[str] = Counter()
    for record in evenly_spaced(Dataset().records(arguments.split), arguments.problems):
        picture, text = load_picture(record.diagram), record.texts.get(("printed", "en"))
        gold = {"answer": record.problem.extra["problem_answer"]}
        if text and result(picture, text, gold) == "right":
            outcomes[result(watermarked(picture, random.Random(record.id)), text, gold)] += 1
    print(f"{outcomes.total()} of {arguments.problems} problems are answered rightly. With a watermark:")
    for name, count in outcomes.most_common():
        print(f"{count:5} {100 * count / outcomes.total():6.1f}%  {name}")


if __name__ == "__main__":
    main()
