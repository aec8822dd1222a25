"""List the commonest clauses of a corpus that the grammar cannot read, and the share that it reads, by set.

python tools/list_unread.py data/school/school.jsonl --language en --top 30

Each row is JSON with a `text`. Pictures are not opened, so a clause that needs one, such as "∠1", counts as unread.
"""

import argparse
import re
import statistics
import time
from collections import Counter, defaultdict
from pathlib import Path

from fgeo_parser.files import read_jsonl
from fgeo_parser.text.grammar import interpret, parse_text


def pattern(clause: str) -> str:
    """Without its own letters and numbers, so that like clauses are counted together."""
    return re.sub(r"\d+(\.\d+)?", "#", re.sub(r"(?<![A-Za-z])[A-Z]+(?![a-z])", "@", " ".join(clause.split())))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--sets", nargs="+")
    parser.add_argument("--language", choices=("en", "zh"))
    parser.add_argument("--no-pictures", action="store_true", help="leave out the rows that have a picture")
    parser.add_argument("--top", type=int, default=20)
    args = parser.parse_args()
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    clauses: Counter[str] = Counter()
    words: Counter[str] = Counter()
    seconds = []
    for path in args.files:
        for _, row in read_jsonl(path):
            name = row.get("set", path.stem)
            if (
                not row.get("text")
                or (args.sets and name not in args.sets)
                or (args.no_pictures and row.get("diagram"))
            ):
                continue
            started = time.process_time()
            parsed = parse_text(row["text"])
            if args.language not in (None, parsed.language):
                continue
            draft = interpret(parsed)
            seconds.append(time.process_time() - started)
            read = {each.span for each in (*draft.statements, *draft.questions) if each.span}
            read -= {clause.span for clause in parsed.unread}
            counts[name].update(texts=1, whole=not parsed.unread, read=len(read), unread=len(parsed.unread))
            clauses.update(pattern(row["text"][slice(*clause.span)]) for clause in parsed.unread)
            words.update(word for clause in parsed.unread for word in clause.words)
    for clause, count in clauses.most_common(args.top):
        print(f"{count:5}  {clause}")
    print("Unknown words:", ", ".join(f"{word} {count}" for word, count in words.most_common(args.top)))
    print(f"{'set':22}{'texts':>6}{'read in full':>14}{'clauses read':>14}")
    for name, count in sorted(counts.items()):
        share = count["read"] / max(count["read"] + count["unread"], 1)
        print(f"{name:22}{count['texts']:6}{count['whole'] / count['texts']:14.0%}{share:14.0%}")
    if seconds:
        print(
            f"CPU time for a text: median {statistics.median(seconds) * 1e3:.0f} ms, most {max(seconds) * 1e3:.0f} ms"
        )


if __name__ == "__main__":
    main()
