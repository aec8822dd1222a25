"""The service as its own process, on a port of this computer."""

import json
import os
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

import httpx
import psutil
import pytest

from fgeo_parser.cli import main
from fgeo_parser.service import schemas
from fgeo_parser.service.gate import MAX_BODY

EXAMPLES = Path(__file__).parents[2] / "data" / "examples"
KEY = "a key for the tests"
TEXT = "A right triangle has legs of 9 cm and 40 cm. How long is the hypotenuse?"


def worker_of(process):
    [worker] = [child for child in psutil.Process(process.pid).children() if "spawn_main" in " ".join(child.cmdline())]
    return worker


def test_the_service_from_start_to_stop(tmp_path, capsys):
    """One test, since each start loads the models."""
    command = [sys.executable, "-m", "fgeo_parser", "serve", "--port", "0", "--queue", "1", "--timeout", "60"]
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    environment = os.environ | {"FGEO_PARSER_API_KEY": KEY, "TMPDIR": str(scratch)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
        try:
            address = process.stdout.readline().strip()
            assert address.startswith("http://127.0.0.1:")
            headers = {"Authorization": f"Bearer {KEY}"}
            with httpx.Client(base_url=address, headers=headers, timeout=200, trust_env=False) as client:
                check_answers(client, capsys)
                check_refusals(client)
                check_a_large_upload(client)
                check_a_full_queue_and_a_dead_worker(client, worker_of(process))
                check_against_the_schema(address, tmp_path)
            assert list(scratch.iterdir()) == []
            worker = worker_of(process)
        finally:
            process.terminate()
    assert psutil.wait_procs([worker], timeout=60)[1] == []


def check_answers(client, capsys):
    assert client.get("/health").json()["status"] == "ok"
    reply = client.post("/solve", data={"text": TEXT, "lang": "ZH"}).json()
    assert main(["solve", "--text", TEXT, "--lang", "zh", "--json"]) == 0
    assert reply == json.loads(capsys.readouterr().out)
    assert (schemas.Solution(**reply).value, reply["answers"][0]["unit"]) == (41, "cm")
    for name in ("altitude.png", "altitude.ggb"):
        form = {"files": {"diagram": (name, (EXAMPLES / name).read_bytes())}, "data": {"text": "DC = 9. Find AC."}}
        assert client.post("/solve", **form).json()["value"] == 15
        assert schemas.Problem(**client.post("/parse", **form).json()).goal_cdl == "Value(LengthOfLine(AC))"


def check_refusals(client):
    forms = [{}, {"data": {"text": TEXT, "lang": "fr"}}, {"data": {"text": "x" * 6000}}]
    forms += [{"files": {"diagram": (name, b"not a figure")}} for name in ("a.png", "a.ggb")]
    for form in forms:
        reply = client.post("/solve", **form)
        assert reply.status_code == 422 and "scratch" not in reply.json()["detail"]
    assert client.post("/solve", data={"text": TEXT}, headers={"Authorization": "Bearer other"}).status_code == 401


def check_a_large_upload(client):
    """Only the head of the request is sent."""
    head = f"POST /solve HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {KEY}\r\nContent-Length: {MAX_BODY + 1}\r\n\r\n"
    with socket.create_connection((client.base_url.host, client.base_url.port), timeout=60) as connection:
        connection.sendall(head.encode())
        assert connection.recv(12) == b"HTTP/1.1 413"


def check_a_full_queue_and_a_dead_worker(client, worker):
    worker.suspend()
    with ThreadPoolExecutor(3) as threads:
        replies = as_completed([threads.submit(client.post, "/solve", data={"text": TEXT}) for _ in range(3)])
        refused = next(replies).result()
        assert (refused.status_code, "Retry-After" in refused.headers) == (503, True)
        worker.kill()
        statuses = sorted(each.result().status_code for each in replies)
    assert statuses in ([200, 500], [200, 200])  # the second if it died before it was handed the request


def check_against_the_schema(address, folder):
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
    command = [sys.executable, "-c", "from schemathesis.cli import schemathesis; schemathesis()", "run"]
    command += [f"{address}openapi.json", "--checks", checks, "--max-examples", "15", "--seed", "0"]
    command += [
        "--header",
        f"Authorization: Bearer {KEY}",
        "--suppress-health-check",
        "all",
        "--request-timeout",
        "200",
    ]
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout


@pytest.mark.parametrize(("options", "cause"), [(["--host", "0.0.0.0"], "API_KEY"), (["--port", "99999"], "--port")])
def test_what_cannot_be_served_is_refused_before_it_starts(options, cause, monkeypatch, capsys):
    monkeypatch.delenv("FGEO_PARSER_API_KEY", raising=False)
    assert main(["serve", *options]) == 1
    assert cause in capsys.readouterr().err
