"""The parts that a problem is scored in, each as a set of statements in normal form."""

from fgeo_parser.cdl import Construction, Problem, normal_form

DIAGRAM_PARTS = ("construction", "image", "diagram")
LANGUAGE_PARTS = ("text", "goal", "language")
PARTS = (*DIAGRAM_PARTS, *LANGUAGE_PARTS, "merged")
PART_KEYS = {
    "construction": ("construction_cdl",),
    "image": ("image_cdl",),
    "diagram": ("construction_cdl", "image_cdl"),
    "text": ("text_cdl",),
    "goal": ("goal_cdl",),
    "language": ("text_cdl", "goal_cdl"),
    "merged": ("construction_cdl", "image_cdl", "text_cdl", "goal_cdl"),
}


def split_into_parts(problem: Problem, along: Construction) -> dict[str, set[str]]:
    """Map each of PARTS to its statements, normalised along the collinear points of `along`."""

    def forms(statements: list[str]) -> set[str]:
        return {normal_form(statement, along) for statement in statements}

    construction = forms(problem.construction_cdl)
    image = forms(problem.image_cdl)
    text = forms(problem.text_cdl)
    goal = forms(problem.statements("goal_cdl"))
    # A goal may be spelled like a condition (`Equal(a,b)`), yet asking is not stating.
    asked = {f"Goal({statement})" if statement.startswith("Equal(") else statement for statement in goal}
    return {
        "construction": construction,
        "image": image,
        "diagram": construction | image,
        "text": text,
        "goal": goal,
        "language": text | asked,
        "merged": construction | image | text | asked,
    }
