import json
from itertools import combinations

from fgeo_parser.cdl import Construction
from fgeo_parser.cdl.orientation import Orientation


def test_turns_spread_along_lines():
    orientation = Orientation(Construction(["Shape(AB,BC,CA)", "Collinear(BCD)", "Collinear(EAB)"]))
    assert [orientation.turn(*triple) for triple in ("ACD", "DCA", "EBD", "BCD")] == [1, -1, 1, 0]


def test_turns_agree_with_real_pictures(dataset):
    pixels = json.loads((dataset.folder / "geometry3k_pixels.json").read_text())
    agree = known = 0
    for record in dataset.records("val"):
        labels = pixels.get(str(record.id))
        if labels and labels["fits"]:
            construction = Construction(record.problem.construction_cdl)
            orientation = Orientation(construction)
            for triple in combinations(sorted(construction.points), 3):
                a, b, c = (complex(*labels["points"][point]).conjugate() for point in triple)  # y runs downwards
                if turn := orientation.turn(*triple):
                    known += 1
                    agree += turn * ((b - a).conjugate() * (c - a)).imag > 0
    assert known > 400 and agree / known > 0.95
