"""The service on loopback beside a bare Python loop, in CPU time, and its memory over many requests.

python tools/benchmark_service.py --requests 2000
"""

import argparse
import json
import random
import subprocess
import sys
import time
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path

import httpx
import psutil

from fgeo_parser import InputError
from fgeo_parser.service.work import Job, Settings, answer, warm_up

SCHOOL = Path(__file__).parents[1] / "data" / "school"
BAD_EVERY = 10
COMPARED = 200  # requests that the bare loop repeats


def jobs(count: int) -> list[Job]:
    """The school problems in turn. Each tenth is a broken picture."""
    rows = [json.loads(line) for line in (SCHOOL / "school.jsonl").read_text(encoding="utf-8").splitlines()]
    rows = [row for row in rows if row["topic"] != "page"]
    random.Random(0).shuffle(rows)
    good = [
        Job(True, (SCHOOL / row["diagram"]).read_bytes() if "diagram" in row else None, row["text"]) for row in rows
    ]
    listed = list(islice(cycle(good), count))
    listed[::BAD_EVERY] = [Job(True, random.randbytes(5000), None) for _ in listed[::BAD_EVERY]]
    return listed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--requests", type=int, default=2000)
    listed = jobs(max(parser.parse_args().requests, COMPARED))
    warm_up(Settings())
    bare = 0.0
    command = [sys.executable, "-m", "fgeo_parser", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            client = httpx.Client(base_url=process.stdout.readline().strip(), timeout=60, trust_env=False)
            family = [psutil.Process(process.pid), *psutil.Process(process.pid).children()]
            before = sum(sum(each.cpu_times()[:2]) for each in family)
            for done, job in enumerate(listed, 1):
                files = {"diagram": ("diagram.png", job.diagram)} if job.diagram else None
                reply = client.post("/solve", files=files, data={"text": job.text or ""})
                assert reply.status_code in (200, 422), reply.text
                if done <= COMPARED:  # in turn with the service, so that both meet the same load
                    started = time.process_time()
                    with suppress(InputError):
                        answer(job, Settings())
                    bare += time.process_time() - started
                if done == COMPARED:
                    served = sum(sum(each.cpu_times()[:2]) for each in family) - before
                    print(f"{done} requests: {served:.1f} CPU s served, {bare:.1f} bare: {100 * bare / served:.0f}%")
                if done % (len(listed) // 10) == 0:
                    print(f"after {done}: {sum(each.memory_info().rss for each in family) / 1e6:.0f} MB", flush=True)
        finally:
            process.terminate()


if __name__ == "__main__":
    main()
