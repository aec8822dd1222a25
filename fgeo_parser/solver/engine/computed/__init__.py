"""Theorems about any number of points. Each function yields their equations for one problem.

Their reasons and costs are in `theorems/school_computed.txt`.
"""

from fgeo_parser.solver.engine.computed import circles, images, polygons, regions
from fgeo_parser.solver.engine.computed.instance import Context, Instance, Source

# By the stage after which they run. Those of "meaning" only unfold what the statements say, and run once.
SOURCES: dict[str, tuple[Source, ...]] = {
    "meaning": (
        polygons.formulas,
        polygons.perimeters,
        polygons.regular,
        polygons.similar,
        images.equalities,
        circles.touching,
        regions.boundaries,
    ),
    "basic": (images.coordinates, polygons.shoelace, polygons.extreme_angles, regions.semicircles),
    "further": (polygons.angle_sums, polygons.right_angled, regions.from_known_shapes),
    "ratios": (polygons.heron, polygons.regular_diagonals, regions.segments, regions.from_parts),
}

__all__ = ["SOURCES", "Context", "Instance", "Source"]
