import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest
import rewrite_texts

ORIGINAL = "In triangle ABC, AB=2*x-14, BC=7*sqrt(2), ∠ABC=30°. Find the value of x."


@pytest.mark.parametrize(
    ("rewrite", "reason"),
    [
        ("A triangle ABC has ∠ABC = 30°, BC = 7√2 and AB = 2x − 14. What's x?", None),
        ("三角形ABC中，AB＝2x-14，BC＝7√2，∠ABC＝30°，求x。", None),
        (ORIGINAL.replace("30", "30.5"), "changes a number"),
        (ORIGINAL.replace("-14", "+14"), "changes a number"),
        (ORIGINAL.replace("sqrt(2)", "2"), "changes a number"),
        (ORIGINAL.replace("AB=2*x-14, BC=", "BC=2*x-14, AB="), "changes a number"),
        (ORIGINAL + " The answer is 9.", "changes a number"),
        (ORIGINAL.replace("∠ABC", "∠CBA"), "changes a point or variable"),
        (ORIGINAL.replace("of x", "of y"), "changes a point or variable"),
        (ORIGINAL.replace("=", " = "), "nothing new"),
        (ORIGINAL.removesuffix(" Find the value of x."), "asks nothing"),
        ("", "empty"),
    ],
)
def test_a_rewrite_must_keep_every_number_and_point(rewrite, reason):
    assert rewrite_texts.reason_to_drop(ORIGINAL, rewrite, set()) == reason


@pytest.fixture
def server(monkeypatch):
    """A chat endpoint on this machine. It answers with `replies` in turn: a text, a whole choice, or an HTTP status."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            endpoint.requests.append((self.path, self.headers["Authorization"], body))
            reply = endpoint.replies.pop(0)
            self.send_response(reply if isinstance(reply, int) else 200)
            if reply == 429:
                self.send_header("Retry-After", "60")
            self.end_headers()
            choice = reply if isinstance(reply, dict) else {"message": {"content": reply}}
            answer = {"error": {"message": "no such model"}} if isinstance(reply, int) else {"choices": [choice]}
            self.wfile.write(json.dumps(answer).encode())

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("OPENAI_API_KEY", "test-key")
    waits = []
    monkeypatch.setattr("urllib3.util.retry.time", SimpleNamespace(sleep=waits.append))
    with HTTPServer(("127.0.0.1", 0), Handler) as endpoint:
        endpoint.requests, endpoint.waits = [], waits
        threading.Thread(target=endpoint.serve_forever, args=(0.01,), daemon=True).start()
        yield endpoint
        endpoint.shutdown()


@pytest.fixture
def rewrite(server, small_dataset):
    url = f"http://127.0.0.1:{server.server_port}/v1/"
    common = ["--data", str(small_dataset), "--url", url, "--model", "mock"]
    return lambda out: rewrite_texts.main([*common, "--out", str(out), "--attempts", "3"])


def test_a_broken_run_resumes_without_asking_twice(server, rewrite, tmp_path):
    out = tmp_path / "rewrites.jsonl"
    server.replies = [429, '"Given AB = 1,\nfind AC."', "Given AB = 2, find AC.", 401]
    with pytest.raises(SystemExit, match="401"):
        rewrite(out)
    with out.open("a") as file:
        file.write('{"format_version": 1, "id": 1, "lang')  # as if the process had died in mid-row
    server.replies = ["What is AC if AB = 1?"]
    rewrite(out)
    rewrite(out)

    rows = [json.loads(line) for line in out.read_text().splitlines()]
    assert [row.get("text") for row in rows] == ["Given AB = 1, find AC.", None, "What is AC if AB = 1?"]
    assert {(row["id"], row["language"]) for row in rows} == {(1, "en")}  # the train split alone
    assert (len(server.requests), server.waits) == (5, [60])
    path, authorization, body = server.requests[0]
    assert (path, authorization, body["model"]) == ("/v1/chat/completions", "Bearer test-key", "mock")
    assert body["messages"][0]["content"].endswith("AB=1. Find AC.")


@pytest.mark.parametrize("content", ["my notes", "my notes\n", '{"id": 1}\n'])
def test_another_file_is_left_alone(rewrite, tmp_path, content):
    (tmp_path / "notes").write_text(content)
    with pytest.raises(SystemExit, match="not an output of this tool"):
        rewrite(tmp_path / "notes")
    assert (tmp_path / "notes").read_text() == content


@pytest.mark.parametrize(
    "reply",
    [
        "Sure! Here is the reworded problem:\n\n{}",
        "Certainly, here's another way to put it\n{}\n\nLet me know if you need more!",
        "<think>The user wants AB: keep it.</think>\n{}",
        "The user wants it reworded.</think>{}",
        '**Reworded problem:** "{}"',
        "好的，以下是改写后的题目：{}",
        "```text\n{}\n```",
    ],
)
def test_chat_and_thinking_are_removed(reply):
    problem = "Here AB:BC = 1:2, and OK = 3. Find AC."
    assert rewrite_texts.bare_problem(reply.format(problem)) == problem


def test_cut_and_empty_replies_are_not_kept_and_are_asked_for_again(server, rewrite, tmp_path):
    out = tmp_path / "rewrites.jsonl"
    parts = [{"type": "thinking", "thinking": "hm"}, {"type": "text", "text": "Find AC if AB = 1."}]
    server.replies = [{"message": {"content": "With AB = 1, find AC"}, "finish_reason": "length"}, None, parts]
    rewrite(out)
    server.replies = ["<think>AB = 1, so find AC", "What is AC if AB = 1?"]
    rewrite(out)
    rows = [json.loads(line) for line in out.read_text().splitlines()]
    assert [(row["attempt"], row.get("text") or row["dropped"]) for row in rows] == [
        (0, "cut short"),
        (1, "empty"),
        (2, "Find AC if AB = 1."),
        (0, "empty"),
        (1, "What is AC if AB = 1?"),
    ]


def test_a_refusal_is_shown_in_the_servers_words_and_only_a_busy_server_is_tried_again(server, rewrite, tmp_path):
    server.replies = [400]
    with pytest.raises(SystemExit, match=r"400: .*no such model") as refusal:
        rewrite(tmp_path / "out.jsonl")
    assert "again" not in str(refusal.value)
    server.replies = [503] * (rewrite_texts.RETRIES + 1)
    with pytest.raises(SystemExit, match=r"503: .*again later"):
        rewrite(tmp_path / "out.jsonl")
    assert sum(server.waits) > 100
