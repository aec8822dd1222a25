"""Words that tell a question from the rest of a page."""

import re

ASKS = re.compile(
    r"(?i:\b(?:find|calculate|work out|determine|compute|solve|evaluate|prove|show that|express|estimate|write down"
    r"|what|which|how (?:many|much|long|far|high|tall|wide|deep|large|big))\b)"
    r"|求|多少|计算|证明|[?]|__|\( *[A-D]? *\)\W*$|(?:[=为是于]|\bis|\bequal to) *\(?\W*$"
)
INSTRUCTS = re.compile(
    r"(?i)\b(?:give|round|leave|use|take|assume|correct to|nearest|decimal places?|significant|in terms of)\b"
    r"|结果|精确|保留|单位|参考数据|π *取"
)
GEOMETRY = re.compile(
    r"(?i)angle|circ|squar|rhomb|trapez|parallel|perpendic|gon\b|gons\b|quadri|kite|radi|diamet|chord|tangent|secant"
    r"|\barc|sector|segment|area|perimet|length|width|height|\bsides?\b|hypoten|degree|diagram|figure|shape|\blines?\b"
    r"|\bpoints?\b|bearing|distan|ladder|shadow|elevation|depression|\b(?:tall|high|far|long|wide)\b|\b(?:sin|cos|tan)"
    r"|[∠△⊙▱⊥∥°⌒图形角圆边线径弧弦]|面积|周长|长|高|宽|距离|(?-i:\b[A-Z]{2,4} *=)"
)
CHOICE = re.compile(r"\(?[A-E][.)、:](?! *$)|\([A-E]\)")
PART = re.compile(r"\((?:[a-h]|i{1,3}|iv|\d\d?)\)|[a-h]\)|[a-h]\. |[①-⑥]")
BRACKETED_NUMBER = re.compile(r"\((\d\d?)\)\.? *")
PART_LETTER = re.compile(r"\(?([a-l])(?:\)|\.(?!\S)) *")
# What a problem states, as an instruction for several problems does not.
GIVEN = re.compile(
    r"(?<![A-Z])(?!NOT|ALL|THE|AND)[A-Z]{2,4}(?![A-Z])(?! [A-Z]{4})|(?<!π)(?<!π )=|[△⊙⊥∥°]|\d ?(?:[cmk]?m\b|ft|厘?米)"
)
ENDS_SENTENCE = re.compile(r"(?:[.?!。:;]|__|\( *[A-D]? *\))[\s)°\"”]*$")
WORKING = re.compile(r"(?i)[∵∴]|^(?:解|答|证明?) *[:,]|^(?:answer|ans|solution|sol|working|explanation)\b *[:.=_]")

# "3.", "3)", "3、", "Q3", "Question 3", "第3题", "例3"
NUMBER = re.compile(
    r"(?:(?i:question|problem|exercise|example|q|no\.|#)\.? *(\d{1,3})\b(?: of \d+)?[.:)]?"
    r"|第 *(\d{1,3}) *题(?! *图|\))[.:、]?"
    r"|[【\[]?(?:例|例题|变式|练习|题目?) *(\d{1,2})[.:、】\]]?"
    r"|(\d{1,3}) ?(?:[.、](?!\d)|\)|:(?= [A-Z])|,(?=[一-鿿(])))\s*"
)
BARE_NUMBER = re.compile(r"(\d{1,2}(?:\.\d\d?(?=.))?)(?:$| +(?=[A-Z][a-z]* [a-zA-Z]|[A-Z]{2,} [a-z])| *(?=如图|已知))")
CAPTION_NUMBER = re.compile(r"\(?第? *(\d{1,3}) *题 *图?\)?$|(?i:(?:figure|diagram) for (?:question|problem) (\d+))")
FIGURE_NAME = re.compile(r"(?:图|(?i:fig(?:ure|\.)?)) *(\d+(?:[.\-]\d+)*|[①-⑥])")
SPARE = "备用图"  # a second copy of a figure, to draw on

MARKS = r"[(\[] *(?:total[^)\]]*?|本小?题[^)]*?|每小?题[^)]*?)?\d+ *(?:marks?|points?|pts?|分) *[)\]]"
# A whole piece that is no part of any problem.
FURNITURE = re.compile(
    rf"(?i){MARKS}|\[\d\]|\d+ marks?|\(?(?:fig(?:ure)?|diagram)\.? *(?:[\d.\-]+[a-z]?)?\)?"
    r"|\(?(?:图|备用图) *[\d①-⑥\-.甲乙 ]*\)?"
    r"|\(?(?:note:? *)?(?:(?:the )?(?:diagram|figure)s? *(?:is |are )?)?not(?: (?:accurately|drawn|to|scale))*\.?\)?"
    r"|(?:(?:accurately|drawn|to scale|scale) ?)+\.?|(?:name|date|class|period|score|姓名|班级|学号|得分)[ :_].*"
    r"|\S*\w\.[a-z]{2,}/\S*|\S+/\S+\?\w+=\S*|(?:https?:|www\.).*|page \d+.*"
    r"|第 *\d+ *页.*|.*© *(?:\d{4}|[a-z]{3}).*|turn over\W*|\W*\w{0,6} ?=? ?(?:\.{4}|…).*"
    r"|(?:(?:your )?answer|答案)[ :]*_*(?: *\[\d\])?|[ :]*_+ *\[\d\]"
    r"|(?:check|submit|show|next|previous|skip|your)(?: (?:answer|question|hint|solution))?:?"
)
# The same within a line: the marks for a question, an answer's dotted line, the exam that it came from.
ASIDE = (
    rf"(?i){MARKS}|\[\d\] *$|\b(?:diagram|figure) not (?:accurately drawn|drawn (?:accurately|to scale)|to scale)\.?"
    r"|\(see (?:the )?fig(?:ure|\.) ?[\d.\-]*\)\.?"
    r"|[.…]{5,}.*|^ *[(\[【](?:[^)\]】]*(?:(?:19|20)\d\d|[·•]|中考|期[中末]|模|教材|改编)[^)\]】]*)[)\]】]"
)

_MEASURE = re.compile(r"[\w.]{1,6} ?平方[厘分千毫]?米")
_WORD = re.compile(r"[A-Za-z][a-z]+")
_CHINESE = re.compile("[一-鿿]")


def captioned_number(caption: str) -> str | None:
    """The problem that a figure's first caption names."""
    match = CAPTION_NUMBER.match(caption)
    return match and (match[1] or match[2])


def word_count(text: str) -> float:
    """Two Chinese characters count as a word."""
    return len(_WORD.findall(text)) + len(_CHINESE.findall(text)) / 2


def is_chinese(text: str) -> bool:
    return len(_CHINESE.findall(text)) > len(_WORD.findall(text)) / 2


def is_wordy(text: str) -> bool:
    """More than a figure's label would say."""
    is_short_question = re.match(r"[\W\d]*(?:[A-Z][a-z]|求)", text) and ASKS.search(text)
    if _MEASURE.fullmatch(text):
        return False
    is_formulas = len(text) > 15 and len(re.findall("[=⊥∥]", text)) > 1 and bool(re.search("[,;]", text))
    return (
        word_count(text) >= (2 if is_chinese(text) else 3)
        or is_formulas
        or bool(is_short_question and not re.match(r"[A-Z][a-z]+ *=", text))
    )
