"""One problem, typed in many ways, gives one parse."""

import pytest

from fgeo_parser.cdl import Construction, normal_form
from fgeo_parser.parsing.pipeline import Request, shared_pipeline

CONSTRUCTION = ["Shape(AB,BD,DA)", "Shape(AD,DC,CA)", "Collinear(BDC)"]
FACTS = ["Equal(MeasureOfAngle(ABD),30)", "Equal(LengthOfLine(AB),2*sqrt(3))", "PerpendicularBetweenLine(BD,AD)"]
WAYS = [
    "In △ABC, ∠B = 30°, AB = 2√3 and AD ⊥ BC. Find AD.",
    r"In $\triangle ABC$, $\angle B = 30^\circ$, $AB = 2\sqrt{3}$ and $AD \perp BC$. Find $AD$.",
    r"In \(\Delta ABC\), \(m\angle B=30^{\circ}, AB=2\sqrt3\,\text{cm}, \overline{AD}\bot\overline{BC}\). Find AD.",
    "Ｉｎ △ＡＢＣ，∠Ｂ＝３０°，ＡＢ＝２√３，ＡＤ⊥ＢＣ．Ｆｉｎｄ ＡＤ．",
    "In triangle ABC, angle B = 30 degrees, AB = 2 root 3 cm and AD is perpendicular to BC. How many cm long is AD?",
    "In ΔABC, <B = 30, AB = 2*sqrt(3), AD _|_ BC. AD = ?",
    "17. In △ABC, ∠B = 30°, AB = 2√3 and AD ⊥ BC. Find AD. [3 marks]",
    "Question 4 (2 points): In △ABC, ∠B = 30°, AB = 2√3 and AD ⊥ BC. What is AD?\nA) 1\nB) √3\nC) 2\nD) 3",
    "Find AD, given that in △ABC, ∠B = 30°, AB = 2√3 and AD ⊥ BC.",
    "What is the length of AD if AD ⊥ BC, ∠B = 30° and AB = 2√3?",
    "\ufeffIn △ABC,\r\n∠B = 30°,\r\nAB = 2√3 and\r\nAD ⊥ BC.\r\n\r\nFind AD.\r\n",
    "Given:\n- ∠B = 30°\n- AB = 2√3\n- AD ⊥ BC\nFind: AD",
    "∠B = 30°\nAB = 2√3\nAD ⊥ BC\nFind AD",
    "**Problem 2.** In △*ABC*, ∠*B* = 30°, *AB* = 2√3 and *AD* ⊥ *BC*. Find *AD*.",
    "In △𝐴𝐵𝐶, ∠𝐵\u00a0=\u00a030˚, 𝐴𝐵\u2009=\u20092√3 and 𝐴𝐷\u200b ⟂ 𝐵𝐶. Find 𝐴𝐷.",
    "in triangle abc, angle b=30 deg, ab=2sqrt3 and ad is perpendicular to bc. find ad",
    "In △ABC, B̂ = 30°, |AB| = 2√3 and AD ⊥ BC. Find |AD|.",
    "如图，在△ABC中，∠B＝30°，AB＝2√3，AD⊥BC，求AD的长．",
    r"5．（3分）在$\triangle ABC$中，$\angle B=30^{\circ}$，AB=2√3厘米，AD⊥BC，则AD=（　）A．1 B．2 C．3",
    "三角形ABC中，角B等于30度，AB等于2根号3，AD垂直于BC，AD是多少？",
]


@pytest.fixture(scope="module")
def parses():
    requests = [Request(text=text, given={"construction_cdl": CONSTRUCTION}) for text in WAYS]
    return shared_pipeline(None, None).parse_batch(requests)


@pytest.mark.parametrize("way", range(len(WAYS)))
def test_each_way_gives_the_same_cdl_and_no_warning(parses, way):
    problem = parses[way]
    along = Construction(CONSTRUCTION)
    assert {normal_form(fact, along) for fact in problem.text_cdl} == {normal_form(fact, along) for fact in FACTS}
    assert (problem.goal_cdl, problem.warnings) == ("Value(LengthOfLine(AD))", [])


def test_a_shapes_sign_may_stand_for_its_name():
    problem = shared_pipeline(None, None).parse(Request(text="Quadrilateral PQRS is a ▱ and ∠P = 70°. Find ∠Q."))
    assert "Parallelogram(PQRS)" in problem.text_cdl and not problem.warnings
