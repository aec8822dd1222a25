"""Values as a figure writes them, such as "(2x+5)°" and "3√2"."""

import re


def written(expression: str, degrees: bool = False) -> str:
    text = re.sub(r"sqrt\((\w+)\)", r"√\1", expression).replace("sqrt", "√").replace("pi", "π")
    text = re.sub(r"\*\*([23])(?![\d.])", lambda match: "²³"[int(match[1]) - 2], text).replace("**", "^")
    text = re.sub(r"(?<![/√^]\d)(?<![/√]\d\d)(?<![a-z])\*(?![\d.])", "", text).replace("*", "·").replace("-", "−")
    if not degrees:
        return text
    return f"({text})°" if re.search("[+−/]", text) else f"{text}°"
