"""Real pictures with labels, and those labels that come with the dataset."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from fgeo_parser.datasets.dataset import Record
from fgeo_parser.datasets.pixel_labels import GEOMETRY3K_FILE, GGB_FILE
from fgeo_parser.figure.plane import TURN, segment_distance
from fgeo_parser.files import read_json
from fgeo_parser.training.examples.detector.targets import DetectorTargets
from fgeo_parser.vision.detections import MAPS, NAMES, Keypoint

_GEOMETRY3K_TAG_HEIGHT = 21


@dataclass
class LabelledPicture:
    path: Path
    targets: DetectorTargets  # in the picture's own pixels
    scale: float | None = None  # that suits the detector, if it is known


def pixel_labels(folder: Path, records: Sequence[Record]) -> dict[int, LabelledPicture]:
    """What `fgeo-parser prepare` found: Geometry3K's tags, and the strokes of the pictures whose labels fit."""
    files: list[Any] = [read_json(folder / n) if (folder / n).exists() else {} for n in (GEOMETRY3K_FILE, GGB_FILE)]
    tagged, drawn = files
    entries = tagged | {key: entry for key, entry in drawn.items() if entry["fits"]}
    return {
        record.id: LabelledPicture(record.diagram, _targets(entries[str(record.id)], str(record.id) in tagged))
        for record in records
        if str(record.id) in entries
    }


def _targets(entry: dict[str, Any], has_tags: bool) -> DetectorTargets:
    at = {name: complex(x + 0.5, y + 0.5) for name, (x, y) in entry["points"].items()}
    tags = [
        Keypoint("tag", position, name * (name in NAMES["tag"]), size=_GEOMETRY3K_TAG_HEIGHT)
        for name, position in at.items()
        if has_tags
    ]
    if not entry["fits"]:
        return DetectorTargets(keypoints=tags, unknown=set(MAPS) - {"tag"})
    lines = list(_longest([(at[a], at[b]) for a, b in entry["segments"] if at[a] != at[b]]))
    return DetectorTargets(
        [(a, b, False) for a, b in lines],
        [(complex(x + 0.5, y + 0.5), radius, 0, TURN, False) for x, y, radius in entry["rings"].values()],
        tags + [Keypoint("end", end) for end in dict.fromkeys(end for line in lines for end in line)],
        {"dashed", "dot", "glyph", "mark"},
    )


def _longest(segments: list[tuple[complex, complex]]) -> Iterator[tuple[complex, complex]]:
    """Those that are no part of another."""
    kept: list[tuple[complex, complex]] = []
    for ends in sorted(segments, key=lambda ends: -abs(ends[0] - ends[1])):
        if not any(max(segment_distance(end, *other) for end in ends) < 8 for other in kept):
            kept.append(ends)
            yield ends
