"""For the text model: names of points go into capitals, and words into lower case. The grammar has `tokens`."""

import re

# Short words that could pass for two to four points.
SHORT_WORDS = frozenset(
    """am an as at be by cm dm do ft go he if in is it km me mm my no of on or pi rt so to up us we yd add and any arc
    are but can cos cut deg end far fig for get had has her his how its leg let lie low map may new nor not now off old
    one our out own per put ray row say see set she sin six sum tan ten the top two use via was way who why you also
    arcs axis base both come cuts does down draw each ends face feet find five flat fold foot form four from give goes
    half have help high inch into join just kite know last left legs lies like line long made make many mark mean meet
    more most move much must name near next only onto open over pair part path plus rays same show side sine size some
    sqrt such take than that them then they this thus true turn unit upon used very were what when wide will with work
    your yard""".split()  # noqa: SIM905
)
_SHAPES = (
    "triangles?|angles?|quadrilateral|parallelogram|rectangle|rhombus|square|trapez(?:oid|ium)|kite|sector|arc|"
    "segment|sides?|chord|diagonals?|line"
)
_RELATIONS = " is (?:perpendicular|parallel|tangent)| bisects"
_RUN = r"(?<![A-Za-z])[a-z]{2,4}(?![A-Za-z(])"
_LETTER = r"(?<![A-Za-z'])[a-z](?![A-Za-z'])"


def settle_case(text: str) -> str:
    if re.search(r"\b(?:FIND|WHAT|THE|TRIANGLE|ANGLE|CIRCLE|CALCULATE)\b", text):
        mostly_capitals = not re.search("[a-z]{3}", text)
        text = text.lower() if mostly_capitals else re.sub(r"\b[A-Z]{2,}\b", _lower_if_word, text)
    text = re.sub(r"\bRT(?= ?△)", "rt", text)
    text = re.sub(r"(?<=[a-z])(?=[A-Z]+(?![a-z]))|(?<=[A-Z]{2})(?=[a-z]{2})", " ", text)  # sinA, ABis
    text = re.sub(r"(?<![A-Za-z])[A-Z][a-z][A-Za-z]*", lambda match: match[0].lower(), text)
    text = re.sub(r"(^|[.?!:] )A(?= (?!is|and|are|lies|be|to|on|in|or)[a-z]{3}| \d)", r"\1a", text)
    text = re.sub(r"\bI(?= (?:have|need|am|know|do|can|want|think)\b)", "", text)
    text = _raise_names(text)
    text = re.sub(r"(?<=[A-Z]) ?_ ?(?=\d)|(?<=[A-Z])(?=\d(?![\d.]\d|\d))", "_", text)
    return re.sub(r"(?<=[A-Z'])(?<![A-Z]{2}) (?=[A-Z](?![A-Za-z]))", "\0", text).replace("\0", "")  # A B C


def _lower_if_word(match: re.Match[str]) -> str:
    word = match[0].lower()
    is_word = (len(word) > 2 and word in SHORT_WORDS and word[0] != "a") or len(set(word)) < len(word) or len(word) > 6
    return word if is_word or word in ("angle", "value", "and") else match[0]


def _raise_names(text: str) -> str:
    """Points typed in lower case: first where only a name can stand, then wherever those letters recur."""
    all_lower = not re.search("[A-Z]", text)

    def raised(match: re.Match[str]) -> str:
        run = match[2]
        return match[1] + (run.upper() if run not in SHORT_WORDS and len(set(run)) == len(run) else run)

    text = re.sub(rf"((?:[∠△▱⌒⊥∥∼≅形角]|\b(?:{_SHAPES})\b) ?)({_RUN})", raised, text)
    text = re.sub(rf"()({_RUN})(?= ?[⊥∥∼≅]| is an? (?:\w+ )?(?:{_SHAPES})|{_RELATIONS})", raised, text)
    text = re.sub(r"(⊙ ?)([a-z])\b", raised, text, flags=re.ASCII)
    if all_lower:
        text = re.sub(r"(?<![\dA-Za-z+*/-])(?![xyz]{2})[a-z]{2}(?= ?=)", lambda match: match[0].upper(), text)
        before = r"[∠角点圆于]|\b(?:angle|points?|at|circle|cent(?:er|re)|vertex)\b"
        text = re.sub(rf"((?:{before}) ?)((?![xyz]|a [a-z]{{5}}){_LETTER})", raised, text)
        after = r" (?:is|lies|be) (?:on|the|a)|(?: and |, ?|、)[a-z] (?:are|lie)| (?:are|lie) |[是为在]|分别"
        text = re.sub(rf"()((?![xyz]){_LETTER})(?={after})", raised, text)
    points = set(re.findall("[A-Z]", text))

    def recurring(match: re.Match[str]) -> str:
        return raised(match) if set(match[2].upper()) <= points else match[0]

    text = re.sub(rf"()({_RUN})", recurring, text)
    if all_lower:
        text = re.sub(rf"((?:sin|cos|tan) ?\(?|[A-Z](?: and |, ?|、))((?!a [a-z]){_LETTER})(?! ?=)", recurring, text)
    return text
