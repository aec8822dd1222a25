from measure_logic_forms import with_gold_letters

from fgeo_parser.intergps import Diagram


def test_points_take_their_partners_letters_and_the_others_make_way():
    gold = Diagram(positions={"A": 0j, "B": 100j})
    positions = {"B": 1j, "C": 99j, "A": 50 + 0j, "X": 200j, "null": 0j}
    renamed = with_gold_letters(Diagram(["Angle(A, B, C)"], positions, ["BC", "AX"], ["C"]), gold)
    assert renamed == Diagram(["Angle(C, A, B)"], {"A": 1j, "B": 99j, "C": 50 + 0j, "X": 200j}, ["AB", "CX"], ["B"])
