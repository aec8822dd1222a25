"""Change the one = of a printed problem to ≠, > or "is not", and count the answers that are still called solved.

Only problems that were solved rightly, and whose answer depends on the number after the =, are counted.

python tools/measure_negations.py val --limit 300
"""

import argparse
import re

from measure_answers import arguments, attempt, chosen_rows

from fgeo_parser.metrics.marking import outcome

CHANGES = ("≠", ">", " is not ")
_NUMBER_GIVEN = re.compile(r"=\s*\d")


def needs_its_equation(args: argparse.Namespace, gold: dict) -> bool:
    """Whether the number matters: the problem is solved, and another number gives another result."""
    if gold["text"].count("=") != 1 or not _NUMBER_GIVEN.search(gold["text"]):
        return False
    other = gold | {
        "text": _NUMBER_GIVEN.sub(lambda given: given[0][:-1] + str(int(given[0][-1]) % 8 + 1), gold["text"])
    }
    return outcome(attempt(args, gold), gold) == "right" and outcome(attempt(args, other), gold) != "right"


def main() -> None:
    args = arguments(__doc__)
    problems = [gold for gold in chosen_rows(args) if needs_its_equation(args, gold)]
    for change in CHANGES:
        changed = [gold | {"text": gold["text"].replace("=", change)} for gold in problems]
        solved = [gold for gold in changed if attempt(args, gold).get("status") == "solved"]
        print(f"{change.strip():>6}: {len(solved)} of {len(problems)} are still called solved")
        for gold in solved[: args.show]:
            print(f"        {gold['id']}: {gold['text']}")


if __name__ == "__main__":
    main()
