"""Text to trees, by recursive descent. Which names exist and what they take is decided in `statements`."""

import re
import unicodedata

from fgeo_parser.cdl.terms import Argument, CDLError, Expression, Term

MAX_LENGTH = 600
MAX_DEPTH = 20
MAX_OPERATIONS = 60
FUNCTIONS = ("sqrt", "sin", "cos", "tan")

_NUMBER = r"[0-9]+\.?[0-9]*|\.[0-9]+"
_TOKEN = re.compile(rf"[A-Za-z]+|{_NUMBER}|\*\*|\S")
_SUPERSCRIPTS = str.maketrans({"²": "**2", "³": "**3", "^": "**", "−": "-", "×": "*", "π": " pi "})


def parse_term(text: str) -> Term:
    reader = _Reader(text)
    if not reader.at_term():
        raise CDLError("a statement has the form Name(arguments)")
    term = reader.term()
    reader.expect("")
    return term


def parse_expression(text: str) -> Expression:
    """Also reads `2x` and `x^2`, which print as `2*x` and `x**2`."""
    reader = _Reader(text)
    expression = reader.sum()
    reader.expect("")
    return expression


class _Reader:
    def __init__(self, text: str) -> None:
        if len(text) > MAX_LENGTH:
            raise CDLError(f"it is longer than the limit of {MAX_LENGTH} characters")
        self.tokens = [*_TOKEN.findall(unicodedata.normalize("NFKC", text.translate(_SUPERSCRIPTS))), "", ""]
        self.position = 0
        depth = 0
        for token in self.tokens:
            depth += (token == "(") - (token == ")")
            if depth > MAX_DEPTH:
                raise CDLError(f"its brackets nest deeper than the limit of {MAX_DEPTH}")
        if sum(token not in "()," and not token[0].isupper() for token in self.tokens) > 2 * MAX_OPERATIONS:
            raise CDLError(f"it has more than the limit of {MAX_OPERATIONS} arithmetic operations")

    @property
    def token(self) -> str:
        return self.tokens[self.position]

    def take(self) -> str:
        self.position += 1
        return self.tokens[self.position - 1]

    def expect(self, token: str) -> None:
        if self.token != token:
            raise self.unexpected(f"'{token}'" if token else "the end")
        self.take()

    def unexpected(self, wanted: str) -> CDLError:
        return CDLError(f"expected {wanted} but found " + (f"'{self.token}'" if self.token else "the end"))

    def at_term(self) -> bool:
        name = self.token
        return len(name) > 2 and name.isalpha() and name not in FUNCTIONS and self.tokens[self.position + 1] == "("

    def term(self) -> Term:
        name = self.take()
        self.expect("(")
        arguments = [self.argument()]
        while self.token == ",":
            self.take()
            arguments.append(self.argument())
        self.expect(")")
        return Term(name, tuple(arguments))

    def argument(self) -> Argument:
        if self.at_term():
            return self.term()
        if not "A" <= self.token[:1] <= "Z":
            return self.sum()
        points = ""
        while "A" <= self.token[:1] <= "Z":
            points += self.take()
        if not points.isupper():
            raise CDLError(f"a point is one capital letter, but found '{points}'")
        return points

    def sum(self) -> Expression:
        left = self.product()
        while self.token in ("+", "-"):
            left = Expression(self.take(), (left, self.product()))
        return left

    def product(self) -> Expression:
        left = self.power()
        while self.token in ("*", "/", "(") or self.token.islower():
            operator = self.take() if self.token in ("*", "/") else "*"
            left = Expression(operator, (left, self.power()))
        return left

    def power(self) -> Expression:
        if self.token == "-":
            self.take()
            return Expression("negate", (self.power(),))
        base = self.atom()
        return Expression(self.take(), (base, self.power())) if self.token == "**" else base

    def atom(self) -> Expression:
        if self.token in FUNCTIONS:
            return Expression(self.take(), (self.bracketed(),))
        if self.token == "(":
            return self.bracketed()
        if re.fullmatch(_NUMBER, self.token):
            whole, _, decimals = self.take().partition(".")
            return Expression(f"{int(whole or 0)}.{decimals}".rstrip("."))
        if self.token == "pi" or re.fullmatch("[a-zα-ω]", self.token):
            return Expression(self.take())
        if re.fullmatch("[a-z]{2}", self.token):  # a product of two variables
            return Expression("*", tuple(map(Expression, self.take())))
        raise self.unexpected("a number or a one-letter variable")

    def bracketed(self) -> Expression:
        self.expect("(")
        inside = self.sum()
        self.expect(")")
        return inside
