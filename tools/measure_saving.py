"""Of the pictures whose construction is read exactly, how many still are when they are saved in another way."""

import argparse
import io
from collections import Counter
from collections.abc import Callable

import numpy as np
from PIL import ExifTags, Image, ImageFilter, ImageOps

from fgeo_parser import InputError
from fgeo_parser.datasets.dataset import Dataset, evenly_spaced
from fgeo_parser.figure.comparison import difference
from fgeo_parser.parsing.loading import load_diagram_parser
from fgeo_parser.vision.picture import load_picture


def saved(picture: Image.Image, kind: str, **options: object) -> Image.Image:
    picture.save(file := io.BytesIO(), kind, **options)
    return Image.open(file)


def scaled(picture: Image.Image, factor: float) -> Image.Image:
    return picture.resize([round(side * factor) for side in picture.size], Image.Resampling.LANCZOS)


def transparent(picture: Image.Image) -> Image.Image:
    colours = np.asarray(picture)
    paper = colours.min(2, keepdims=True) > 245
    return saved(Image.fromarray(np.dstack([colours * ~paper, np.uint8(255) * ~paper])), "PNG")


def turned(picture: Image.Image) -> Image.Image:
    (exif := Image.Exif())[ExifTags.Base.Orientation] = 6
    return saved(picture.transpose(Image.Transpose.ROTATE_90), "JPEG", quality=92, exif=exif)


def photographed(picture: Image.Image) -> Image.Image:
    """On cream paper, darker towards one corner, a little askew, soft and grainy."""
    picture = ImageOps.expand(scaled(picture, 2), 60, "white").rotate(1.5, Image.Resampling.BICUBIC, fillcolor="white")
    colours = np.asarray(picture.filter(ImageFilter.GaussianBlur(0.7)), float)
    down, across = np.mgrid[0 : 1 : picture.height * 1j, 0 : 1 : picture.width * 1j]
    light = (1 - 0.3 * across - 0.15 * down**2)[..., None] * (0.96, 0.91, 0.78)
    grain = np.random.default_rng(0).normal(0, 3, colours.shape)
    return saved(Image.fromarray(((25 + 0.9 * colours) * light + grain).clip(0, 255).astype(np.uint8)), "JPEG")


WAYS: dict[str, Callable[[Image.Image], Image.Image]] = {
    "JPEG, quality 75": lambda picture: saved(picture, "JPEG"),
    "WebP, quality 80": lambda picture: saved(picture, "WEBP"),
    "GIF": lambda picture: saved(picture, "GIF"),
    "BMP": lambda picture: saved(picture, "BMP"),
    "TIFF": lambda picture: saved(picture, "TIFF", compression="tiff_lzw"),
    "transparent": transparent,
    "palette of 16": lambda picture: saved(picture.quantize(16, Image.Quantize.FASTOCTREE), "PNG"),
    "16-bit grey": lambda picture: saved(Image.fromarray(np.asarray(picture.convert("L"), np.uint16) * 257), "PNG"),
    "CMYK JPEG": lambda picture: saved(picture.convert("CMYK"), "JPEG", quality=90),
    "turned by EXIF": turned,
    "tiny, 70%": lambda picture: scaled(picture, 0.7),
    "huge, 3,000 px": lambda picture: scaled(picture, 3000 / max(picture.size)),
    "wide margins": lambda picture: ImageOps.expand(picture, (900, 200, 300, 700), "white"),
    "dark mode": lambda picture: ImageOps.invert(picture).point(lambda level: 30 + 0.8 * level),
    "photograph": photographed,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", default="val")
    parser.add_argument("--problems", type=int, default=150, help="evenly spaced")
    parser.add_argument("--diagram-model", help="default: the shipped model")
    arguments = parser.parse_args()
    reader = load_diagram_parser(arguments.diagram_model)

    def is_exact(picture: Image.Image, gold: list[str]) -> bool:
        try:
            return not difference(reader.parse([load_picture(picture)])[0].construction_cdl, gold)
        except InputError:
            return False

    exact, kept = 0, Counter()
    for record in evenly_spaced(Dataset().records(arguments.split), arguments.problems):
        picture, gold = load_picture(record.diagram), record.problem.construction_cdl
        if is_exact(picture, gold):
            exact += 1
            kept.update(name for name, save in WAYS.items() if is_exact(save(picture), gold))
    print(f"{exact} of {arguments.problems} pictures are read exactly. Of those, in percent:")
    for name in WAYS:
        print(f"{100 * kept[name] / exact:6.1f}  {name}")


if __name__ == "__main__":
    main()
