"""The plain colour words by which a text speaks of a region."""

from colorsys import rgb_to_hsv

FILLS = {
    "grey": (200, 200, 200),
    "black": (40, 40, 40),
    "red": (235, 80, 70),
    "orange": (250, 170, 70),
    "yellow": (250, 235, 120),
    "green": (150, 220, 150),
    "blue": (160, 200, 245),
    "purple": (195, 160, 235),
    "pink": (250, 190, 215),
    "brown": (150, 100, 55),
}
# The hue, in degrees, at which each word's share of the colour wheel ends.
_HUES = {15: "red", 44: "orange", 70: "yellow", 165: "green", 255: "blue", 305: "purple", 345: "pink", 361: "red"}
_LEAST_TINT, _LEAST_PALE_TINT = 0.1, 0.03  # saturations
_PALE = 0.97  # the brightness of a colour that is nearly white
_BLACK, _BROWN, _PINK = 0.22, 0.68, 0.4  # the most brightness of the first two, and the most saturation of a pale red


def colour_word(red: float, green: float, blue: float) -> str:
    """For channels from 0 to 255."""
    hue, saturation, brightness = rgb_to_hsv(red / 255, green / 255, blue / 255)
    if brightness < _BLACK:
        return "black"
    if saturation < (_LEAST_PALE_TINT if brightness > _PALE else _LEAST_TINT):
        return "grey"
    word = next(word for end, word in _HUES.items() if 360 * hue < end)
    if word == "orange" and brightness < _BROWN:
        return "brown"
    return "pink" if word == "red" and saturation < _PINK else word
