import numpy as np
import pytest

from fgeo_parser.vision.detect import detect
from fgeo_parser.vision.outputs import CURRENT, Outputs


class OneGlyph:
    """A detector that sees one character, by its place among the scores."""

    def __init__(self, settings, maps, scores, place, measures):
        self.settings = lambda: settings
        self.maps, self.scores = np.zeros((maps, 16, 16), np.float32), np.zeros((1, scores), np.float32)
        self.maps[9, 5, 7], self.scores[0, place], self.measures = 0.9, 20, np.array([measures])

    def survey(self, pixels):
        return [self.maps, np.zeros((1, 4, 4))]

    def inspect(self, patches, around):
        return [self.scores, self.measures]


PAPER = np.full((32, 32, 3), 255, np.uint8)


def test_a_folder_that_states_no_outputs_has_those_of_the_first_release():
    detections = detect(PAPER, OneGlyph({}, 11, 115, 26 + 52 + 7, [0.5, 1, 2]))
    [glyph] = detections.keypoints
    assert (glyph.name, glyph.at, glyph.tilt, detections.overlays) == ("7", pytest.approx(15 + 11j), 0, {})


def test_a_folder_gives_the_maps_and_names_that_it_states():
    stated = {
        "maps": " ".join(CURRENT.maps[:12]),
        "names": {"tag": "A", "glyph": "x ?", "mark": "right"},
        "measures": 4,
    }
    detections = detect(PAPER, OneGlyph({"outputs": stated}, 12, 4, 2, [0.5, 1, 2, -1.5]))
    [glyph] = detections.keypoints
    assert (glyph.name, glyph.tilt, list(detections.overlays)) == ("?", -1.5, ["dimension"])
    assert Outputs.from_json(stated).to_json() == stated
