"""Units and labels."""

import pytest

from fgeo_parser.cdl import CDLError
from fgeo_parser.cdl.values import dimension, factor, plain, read_value, split_unit, unit_named


@pytest.mark.parametrize(
    ("unit", "to", "expected"),
    [
        ("ft", "in", "12"),
        ("in", "cm", "127/50"),
        ("yd²", "ft²", "9"),
        ("acre", "ft²", "43560"),
        ("ha", "亩", "15"),
        ("丈", "寸", "100"),
        ("t", "kg", "1000"),
        ("rad", "°", "180/pi"),
    ],
)
def test_conversions_are_exact(unit, to, expected):
    assert factor(unit, to) == expected


def test_a_length_is_no_area():
    assert (dimension("cm"), dimension("cm²")) == ("length", "area")
    with pytest.raises(CDLError):
        factor("cm", "cm²")


@pytest.mark.parametrize(
    "words", ["cm²", "cm^2", "cm2", "sq. cm", "square centimetres", "平方厘米", r"\mathrm{cm}^{2}"]
)
def test_spellings_of_a_unit(words):
    assert unit_named(words) == "cm²"


def test_a_label_gives_its_value_and_unit():
    assert split_unit("2.5 ft") == ("2.5", "ft")
    assert read_value(plain(r"$3\sqrt{2}$ cm")) == "3*sqrt(2)"
    assert read_value("5m") == "5*m"
