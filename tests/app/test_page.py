"""The page in a real Chromium, served by the real command."""

import base64
import json
import re
import shutil
import socket
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from fgeo_parser import parse, solve
from fgeo_parser.paths import EXAMPLES_DIR

pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="Chromium is not on PATH")

MARKUP = "<img src=x onerror=window.ran=1>${window.ran=1}{{x}}"
SCHOOL = Path(__file__).parents[2] / "data" / "school" / "pictures"
HAND_OVER = """([how, listed]) => {
    const files = new DataTransfer();
    for (const [name, content] of listed)
        files.items.add(new File([Uint8Array.from(atob(content), c => c.charCodeAt(0))], name));
    const options = {clipboardData: files, dataTransfer: files, bubbles: true, cancelable: true};
    const event = how == "paste" ? new ClipboardEvent(how, options) : new DragEvent(how, options);
    document.body.dispatchEvent(event);
}"""
LETTERS_ON_STROKES = """() => [...document.querySelectorAll("svg text")].filter(letter => {
    const [x, y, size] = ["x", "y", "font-size"].map(name => +letter.getAttribute(name));
    const along = path => Array.from({length: 200}, (_, n) => path.getPointAtLength(n * path.getTotalLength() / 200));
    const inked = [...document.querySelectorAll("svg path")].flatMap(along);
    return inked.some(at => Math.hypot(at.x - x, at.y - y) < size / 2);
}).map(letter => letter.textContent)"""


@pytest.fixture
def address():
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    command = [sys.executable, "-m", "fgeo_parser", "app", "--port", str(port), "--timeout", "60"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.kill()


@pytest.fixture
def page(address):
    """A request to any other host is stopped before it is sent, and fails the test. So does a script's error."""
    assert urlsplit(address).hostname == "127.0.0.1"
    expect.set_options(timeout=120_000)
    faults = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        page = browser.new_page(viewport={"width": 1280, "height": 800})
        page.set_default_timeout(120_000)
        page.route(
            lambda url: not url.startswith(address), lambda route: (faults.append(route.request.url), route.abort())
        )
        page.on("pageerror", lambda error: faults.append(error))
        page.goto(address)
        expect(page.locator("#solve")).to_have_text("Solve")
        yield page
    assert faults == []


def hand_over(page, how, *paths):
    page.evaluate(HAND_OVER, [how, [[path.name, base64.b64encode(path.read_bytes()).decode()] for path in paths]])


def ask(page, text):
    page.fill("#text", text)
    page.click("#solve")
    return page.locator(".answers")


def test_the_page(page, tmp_path):
    """One test, since each start loads the models and a browser."""
    for check in (a_new_picture, a_correction, cdl, messages, languages, a_worksheet, a_phone):
        check(page, tmp_path)
        page.screenshot(path=tmp_path / f"{check.__name__}.png")


def a_new_picture(page, _):
    hand_over(page, "drop", EXAMPLES_DIR / "screenshot.png")
    expect(ask(page, "")).to_contain_text("27°")
    assert page.evaluate(LETTERS_ON_STROKES) == []
    hand_over(page, "drop", EXAMPLES_DIR / "parallels.png")
    expect(ask(page, "Find ∠1.")).to_contain_text("Answer: ∠1")
    hand_over(page, "paste", EXAMPLES_DIR / "altitude.png")
    expect(page.locator("article")).to_have_count(0)
    expect(ask(page, "In △ABC, DC = 9 cm. Find AC.")).to_contain_text(re.compile(r"AC = 15 cm.*Confidence: \d+%"))
    page.locator(".lines button").last.click()
    assert page.locator("svg .lit").count() >= 3


def a_correction(page, folder):
    page.locator(".facts input[value*='= 13']").fill("AB = 100 mm")
    page.locator(".facts input[value*='= 5']").fill("DB = 6cm")
    page.click(".question .main")
    expect(page.locator(".answers")).to_contain_text("√145")
    assert {"10", "6"} <= set(page.locator("svg text").all_text_contents()) - {"13"}
    for link, name in ((".ggb", "a.ggb"), (".json", "a.json")):
        with page.expect_download() as download:
            page.click(link)
        download.value.save_as(folder / name)
    assert solve(parse(folder / "a.ggb", "DC = 9. Find AC.")).answer == "sqrt(145)"
    labels = json.loads((folder / "a.json").read_text(encoding="utf-8"))["figure"]["labels"]
    assert {label["text"] for label in labels} == {"10", "6"}


def cdl(page, _):
    page.click("summary")
    page.fill("[name=goal_cdl]", "Value(LengthOfLine(AD)")
    page.click(".cdl button")
    expect(page.locator(".message")).to_contain_text("cannot be read")
    expect(page.locator(".message")).to_be_in_viewport()
    page.fill("[name=goal_cdl]", "Value(MeasureOfAngle(BAC))")
    page.click(".cdl button")
    expect(page.locator(".answers")).to_contain_text("85.24°")


def messages(page, _):
    hand_over(page, "drop", EXAMPLES_DIR / "altitude.png", EXAMPLES_DIR / "tangent.png")
    expect(page.locator("#message")).to_contain_text("one file")
    page.click("#remove")
    expect(ask(page, "In triangle ABC, angle A = 50 and angle B = 60.")).to_contain_text(
        re.compile("question|what to find", re.I)
    )
    expect(ask(page, "As shown in the diagram, AB = 5. Find x.")).to_contain_text("Add the picture")
    expect(ask(page, f"In △ABC, AB = 3 {MARKUP}. Find the wobbliness of AC.")).to_contain_text("wobbliness")
    expect(page.locator("mark").last).to_contain_text("wobbliness")
    assert page.evaluate("window.ran") is None
    expect(ask(page, "In △ABC, ∠A = 100° and ∠B = 95°. Find ∠C.")).to_contain_text("cannot all hold: ∠A = 100°")
    expect(page.locator(".answers")).not_to_contain_text("Equal(")


def languages(page, _):
    expect(ask(page, "在△ABC中，∠A=50°，∠B=60°，求∠C的度数。")).to_contain_text(re.compile("答.*70°"))
    expect(page.locator("#solve")).to_have_text("解答")
    page.locator(".facts input").last.fill("AB = ")
    page.click("#languages [value=en]")
    expect(page.locator(".answers")).to_contain_text("Answer")
    expect(page.locator(".facts input").last).to_have_value("AB = ")


def a_worksheet(page, _):
    page.set_input_files("#file", SCHOOL / "p40.png")
    expect(ask(page, "Find x in each diagram.")).to_have_count(3)
    expect(page.locator(".answers").nth(1)).to_contain_text("13")


def a_phone(page, _):
    page.set_viewport_size({"width": 390, "height": 844})
    page.get_by_role("button", name="A ladder").click()
    expect(page.locator(".answers")).to_contain_text("24")
    expect(page.locator(".answers")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
