"""The one string in which a model writes a diagram's logic forms: "form; form; ..."."""

from collections.abc import Iterable

from fgeo_parser.errors import InputError
from fgeo_parser.intergps.diagram import Diagram
from fgeo_parser.intergps.forms import Form, parse_form

INSTRUCTION = "Describe the diagram in geometric formal language. The answer may be empty."


def join_forms(forms: Iterable[Form]) -> str:
    return "; ".join(map(str, forms))


def read_forms(output: str, cut: bool = False) -> Diagram:
    """Exact repeats are removed. `cut` says that the length limit ended the output."""
    forms = []
    warnings = ["The parser's output reached its length limit, so forms may be missing."] if cut else []
    for text in dict.fromkeys(filter(None, map(str.strip, output.split(";")))):
        try:
            forms.append(str(parse_form(text)))
        except InputError as error:
            warnings.append(f"Dropped {text[:80]!r}: {error}.")
    return Diagram(list(dict.fromkeys(forms)), warnings=warnings)
