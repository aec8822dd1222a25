"""Draw twenty problems in other tools than ours, and solve each from its picture and its text.

    python tools/measure_newcomer.py [--out runs/newcomer] [--diagram-model PATH]

Needs the `dev` extra, Chromium, the font Breip and a Chinese font. The folder gets the pictures and their texts, the
output of `fgeo-parser batch --solve`, and its report. Pictures that are there already are kept.
"""

import argparse
from collections import Counter
from pathlib import Path

from newcomer.looks import LOOKS
from newcomer.problems import EXERCISES
from newcomer.scene import scene_of

from fgeo_parser import cli
from fgeo_parser.files import read_jsonl
from fgeo_parser.metrics.answers import TOLERANCE


def draw_all(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for number, exercise in enumerate(EXERCISES, 1):
        picture = folder / f"{number}.{'jpg' if 'photo' in exercise.look else 'png'}"
        picture.with_suffix(".txt").write_text(exercise.text, encoding="utf-8")
        if not picture.exists():
            LOOKS[exercise.look](scene_of(exercise), exercise.text).save(picture)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--out", type=Path, default=Path("runs/newcomer"))
    args, batch_options = parser.parse_known_args()
    draw_all(args.out / "problems")
    outputs = ["--out", str(args.out / "solved.jsonl"), "--html", str(args.out / "report.html")]
    if status := cli.main(["batch", str(args.out / "problems"), "--solve", *outputs, *batch_options]):
        raise SystemExit(status)
    outcomes: Counter[str] = Counter()
    for exercise, (_, row) in zip(EXERCISES, read_jsonl(args.out / "solved.jsonl"), strict=True):
        value = row.get("value")
        outcome = "unanswered" if value is None else "right" if abs(value - exercise.answer) < TOLERANCE else "wrong"
        outcomes[outcome] += 1
        detail = row.get("error") or row.get("reason") or f"{row['answer']}, for {exercise.answer}"
        print(f"{row['id']:>2} {exercise.look:<11}{outcome:<11}{detail}")
    print(", ".join(f"{outcomes[outcome]} {outcome}" for outcome in ("right", "wrong", "unanswered")))


if __name__ == "__main__":
    main()
