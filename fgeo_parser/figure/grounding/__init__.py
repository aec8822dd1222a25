"""From terms as they were read to FormalGeo's CDL, whose order of letters depends on the figure."""

from fgeo_parser.figure.grounding.assembly import scene_of, to_problem
from fgeo_parser.figure.grounding.orient import ground, ground_goal
from fgeo_parser.figure.grounding.scene import Scene

__all__ = ["Scene", "ground", "ground_goal", "scene_of", "to_problem"]
