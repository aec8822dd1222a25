"""What a faultless reader of a split's texts would score, and which defects of the texts hold it back.

The reader is the labeller that makes training targets: it sees the gold, and keeps what the text says.
"""

import argparse
import re
from collections import Counter

from fgeo_parser.cdl import Construction, normal_form
from fgeo_parser.cdl.statements import well_formed
from fgeo_parser.datasets.dataset import Dataset
from fgeo_parser.figure.grounding.scene import Scene
from fgeo_parser.metrics import LANGUAGE_PARTS, evaluate
from fgeo_parser.text.reading import ground
from fgeo_parser.training.examples.text.labelling import label


def defect(statement: str, text: str) -> str:
    if not well_formed([statement]):
        return "the gold is malformed"
    if re.search(r"(Add|Sub|Mul|Div)\(", statement) and re.search(r"(Add|Sub|Mul|Div)\(", text):
        return "the text garbles a sum or ratio, and loses its number"
    if re.search(r"(Sin|Cos|Tan)\(", statement):
        return "the text cuts an angle's name short"
    return "the text has other letters than the gold, or another fault"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", default="val")
    records = Dataset().records(parser.parse_args().split)
    for wording in ("templated", "printed"):
        printed = wording == "printed"
        for language in ("en", "zh"):
            read, gold, causes = {}, {}, Counter[str]()
            for record in records:
                text, problem = record.texts.get((wording, language)), record.problem
                if not text or (printed and not problem.extra["source"].startswith("GeoQA")):
                    continue
                passage, construction = label(text, problem, printed), Construction(problem.construction_cdl)
                scene = Scene(construction if printed else Construction(()))
                gold[record.id] = problem
                said = read[record.id] = ground(passage.tokens, passage.conditions, passage.goals, scene)
                found = {normal_form(s, construction) for s in [*said.text_cdl, said.goal_cdl or ""]}
                lost = [
                    s for s in [*problem.text_cdl, problem.goal_cdl or ""] if normal_form(s, construction) not in found
                ]
                causes.update(defect(statement, text) for statement in lost[: not printed])
            parts = evaluate(read, gold, parts=LANGUAGE_PARTS).parts
            scores = ", ".join(f"{p} {parts[p]['match']:.1f} / {parts[p]['perfect']:.1f}" for p in LANGUAGE_PARTS)
            print(f"{wording}, {language}, {len(gold)} problems. Match / perfect: {scores}")
            for cause, count in causes.most_common():
                print(f"  {100 * count / len(gold):.1f}% of problems: {cause}")


if __name__ == "__main__":
    main()
