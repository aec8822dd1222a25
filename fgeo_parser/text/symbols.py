"""For the text model: one spelling for each symbol, whether it came as Unicode, LaTeX or an ASCII stand-in."""

import re
import unicodedata

# Before NFKC, which would turn x² into x2 and º into o.
_BEFORE_NFKC = str.maketrans(
    {"²": "^2", "³": "^3", "º": "°", "˚": "°", "℃": "°", "″": "''", "´": "'", "㎡": "m^2", "㎠": "cm^2"}
    | {chr(0x2080 + digit): f"_{digit}" for digit in range(10)}
    | {c: "{" + unicodedata.normalize("NFKC", c) + "}" for c in "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"}
    | {chr(0x2460 + index): f"({index + 1})" for index in range(9)}
)
_LOOK_ALIKES = {
    "∠": "∡∢Ð", "△": "∆Δ⊿▵▲", "⊙": "⨀○◯☉", "▱": "□◇", "⌒": "⁀︵⏜◠", "⊥": "⟂丄", "∥": "‖⫽", "∼": "∽", "≅": "≌≡",
    "-": "−–—﹣‐", "*": "×·•∙⋅", "/": "÷⁄∕", "'": "′ʹ’‘`", '"': "“”", ".": "。", ":": "∶", "°": "∘", "α": "ɑ",
    "(": "[【", ")": "]】", "": "$\u200b\u200c\u200d\u2060\ufeff\xad\x7f\x80",
}  # fmt: skip
_AFTER_NFKC = str.maketrans({other: symbol for symbol, others in _LOOK_ALIKES.items() for other in others})

_COMMANDS = {
    "measuredangle": "∠", "angle": "∠", "bigtriangleup": "△", "triangle": "△", "Delta": "△", "odot": "⊙",
    "bigodot": "⊙", "parallelogram": "▱", "square": "▱", "Box": "▱", "parallel": "∥", "perp": "⊥", "bot": "⊥",
    "backsim": "∼", "sim": "∼", "cong": "≅", "approx": "≈", "circ": "°", "degree": "°", "prime": "'", "cdot": "*",
    "times": "*", "div": "/", "pi": "π", "alpha": "α", "beta": "β", "gamma": "γ", "delta": "δ", "theta": "θ",
    "phi": "φ", "varphi": "φ", "widehat": "⌒", "wideparen": "⌒", "overarc": "⌒", "overparen": "⌒", "frown": "⌒",
    "arc": "⌒", "hat": "∠", "sin": " sin ", "cos": " cos ", "tan": " tan ", "sqrt": "√", "qquad": " ", "quad": " ",
    "underline": "__", "hspace": "__",
    **dict.fromkeys(
        ("overline", "overrightarrow", "overleftrightarrow", "overset", "stackrel", "bar", "vec", "left", "right",
         "textbf", "textit", "textrm", "text", "mathrm", "mathit", "mathbf", "operatorname", "displaystyle", "rm"), ""
    ),
}  # fmt: skip
_COMMAND = re.compile(rf"\\({'|'.join(sorted(_COMMANDS, key=len, reverse=True))})")
_GROUP = r"\s*(\{[^{}]*\}|\w)"
_MAX_NESTING = 20


def plain_symbols(text: str) -> str:
    for emphasis in (r"\*\*([^*\s][^*\n]*)\*\*", r"\*([A-Za-z]{1,5})\*"):  # as Markdown has it
        text = re.sub(rf"(?<![A-Za-z\d)*]){emphasis}(?![A-Za-z\d(])", r"\1", text)
    text = re.sub(r"(?<![A-Za-z\d])([A-Z]{1,2})\u0302", r"∠\1", unicodedata.normalize("NFD", text))  # AB̂C
    text = unicodedata.normalize("NFKC", text.translate(_BEFORE_NFKC)).translate(_AFTER_NFKC)
    text = re.sub(r"\\[()]|\\(?=[_%])", "", re.sub(r"\\[,;:! \\]", " ", text))
    text = re.sub(r"\\hspace\*?\{[^{}]*\}", "__", text)
    text = _COMMAND.sub(lambda match: _COMMANDS[match[1]], text)
    text = re.sub(r"\^\s*(?:\{\s*([°'])\s*\}|([°']))|(?<=\d)\^(?:o\b|\{o\})", lambda m: m[1] or m[2] or "°", text)
    text = re.sub(r"(?<=[A-Za-z])~([^~\s]{1,8})~", r"_{\1}", text)  # subscripts as Markdown has them
    text = _without_braces(text)
    text = re.sub(r"\|\||//|\\\|", "∥", text).replace("_|_", "⊥").replace("~=", "≅").replace("**", "^")
    text = re.sub(r"(?<=[A-Za-z])\s*~\s*(?=△|[Tt]riangle|[A-Z]{3})", "∼", text).replace("~", " ")
    text = re.sub(r"\|([A-Za-z]{2})\|", r"\1", text)
    text = re.sub(r"(?<![A-Z\d°)])(?<![A-Z\d°)] )<\s?(?=[A-Za-z\d])", "∠", text)
    return re.sub(r"\s+", " ", text).strip()


def _without_braces(text: str) -> str:
    """Works outwards from the innermost group."""
    # A whole number before a plain fraction is a mixed number.
    text = re.sub(r"(?<![\d.])(\d+)\s*\\[dt]?frac\s*\{(\d+)\}\s*\{(\d+)\}", r"(\1+\2/\3)", text)
    text = re.sub(r"(?<![\d./])(\d+)(?:\s*\{(\d/\d)\}| (\d/\d{1,2})\b)", lambda m: f"({m[1]}+{m[2] or m[3]})", text)
    for _ in range(_MAX_NESTING):
        before = text
        text = re.sub(r"([√^])\s*\{([^{}]*)\}", lambda m: m[1] + _operand(m[2]), text)
        text = re.sub(rf"\\[dt]?frac{_GROUP}{_GROUP}", lambda m: f"({_operand(m[1])}/{_operand(m[2])})", text)
        if text == before:
            text = re.sub(r"(?<!frac)(?<!\})\{([^{}]*)\}", r"\1", text)
        if text == before:
            break
    return re.sub(r"[{}]", "", text)


def _operand(group: str) -> str:
    inside = group.strip("{} ")
    return inside if re.fullmatch(r"[\d.]+|[A-Z ]+|\w", inside) else f"({inside})"
