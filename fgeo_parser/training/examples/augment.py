"""The paper's augmentation: the same problem in another spelling and order."""

import random
from dataclasses import replace

from fgeo_parser.cdl.problem import Problem
from fgeo_parser.cdl.spellings import respell


def augment(problem: Problem, rng: random.Random) -> Problem:
    def varied(statements: list[str]) -> list[str]:
        return rng.sample([respell(statement, rng) for statement in statements], len(statements))

    # The data lists Shape, then Collinear, then Cocircular, which is reverse alphabetical order.
    construction = sorted(varied(problem.construction_cdl), key=lambda statement: statement[:3], reverse=True)
    return replace(
        problem,
        construction_cdl=construction,
        image_cdl=varied(problem.image_cdl),
        text_cdl=varied(problem.text_cdl),
        goal_cdl=problem.goal_cdl and respell(problem.goal_cdl, rng),
    )
