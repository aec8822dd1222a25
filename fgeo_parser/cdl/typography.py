"""One spelling for each mathematical sign, whether it came as Unicode, LaTeX, HTML, Markdown or Word's Symbol font."""

import html
import re
import unicodedata

from fgeo_parser.cdl.tracked import Tracked

_MAX_NESTING = 20
_GREEK = {unicodedata.name(chr(code)).split()[-1].lower(): chr(code) for code in range(ord("α"), ord("ω") + 1)}

_LOOK_ALIKES = {
    "∠": "∡∢Ð⦟", "△": "∆Δ⊿▵▲", "⊙": "⨀○◯☉ʘ", "▱": "◇▭", "⌒": "⁀︵⏜◠", "⊥": "⟂丄⏊┴", "∥": "‖⫽║",
    "∼": "∽", "≅": "≌≡", "-": "−–—﹣‐‑―", "*": "×•∙⋅∗✕",
    "/": "÷⁄∕", "'": "′ʹ’‘`´", '"': "“”„", "''": "″", ". ": "。", ":": "∶",
    "°": "∘º˚℃ᵒ⁰", "α": "ɑ", "φ": "ϕ", "(": "[【〔", ")": "]】〕", ", ": "，、", "  ": "\u3000\t", "≤": "⩽≦",
    "≥": "⩾≧", "π": "∏л", "l": "ℓ", "·": "・", "\n": "\u2028\u2029\x85\x0b\x0c", "^2": "²", "^3": "³", "m^2": "㎡",
    "cm^2": "㎠", "km^2": "㎢", "mm^2": "㎟", "角": "⻆", "长": "⻓",
    "": "\u200b\u200c\u200d\u2060\ufeff\xad\u200e\u200f",
}  # fmt: skip
_CHARACTERS = (
    {other: sign for sign, others in _LOOK_ALIKES.items() for other in others}
    | dict(zip("АВСЕНКМОРТХΑΒΕΗΚΜΝΟΡΤΧ", "ABCEHKMOPTXABEHKMNOPTX", strict=True))  # Cyrillic and Greek capitals
    | {chr(0x2080 + digit): f"_{digit}" for digit in range(10)}
    | {c: "(" + unicodedata.normalize("NFKC", c).replace("⁄", "/") + ")" for c in "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"}
    | {chr(0x2460 + index): f"({index + 1})" for index in range(9)}
    | {"Â": "∠A", "Ĉ": "∠C", "Ê": "∠E", "Ĝ": "∠G", "Ĥ": "∠H", "Ô": "∠O", "Ŝ": "∠S", "Ŷ": "∠Y"}
)
# Word stores a character of the Symbol font at this offset from its place in that font.
_SYMBOL_OFFSET = 0xF000
_SYMBOL_FONT = dict(zip("ÐD^°pÖ@´£³¹»¢-¸~×abgdqfj\\", "∠△⊥°π√≅*≤≥≠≈'-/∼*αβγδθφφ∴", strict=True))

_COMMANDS = _GREEK | {
    "measuredangle": "∠", "angle": "∠", "bigtriangleup": "△", "vartriangle": "△", "triangle": "△", "Delta": "△",
    "odot": "⊙", "bigodot": "⊙", "parallelogram": "▱", "square": "□", "Box": "□", "parallel": "∥", "perp": "⊥",
    "bot": "⊥", "backsim": "∼", "sim": "∼", "cong": "≅", "approx": "≈", "circ": "°", "degree": "°", "prime": "'",
    "cdot": "*", "times": "*", "div": "/", "varphi": "φ", "lambda": "λ", "ell": "l", "wideparen": "⌒",
    "overarc": "⌒", "overparen": "⌒", "wide": "⌒", "frown": "⌒", "arc": "⌒", "hat": "∠", "widehat": "∠", "sqrt": "√",
    "qquad": " ", "quad": " ", "neq": "≠", "ne": "≠", "leqslant": "≤", "leq": "≤", "le": "≤", "geqslant": "≥",
    "geq": "≥", "ge": "≥", "lt": "<", "gt": ">", "textless": "<", "textgreater": ">", "because": "∵",
    "therefore": "∴", "cdots": "…", "ldots": "…", "dots": "…", "colon": ":", "vert": "|", "lvert": "|", "rvert": "|",
    "bullet": "\n", "newline": "\n", "textdegree": "°",
    **{name: f" {name} " for name in ("sin", "cos", "tan", "cot", "sec", "csc", "tg", "ctg")},
    **dict.fromkeys(
        ("overline", "overrightarrow", "overleftrightarrow", "overset", "stackrel", "bar", "vec", "left", "right",
         "textbf", "textit", "textrm", "text", "mathrm", "mathit", "mathbf", "mathcal", "mathsf", "mbox", "emph",
         "boldsymbol", "operatorname", "displaystyle", "rm", "allowbreak", "underline", "uline", "big", "Big",
         "unit", "quantity", "number"), ""
    ),
}  # fmt: skip
_COMMAND = rf"\\({'|'.join(sorted(_COMMANDS, key=len, reverse=True))})(?![a-z]{{2}})"
_TERMINAL_COLOUR = r"\x1b\[[\d;]*m"
_TAG = r"(?i)</?(?:b|i|u|em|strong|span|font|var|math|mi|mn|mo|mrow|center)(?: +[a-z-]+=[^<>]{0,200})?>"
_BLOCK_TAG = r"(?i)</?(?:br|p|div|li|ul|ol)(?: +[a-z-]+=[^<>]{0,200})? ?/?>"
_ARGUMENT = r" *(\{[^{}]*\}|\w)"


def plain_signs(text: Tracked) -> Tracked:
    """Line ends stay. A fraction comes out in brackets, a power with ^ and a subscript with _."""
    text = _without_markup(text)
    text = _from_symbol_font(text)
    text = text.sub(r"[^\x00-\x7f\u4e00-\u9fff]|[\t\x0b\x0c`丄]", lambda match: _plain_character(match[0]))
    text = text.sub("([A-Z])\u0302", r"∠\1").sub("[\u0304\u0305]", "").sub(r"(?<![A-Z])([A-Z])∠([A-Z]{2})\b", r"∠\1\2")
    text = text.sub("=\u0338", "≠")
    return _from_ascii(_without_latex(text))


def _plain_character(character: str) -> str:
    if 0x20 <= (place := ord(character) - _SYMBOL_OFFSET) <= 0xFF:
        in_font = chr(place)
        return _SYMBOL_FONT.get(in_font, in_font if in_font.isascii() and not in_font.isalpha() else character)
    if character in _CHARACTERS:
        return _CHARACTERS[character]
    return "".join(_CHARACTERS.get(each, each) for each in unicodedata.normalize("NFKC", character))


def _without_markup(text: Tracked) -> Tracked:
    text = text.sub(r"\r\n?", "\n").sub(_TERMINAL_COLOUR, "").sub(_TAG, "").sub(_BLOCK_TAG, "\n")
    text = text.sub(r"(?i)<sup>([^<>]{1,20})</sup>", r"^{\1}").sub(r"(?i)<sub>([^<>]{1,20})</sub>", r"_{\1}")
    text = text.sub(r"&#?\w{2,8};", lambda match: html.unescape(match[0]))
    for emphasis in (r"\*\*([^*\s][^*\n]{0,200})\*\*", r"\*([A-Za-z]{1,5})\*"):
        text = text.sub(rf"(?<![A-Za-z\d)*]){emphasis}(?![A-Za-z\d(])", r"\1")
    text = text.sub(r"(?<=[A-Za-z])\^([23])\^", r"^\1")
    return text.sub(r"(?<=[A-Za-z])~([^~\s]{1,12})~", r"_{\1}")


def _from_symbol_font(text: Tracked) -> Tracked:
    """Pasted without its font, a sign is the Latin-1 character in the same place."""
    text = text.sub(r"Ö(?= ?[\d(])", "√").sub(r"(?<=[A-Z]) ?\^ ?(?=[A-Z]{2})", "⊥")
    text = text.sub(r"(?<=[A-Z]) ?@ ?(?=[A-ZÐ∠△])", "≅").sub(r"(?<=[A-Z])¢", "'").sub(r"(?<=\d) ´ (?=\d)", "*")
    text = text.sub(r"(?<=[A-Za-z\d] )[£³¹»](?= [\dA-Z])", lambda match: _SYMBOL_FONT[match[0]])
    # MathType's fonts do the same with letters.
    text = text.sub(r"(?:^|(?<=[在,，.．图知若是为]))Y ?(?=[A-X]{4}[中的是,，])", "▱")
    text = text.sub(r"(?:^|(?<=[在,，.．图知若是为将把求则])|(?<=Rt))V ?(?=[A-U]{3}[中的是为绕沿内和与≌∽])", "△")
    text = text.sub(
        r"(?<=[a-z\u4e00-\u9fff][^\x00-\x7f])e ?(?=O[\u4e00-\u9fff])|(?<=[是为在与交于])e ?(?=O(?![A-Z]))", "⊙"
    )
    text = text.sub(
        r"(?<=直线[a-z]) ?P ?(?=[a-z][,，.．])|(?<=[^\x00-\x7f][A-OQ-Z]{2})P(?=[A-OQ-Z]{2}[,，.．交])(?<!形...)", "∥"
    )
    d_is_a_point = re.search(r"(?<=[A-Z])D|D(?![A-Z]{3}|[a-z])", text.text)
    if "Ð" in text.text or (not d_is_a_point and re.search(r"(?:\b[Ii]n |在)D[A-Z]{3}(?![A-Z])", text.text)):
        text = text.sub(r"(?<![A-ZÐ])(?<!ral )(?<!gle )(?<!are )(?<!ram )(?<!形)D(?=[A-Z]{3}\b)", "△")
    return text


def _without_latex(text: Tracked) -> Tracked:
    text = text.sub(r"\\n(?![a-z])", "\n").sub(r"\\\$", "＄")
    if text.text.count("$") % 2 or re.search(r"^[^$]*\$ ?\d[\d.,]* [a-z]{3}[^$]*\$ ?\d", text.text):
        text = text.sub(r"\$(?= ?\d)", "＄")  # money
    if "$" in text.text or "\\" in text.text:
        # Spaces mean nothing in a formula, and programs that read pictures put one after each digit.
        formulas = [match.span() for match in re.finditer(r"\$+[^$]+\$+|\\\(.{1,300}?\\\)", text.text)]
        inside = {index for start, end in formulas for index in range(start, end)}
        text = text.sub(r"(?<=\d) (?=\d(?!/)|\. \d)|(?<=\d \.) (?=\d)", lambda m: "" if m.start() in inside else " ")
    text = text.sub(r"\\\\(?=frac|sqrt|angle|triangle)", lambda _: "\\")  # escaped twice
    text = text.sub(r"(?<=\bm )\\widehat|(?<=\bm)\\widehat|\\widehat(?= [A-Z] ?[A-Z]\b(?! [A-Z]\b))", "⌒")
    text = text.sub(r"\\frac ([A-Z]{2})([A-Z]{2})\b", r"(\1/\2)")  # two segments that lost their braces
    text = text.sub(r"\\frac ?\(([A-Z]{2})\)\(([A-Z]{2})\)", r"(\1/\2)")
    text = text.sub(r"\$|\\[()\[\]]|\\(?=[_%#&])|\\!", "").sub(r"\\[,;: ]", " ").sub(r"\\\\", "\n").sub("＄", "$")
    text = text.sub(r"\\hspace\*?\{[^{}]*\}|\\u(?:nder)?line *\{(?:[ ~]|\\q?quad|\\hspace\{[^{}]*\})*\}", "__")
    text = text.sub(r"\\(?:wide)?hat(?= *\{ *(?:\\mathrm *\{)?[A-Z] ?[A-Z] *\})", "⌒").sub(r"\\not *=", "≠")
    text = text.sub(_COMMAND, lambda match: _COMMANDS[match[1]]).sub(r"\\\|", "∥")
    text = text.sub(r"\^ *(?:\{ *([°' ]+)\}|([°']))", r"\1\2").sub(r"(?<=\d) ?\^ ?(?:[o0]\b|\{ ?[o0] ?\})", "°")
    text = text.sub(r"√ ?[\[(] ?3 ?[\])](?= ?\{)", "∛").sub(r"(?<=\d)\{,\}(?=\d)", ",")
    for _ in range(_MAX_NESTING):  # outwards from the innermost group
        before = text
        text = text.sub(
            r"([√∛^]) *\{ *([^{}]*?) *\}", lambda m: r"\1\2" if m[1] == "^" and m[2].isdigit() else r"\1(\2)"
        )
        text = text.sub(rf"\\[dtc]?frac{_ARGUMENT}{_ARGUMENT}", _fraction)
        if text is before:
            text = text.sub(r"(?<!frac)(?<!frac )(?<![}√∛^])(?<![}√∛^] )\{([^{}]*)\}", r"\1")
        if text is before:
            text = text.sub(r"(?<=\})( ?)\{([^{}]*)\}", r"\1\2")
        if text is before:
            break
    return text.sub("[{}]", "")


def _fraction(match: re.Match[str]) -> str:
    def operand(group: int) -> str:
        is_simple = re.fullmatch(r"[\d.]+|[A-Z ]+|\w", match[group].strip("{} "))
        return f"\\{group}" if is_simple else f"(\\{group})"

    return f"({operand(1)}/{operand(2)})".replace("\\1", _bare(match[1], 1)).replace("\\2", _bare(match[2], 2))


def _bare(argument: str, group: int) -> str:
    """A braced argument is written out, since its braces would read as the next round's groups."""
    return argument.strip("{} ") if argument.startswith("{") else f"\\{group}"


def _from_ascii(text: Tracked) -> Tracked:
    stand_ins = {"||": "∥", "//": "∥", "_|_": "⊥", "~=": "≅", "=~": "≅", "**": "^", "!=": "≠", "=/=": "≠", "<>": "≠"}
    stand_ins |= {"<=": "≤", ">=": "≥", "==": "=", "[": "(", "]": ")"}
    text = text.sub("|".join(map(re.escape, stand_ins)), lambda match: stand_ins[match[0]])
    text = text.sub(r"(?<=[A-Za-z']) *~ *(?=△|[Tt]riangle|[A-Z]{3})", "∼").sub("~", " ")
    text = text.sub(r"(?<=\d)·(?=\d)", ".").sub("·", "*")
    text = text.sub(r"(?i)(?<![a-z])sqrt(?![a-z]{2})|根号(?= ?[\d(一二三五六七十a-z])", "√").sub(
        r"(?<![A-Za-z])cbrt", "∛"
    )
    return text.sub(r"(?<![A-Za-z])[Pp]i(?![A-Za-z])", "π")
