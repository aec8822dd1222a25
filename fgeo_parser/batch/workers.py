"""Spreading work over processes, in order and with little of it held at a time."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from typing import TypeVar

from fgeo_parser.errors import InputError

Task = TypeVar("Task")
Result = TypeVar("Result")

_AHEAD = 8  # tasks a worker, so that one slow task does not leave the others idle


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_order(work: Callable[[Task], Result], tasks: Iterable[Task], jobs: int) -> Iterator[Result]:
    cores = usable_cores()
    jobs = min(jobs, cores)
    if jobs <= 1:
        yield from map(work, tasks)
        return
    spawn = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(jobs, spawn, initializer=_prepare_worker, initargs=(cores // jobs,))
    waiting: deque[Future[Result]] = deque()
    try:
        for task in tasks:  # `pool.map` would read the whole input first
            waiting.append(pool.submit(work, task))
            while waiting and (len(waiting) >= _AHEAD * jobs or waiting[0].done()):
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    except BrokenExecutor as error:
        raise InputError("A worker process died, perhaps for lack of memory. Try fewer --jobs.") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _prepare_worker(threads: int) -> None:
    """Runs before a worker imports torch, which would otherwise take every core in each worker."""
    os.environ.setdefault("OMP_NUM_THREADS", str(threads))
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends it with no traceback
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)
