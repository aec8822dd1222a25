"""The page in a real Chromium, served by the real command."""

import base64
import json
import os
import re
import shutil
import socket
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from fgeo_parser import parse
from fgeo_parser.cdl import normal_form
from fgeo_parser.paths import EXAMPLES_DIR

pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="Chromium is not on PATH")

MARKUP = "<img src=x onerror=window.ran=1>${window.ran=1}{{x}}"
HAND_OVER = """([how, name, type, content]) => {
    const files = new DataTransfer();
    files.items.add(new File([Uint8Array.from(atob(content), c => c.charCodeAt(0))], name, {type}));
    const options = {clipboardData: files, dataTransfer: files, bubbles: true, cancelable: true};
    const event = how == "paste" ? new ClipboardEvent(how, options) : new DragEvent(how, options);
    document.body.dispatchEvent(event);
}"""


@pytest.fixture
def address(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    command = [sys.executable, "-m", "fgeo_parser", "app", "--port", str(port), "--timeout", "60"]
    scratch = os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen(command, cwd=tmp_path, env=scratch, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.kill()


@pytest.fixture
def page(address):
    """A request to any other host is stopped before it is sent, and fails the test."""
    assert urlsplit(address).hostname == "127.0.0.1"
    expect.set_options(timeout=120_000)
    foreign = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        page = browser.new_page(reduced_motion="reduce")
        page.set_default_timeout(120_000)
        page.route(
            lambda url: not url.startswith(address), lambda route: (foreign.append(route.request.url), route.abort())
        )
        page.goto(address)
        yield page
    assert foreign == []


def ask(page, how, name, content, text):
    page.get_by_label("Remove file").dispatch_event("click")
    page.locator("#question textarea").fill(text)
    kind = "image/png" if name.endswith(".png") else ""
    page.evaluate(HAND_OVER, [how, name, kind, base64.b64encode(content).decode()])
    expect(page.locator("#question .thumbnail-wrapper")).to_have_count(1)
    page.get_by_role("button", name="Solve", exact=True).click()


def downloaded(page, button):
    with page.expect_download() as download:
        page.get_by_text(button).click()
    return download.value.path()


def test_a_visit(page, tmp_path):
    """One test, since the server and the browser take most of its time to start."""
    solution, message = page.locator("#solution").first, page.locator("#message")

    page.locator("#examples button").filter(has_text="中文").click()
    expect(page.locator("#question textarea")).to_have_value("如图，PA与⊙O相切于点A，求∠ACP的度数。")

    ask(page, "paste", "image.png", (EXAMPLES_DIR / "altitude.png").read_bytes(), "In △ABC, DC = 9. Find AC.")
    expect(solution.locator(".katex").last).to_contain_text("15")
    expect(page.locator("#reading")).to_contain_text(re.compile(r"(AB|BA) = 13\."))
    expect(page.locator("#overlay img")).to_be_visible()
    page.screenshot(path=tmp_path / "solved.png", full_page=True)  # docs/images/page.png is this

    page.locator("#text_cdl textarea").fill("Equal(LengthOfLine(DC),16)")
    page.get_by_role("button", name="Solve again").click()
    expect(solution.locator(".katex").last).to_contain_text("20")
    assert json.loads(downloaded(page, "Download JSON").read_text())["text_cdl"] == ["Equal(LengthOfLine(DC),16)"]
    shutil.copy(downloaded(page, "Download .ggb"), tmp_path / "figure.ggb")
    assert normal_form("Equal(LengthOfLine(AB),13)") in map(normal_form, parse(tmp_path / "figure.ggb").image_cdl)

    page.get_by_label("中文").click()
    expect(solution).to_contain_text("勾股定理")

    page.locator("#text_cdl textarea").fill(MARKUP)
    page.get_by_role("button", name="Solve again").click()
    expect(message).to_contain_text(f"{MARKUP} cannot be read")
    assert page.evaluate("window.ran") is None

    ask(page, "drop", "cut.png", b"\x89PNG", "Find AC.")
    expect(message).to_contain_text("cut.png is damaged")

    ask(page, "paste", "t.ggb", (EXAMPLES_DIR / "tangent.ggb").read_bytes(), "PA is tangent to ⊙O at A. Find ∠ACP.")
    expect(solution.locator(".katex").last).to_contain_text("25")
