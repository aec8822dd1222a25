"""Typeset FormalGeo7K's problems, and measure how well they are read and answered from the page alone.

python tools/measure_pages.py answers --split val --limit 150
python tools/measure_pages.py answers --photos --limit 60
python tools/measure_pages.py worksheets
python tools/measure_pages.py time --limit 30
"""

import argparse
import os
import random
import re
import statistics
import time
import unicodedata
from collections import Counter
from contextlib import suppress
from difflib import SequenceMatcher
from pathlib import Path

import cv2
import numpy as np
from typeset import pages, photos, problems, worksheets

from fgeo_parser import InputError, parse, solve
from fgeo_parser.metrics.marking import outcome
from fgeo_parser.page import read_page
from fgeo_parser.vision.picture import load_picture

_SAME_FIGURE = 0.8  # the correlation of two figures' ink
_SAME_TEXT = 0.9


def plain(text):
    """Without the differences that change no meaning."""
    text = re.sub(r"\\widehat\{(\w+)\}", r"⌒\1", re.sub(r"\\sqrt\{(\w+)\}", r"√\1", text)).replace("//", "∥")
    text = unicodedata.normalize("NFKC", text.replace("²", "^2")).translate(str.maketrans("。、'≅∼", ".,′≌∽"))
    return re.sub(r"(\(\)|_+)$", "", re.sub(r"\s", "", text))


def marked(problem, diagram, text):
    """The outcome, and the text that was read."""
    try:
        parsed = parse(diagram, text)
        row = solve(parsed).to_row()
    except InputError as error:
        return "unanswered", str(error)
    return outcome(row, {"id": problem.id, "answer": problem.answer, "text": problem.text}), row.get("text") or ""


def measure_answers(sample, paths, show):
    typed, printed, exact = Counter(), Counter(), 0
    for problem, path in zip(sample, paths, strict=True):
        with_text, _ = marked(problem, problem.picture, problem.text)
        alone, text = marked(problem, path, None)
        typed[with_text] += 1
        printed[alone] += 1
        exact += (is_exact := plain(text) == plain(problem.text))
        if show and alone != with_text:
            print(f"{path}: {alone}, and {with_text} if typed.", "" if is_exact else f"\n  {problem.text}\n  {text}")
    print(f"{len(sample)} problems, of which {exact} were read with no character wrong")
    for name, counts in (("typed", typed), ("from the page", printed)):
        print(f"{name}: {counts['right']} right, {counts['wrong']} wrong")
    print(f"right answers, as a share of those with the text typed: {printed['right'] / max(typed['right'], 1):.1%}")


def ink_of(picture):
    darkness = 255 - np.asarray(picture.convert("L"))
    left, top, width, height = cv2.boundingRect((darkness > 60).astype(np.uint8))
    small = cv2.resize(darkness[top : top + height, left : left + width], (48, 48), interpolation=cv2.INTER_AREA)
    return cv2.GaussianBlur(small.astype(np.float32), (0, 0), 1.5).ravel()


def fault(problem, found):
    if found is None:
        return "not found"
    if bool(found.figure) != bool(problem.picture):
        return "a figure that is not its own" if found.figure else "no figure"
    if found.figure:
        likeness = np.corrcoef(ink_of(found.figure), ink_of(load_picture(problem.picture)))[0, 1]
        if likeness < _SAME_FIGURE:
            return f"another figure, or a part of it ({likeness:.2f})"
    question = re.split(r"\nA\.", found.text)[0]  # without its choices
    is_same = SequenceMatcher(None, plain(question), plain(problem.text), autojunk=False).ratio() > _SAME_TEXT
    return None if is_same else f"another text: {found.text!r} for {problem.text!r}"


def measure_worksheets(sheets):
    right = total = invented = 0
    for path, printed in sheets.items():
        found = {each.number: each for each in read_page(path)}
        faults = {number: fault(problem, found.get(number)) for number, problem in printed.items()}
        right += sum(each is None for each in faults.values())
        total += len(printed)
        invented += len(found.keys() - printed.keys())
        print(path.name, *found, *(f"\n  {number}: {each}" for number, each in faults.items() if each))
    print(f"{right} of {total} problems found with their own figure and text; {invented} that are not there")


def measure_time(paths):
    screenshots = [path for path in paths if path.suffix == ".png"]
    parse(screenshots[0])
    for name, step in (("finding and reading the question", read_page), ("the whole parse", parse)):
        seconds = []
        for path in screenshots:
            started = time.process_time()
            with suppress(InputError):
                step(path)
            seconds.append(time.process_time() - started)
        print(f"{name}: median {statistics.median(seconds):.2f}, mean {statistics.mean(seconds):.2f}, ", end="")
        print(f"most {max(seconds):.2f} CPU seconds, over {len(seconds)} screenshots")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=("answers", "worksheets", "time"))
    parser.add_argument("--data", type=Path, default=os.environ.get("FORMALGEO7K"), help="default: $FORMALGEO7K")
    parser.add_argument("--split", default="val")
    parser.add_argument("--limit", type=int, default=150, metavar="N", help="the size of the sample")
    parser.add_argument("--photos", action="store_true", help="turn each page into a simulated photo")
    parser.add_argument("--pages", type=Path, default=Path("outputs/pages"), metavar="DIR", help="where they are kept")
    parser.add_argument("--show", action="store_true", help="print the problems whose two outcomes differ")
    args = parser.parse_args()
    if not args.data:
        parser.error("give --data, or set FORMALGEO7K")
    folder = args.pages / args.split
    if args.what == "worksheets":
        measure_worksheets(worksheets.typeset(problems.sample(args.data, args.split, 400, seed=1), folder / "sheets"))
        return
    sample = problems.sample(args.data, args.split, args.limit)
    paths = pages.typeset(sample, folder)
    if args.what == "time":
        measure_time(paths)
        return
    if args.photos:
        for place, path in enumerate(paths):
            paths[place] = path.with_name(f"photo_{path.stem}.jpg")
            if not paths[place].exists():
                photos.photograph(path, random.Random(path.stem), paths[place])
    measure_answers(sample, paths, args.show)


if __name__ == "__main__":
    main()
