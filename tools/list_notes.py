"""Write docs/notes.md from the table of messages.

python tools/list_notes.py
"""

from pathlib import Path

from fgeo_parser.messages import table

PAGE = Path(__file__).parents[1] / "docs" / "notes.md"
INTRODUCTION = """# Notes

A note is a remark about a problem or its answer. It has a `code` that stays the same from release to release, a
`severity`, a `message` in English or Chinese, and perhaps a place: a `span` of the text (the first character, and one
past the last) or a `box` of the picture (left, top, right, bottom). Its `values` fill the message's braces. Let
programs test the code, since the wording may change. `tools/list_notes.py` writes this page.
"""
HEADINGS = {
    "error": "`error`: the answer is withheld",
    "doubt": "`doubt`: it stands beside the answer, which is only a guess if it needs what is in doubt",
    "info": "`info`: routine",
}


def page() -> str:
    lines = [INTRODUCTION]
    for severity, heading in HEADINGS.items():
        entries = sorted((code, entry["en"]) for code, entry in table().items() if entry.get("severity") == severity)
        lines += [f"## {heading}\n", "| Code | Message |", "|---|---|", *(f"| `{c}` | {m} |" for c, m in entries), ""]
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
