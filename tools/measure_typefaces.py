"""How many characters of labels the detector finds and reads, in typefaces that it learnt and in held-out ones."""

import argparse
import random

import numpy as np
from PIL import Image

from fgeo_parser.parsing.loading import load_diagram_parser
from fgeo_parser.training.examples.detector.synthetic import typefaces
from fgeo_parser.training.examples.detector.synthetic.lettering import Type, typeset
from fgeo_parser.training.examples.detector.synthetic.texts import random_angle, random_length, random_name
from fgeo_parser.vision.parser import GroundedParser
from fgeo_parser.vision.preprocess import Page
from fgeo_parser.vision.scale import detect_at_best_scale

HEIGHT = 20  # of a capital, in pixels
ROWS = 9  # of labels on a page
LEAST_SCORE = 0.3


def score(reader: GroundedParser, families: list[typefaces.Family], pages: int) -> tuple[float, float]:
    """The percentages of characters and of whole labels that are read exactly."""
    characters, labels = [], []
    for number in range(pages):
        rng, (italic, upright) = random.Random(number), families[number % len(families)]
        style = Type((rng.choice([italic, upright]), upright), HEIGHT)
        page, placed = Image.new("RGB", (18 * HEIGHT, 3 * HEIGHT * (ROWS + 1)), "white"), []
        for row in range(ROWS):
            ink, glyphs = typeset((random_name, random_angle, random_length)[row % 3](rng), style, rng)
            corner = HEIGHT, HEIGHT * (1 + 3 * row)
            page.paste("black", corner, Image.fromarray(ink))
            placed.append([glyph.moved(1, complex(*corner)) for glyph in glyphs])
        scaled, detections = detect_at_best_scale(Page(np.asarray(page)), reader.model)
        seen = [(glyph.name, scaled.in_picture(glyph.at)) for glyph in detections.of("glyph", LEAST_SCORE)]
        for glyphs in placed:
            read = [any(name == g.name and abs(at - g.at) < HEIGHT / 4 for name, at in seen) for g in glyphs]
            characters += read
            labels.append(all(read))
    return 100 * float(np.mean(characters)), 100 * float(np.mean(labels))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=40, help=f"for each line, with {ROWS} labels on each")
    parser.add_argument("--diagram-model", help="default: the shipped model")
    arguments = parser.parse_args()
    reader = load_diagram_parser(arguments.diagram_model)
    assert isinstance(reader, GroundedParser)
    groups = {
        "learnt, printed": typefaces.PRINTED,
        "learnt, by hand": typefaces.HANDWRITTEN,
        "held out, printed": typefaces.HELD_OUT_PRINTED,
        "held out, by hand": typefaces.HELD_OUT_HANDWRITTEN,
    }
    print("characters  labels")
    for name, group in groups.items():
        if families := [family for family in group if all(map(typefaces.installed, family))]:
            characters, labels = score(reader, families, arguments.pages)
            print(f"{characters:10.1f} {labels:7.1f}  {name} ({len(families)} of {len(group)} families are installed)")


if __name__ == "__main__":
    main()
