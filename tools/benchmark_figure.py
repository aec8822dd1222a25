"""Time figure to CDL beside shapely's polygonize, and the generator and renderer. All times are CPU times.

python tools/benchmark_figure.py [--figures N]
"""

import argparse
import io
import random
import time
from collections.abc import Callable
from statistics import mean, median

import shapely

from fgeo_parser.datasets.generator import generate
from fgeo_parser.figure import Figure, formalise
from fgeo_parser.figure.arrangement import Arrangement
from fgeo_parser.figure.drawing import random_style, render


def milliseconds(job: Callable[..., object], *arguments: object) -> float:
    start = time.process_time()
    job(*arguments)
    return 1000 * (time.process_time() - start)


def our_faces(figure: Figure) -> int:
    return sum(statement.count(",") > 1 for statement in Arrangement(figure).statements())


def shapely_faces(figure: Figure) -> int:
    """Circles become polygons of 64 sides."""
    at = {name: (point.real, point.imag) for name, point in figure.points.items()}
    strokes = [shapely.LineString([at[name] for name in segment.ends]) for segment in figure.segments]
    strokes += [shapely.Point(c.centre.real, c.centre.imag).buffer(c.radius, 16).boundary for c in figure.circles]
    return len(shapely.polygonize([shapely.union_all(strokes, grid_size=1e-6)]).geoms)


def lattice(rows: int, columns: int) -> Figure:
    """A bent grid of triangles. CDL has 26 letters, so other characters stand in, below the check that refuses them."""
    rng = random.Random(0)
    name = {(i, j): chr(0x4E00 + i * columns + j) for i in range(rows) for j in range(columns)}
    points = {
        letter: complex(j + rng.uniform(-0.2, 0.2), i + rng.uniform(-0.2, 0.2)) for (i, j), letter in name.items()
    }
    pairs = (((i, j), (i + down, j + right)) for i, j in name for down, right in ((0, 1), (1, 0), (1, 1)))
    figure = Figure.build(points, [name[a] + name[b] for a, b in pairs if b in name])
    figure.tolerance = 1e-5
    return figure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--figures", type=int, default=500)
    seeds = range(parser.parse_args().figures)
    figures: list[Figure] = []
    pictures: list = []
    generating = mean(milliseconds(lambda seed: figures.append(generate(seed)[0]), seed) for seed in seeds)
    styles = [random_style(random.Random(seed)) for seed in seeds]
    drawing = mean(milliseconds(lambda i: pictures.append(render(figures[i], styles[i]).image), i) for i in seeds)
    saving = mean(milliseconds(lambda image: image.save(io.BytesIO(), "PNG", compress_level=1), p) for p in pictures)
    print(f"{len(figures)} generated figures, of {median(len(f.points) for f in figures):g} points at the median")
    print(f"generate {generating:.1f} ms, draw {drawing:.1f} ms, encode {saving:.1f} ms (means)")
    print(f"generate and draw: {1000 / (generating + drawing):.0f} a second")
    for title, job in (("figure to CDL", formalise), ("construction only", our_faces), ("shapely", shapely_faces)):
        print(f"{title}: {median(milliseconds(job, figure) for figure in figures):.2f} ms at the median")
    print("points  faces  ours (ms)  shapely (ms)")
    for rows, columns in ((2, 3), (6, 10), (12, 20)):
        figure = lattice(rows, columns)
        assert our_faces(figure) == shapely_faces(figure)
        ours, peer = (median(milliseconds(job, figure) for _ in range(15)) for job in (our_faces, shapely_faces))
        print(f"{len(figure.points):6} {our_faces(figure):6} {ours:10.2f} {peer:13.2f}")


if __name__ == "__main__":
    main()
