"""What the labels of synthetic pictures say.

`_` and `^` lower and raise the next character, `[a|b]` is a fraction, `√{a}` a root, and `<a>` is upright.
"""

import random
from string import ascii_lowercase, ascii_uppercase

from fgeo_parser.vision.detections import NAMES

_UNITS = ("cm", "cm", "cm", "m", "m", "ft", "ft", "in", "in.", "mm", "yd", "km", "mi", "dm", "feet", "inches", "units")
_CHINESE_UNITS = ("米", "厘米", "分米")
_WORDS = (
    *("Unit: cm", "Area", "Perimeter", "not to scale", "NOT TO SCALE", "Figure 2", "Diagram", "height", "base"),
    *("radius", "width", "length", "wall", "ground", "shadow", "North", "meters", "yards", "miles", "(a)", "(1)"),
)
_CHINESE = (
    "北东南西图第题如在中的是点线求已知则为度角形圆地面甲乙丙丁单位①②③备用水平传送带墙楼房树山坡河岸海岛船塔灯光太阳"
    "影子道路草坪花园池桥旗杆高长宽半径上下左右底边周积阴部小明学校口日田工人入十正方镜视天"
)
_GREEK = "παβγθφδ"


def random_name(rng: random.Random) -> str:
    letter = rng.choice(rng.choice(["ABCDEFOP", ascii_uppercase, ascii_uppercase]))
    return letter + rng.choices(["", "'", "′", "_1", "_2", "_3", "(C′)"], [88, 2, 4, 3, 2, 1, 0.5])[0]


def random_angle(rng: random.Random) -> str:
    number, digit = str(rng.randint(1, rng.choice([90, 90, 179, 359]))), str(rng.randint(1, 9))
    plain = rng.choice([number, number, number, number, _variable(rng), _term(rng), _decimal(rng)])
    linear = _linear(rng)
    options = {
        f"{plain}°": 10,
        f"({linear})°": 3,
        f"{linear}{rng.choice(['', '°'])}": 2,
        digit: 4,
        rng.choice(_GREEK[1:]): 2,
        _variable(rng): 2,
        f"∠{digit}": 0.5,
        "?": 0.7,
        f"{rng.choice('θαx')} = {number}°": 0.4,
        f"[{digit}π|{rng.randint(2, 12)}]": 0.3,
    }
    return rng.choices(list(options), list(options.values()))[0]


def random_length(rng: random.Random) -> str:
    kind = rng.choices(["number", "measure", "variable", "linear", "stated", "rare"], [24, 22, 12, 12, 8, 22])[0]
    if kind == "number":
        return _number(rng)
    if kind == "measure":
        return _number(rng) + _unit(rng)
    if kind == "variable":
        return rng.choice([_variable(rng), _variable(rng), _term(rng)])
    if kind == "linear":
        return _linear(rng)
    if kind == "stated":
        name = rng.choice([*"rrRdDhlbasxACPS", "".join(rng.sample(ascii_uppercase, 2)), "AB", "CD", "BC"])
        return name + rng.choice([" = ", " = ", "="]) + _number(rng) + rng.choice(["", _unit(rng)])
    n, m, k, x = _whole(rng), _whole(rng), _factor(rng), _variable(rng)
    roots = [f"{k}√{{{m[:2]}}}", f"{k}√{{{m[0]}}}", f"{k}√{m[0]}", f"√{{{m[0]}}}{_unit(rng)}"]
    fractions = [f"{k[:1]}[{n[:2]}|{m[:2]}]", f"[{n[0]}|{m[0]}]{x} + {m}", f"[{n[0]}|{m[0]}]{_unit(rng)}", f"{n}/{m}"]
    subscripts = [f"{x}_{n[0]}", f"{rng.choice('lLSOr')}_{rng.randint(1, 4)}", rng.choice("lℓmnt")]
    others = [f"{k}{x}^2", f"{n}{_unit(rng)}^2", f"{n},{m[0]}", f"{n}π", "?", "?" + _unit(rng), f"{n}′", f'{n}"']
    others += [f"({_linear(rng)}){_unit(rng)}", x + " " + _unit(rng).strip(), f"({n}, {m})", f"{n}×{m}", f"{n}:{m}"]
    jumbles = ["".join(rng.choices(NAMES["glyph"], k=3)) for _ in range(3)]
    return rng.choice(roots + fractions + subscripts + others + jumbles)


def random_caption(rng: random.Random) -> str:
    if rng.random() < 0.35:
        return "".join(rng.choices(_CHINESE, k=rng.randint(1, 4)))
    word = rng.choice([*_WORDS, *["".join(rng.choices(ascii_lowercase, k=rng.randint(3, 7)))] * 8])
    return f"<{word}>"


def random_watermark(rng: random.Random) -> str:
    word = "".join(rng.choices(ascii_lowercase + "aeiou", k=rng.randint(4, 9)))
    chinese = "".join(rng.choices(_CHINESE, k=rng.randint(2, 5)))
    number = rng.randint(1, 2030)
    return rng.choice([word.upper(), word.upper(), word.title(), f"www.{word}.com", f"© {word} {number}", chinese])


def _whole(rng: random.Random) -> str:
    return str(rng.randint(0, rng.choice([9, 9, 20, 20, 99, 99, 199, 2000])))


def _decimal(rng: random.Random) -> str:
    return f"{_whole(rng)[:2]}.{rng.randint(0, rng.choice([9, 9, 99]))}"


def _number(rng: random.Random) -> str:
    return _decimal(rng) if rng.random() < 0.25 else _whole(rng)


def _unit(rng: random.Random) -> str:
    unit = rng.choice(_CHINESE_UNITS if rng.random() < 0.05 else _UNITS)
    return rng.choice([" ", ""]) + (f"<{unit}>" if rng.random() < 0.7 else unit)


def _variable(rng: random.Random) -> str:
    return rng.choice(rng.choice(["x", "xyz", "xyzabcwhrt", ascii_lowercase]))


def _factor(rng: random.Random) -> str:
    return rng.choice(["", "", *"23456789", "10", "11"])


def _term(rng: random.Random) -> str:
    return _factor(rng) + _variable(rng)


def _linear(rng: random.Random) -> str:
    sign = rng.choice([" + ", " − ", " + ", " − ", "+", "−", "-", " - "])
    terms = [_term(rng), rng.choice([_whole(rng)[:2]] * 8 + [_term(rng), _decimal(rng)])]
    return sign.join(terms if rng.random() < 0.9 else terms[::-1])
