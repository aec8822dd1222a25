"""Worker processes with caps on time and memory. One that dies is replaced, and loses only its own request."""

import asyncio
import multiprocessing
import os
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http import HTTPStatus
from multiprocessing.connection import Connection

from fgeo_parser.errors import InputError
from fgeo_parser.service.work import Job, Settings, answer, warm_up

READING_SECONDS = 30.0  # that a request may take beyond the solver's own limit
_START_SECONDS = 300.0

Reply = tuple[HTTPStatus, bytes | str]  # the JSON of an answer, or else the words of a refusal
_TOO_HARD = HTTPStatus.UNPROCESSABLE_ENTITY


class Worker:
    def __init__(self, settings: Settings, memory: int) -> None:
        self._settings, self._memory = settings, memory
        self._start()

    def _start(self) -> None:
        spawn = multiprocessing.get_context("spawn")
        self._pipe, theirs = spawn.Pipe()
        self.process = spawn.Process(target=_serve, args=(theirs, self._settings, self._memory), daemon=True)
        self.process.start()
        theirs.close()
        self._is_ready = False

    def wait_until_ready(self) -> None:
        """Raises `InputError` if the models cannot be loaded."""
        if not self._is_ready:
            try:
                fault = self._pipe.recv() if self._pipe.poll(_START_SECONDS) else "A worker did not start in time."
            except (EOFError, OSError):
                fault = "A worker died while it started. Give it more --memory."
            if fault:
                raise InputError(fault)
            self._is_ready = True

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self._pipe.close()

    def run(self, job: Job) -> Reply:
        if not self.process.is_alive():
            self._replace()
        limit = self._settings.timeout + READING_SECONDS
        try:
            self.wait_until_ready()
            self._pipe.send(job)
            if self._pipe.poll(limit):
                return self._pipe.recv()
            reply: Reply = (_TOO_HARD, f"The problem took longer than the limit of {limit:g} s.")
        except (EOFError, OSError, InputError):
            reply = (HTTPStatus.INTERNAL_SERVER_ERROR, "The worker died. It has been replaced, so you may try again.")
        self._replace()
        return reply

    def _replace(self) -> None:
        self.stop()
        self._start()


class Pool:
    def __init__(self, jobs: int, settings: Settings, memory: int) -> None:
        """`memory` is in bytes, for each worker. Returns once all are ready."""
        self.workers = [Worker(settings, memory) for _ in range(jobs)]
        self._threads = ThreadPoolExecutor(jobs)
        self._idle: asyncio.Queue[Worker] = asyncio.Queue()
        try:
            for worker in self.workers:
                worker.wait_until_ready()
                self._idle.put_nowait(worker)
        except BaseException:
            self.close()
            raise

    async def run(self, job: Job) -> Reply:
        worker = await self._idle.get()
        running = asyncio.get_running_loop().run_in_executor(self._threads, worker.run, job)
        running.add_done_callback(lambda _: self._idle.put_nowait(worker))
        return await asyncio.shield(running)  # a cancelled request must not free a worker that is still busy

    def close(self) -> None:
        for worker in self.workers:
            worker.stop()
        self._threads.shutdown(cancel_futures=True)


def _serve(pipe: Connection, settings: Settings, memory: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the service ends its workers
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    if sys.platform == "linux":  # other systems do not enforce it
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
    try:
        warm_up(settings)
    except InputError as error:
        pipe.send(str(error))
        return
    pipe.send(None)
    with suppress(EOFError, BrokenPipeError):  # the service has ended
        while True:
            pipe.send(_reply(pipe.recv(), settings))


def _reply(job: Job, settings: Settings) -> Reply:
    try:
        return HTTPStatus.OK, answer(job, settings)
    except InputError as error:
        return HTTPStatus.UNPROCESSABLE_ENTITY, str(error)
    except MemoryError:
        return _TOO_HARD, "The problem needs more memory than a worker may use."
    except Exception as error:  # its words may quote the user's input, so only its kind is told
        return HTTPStatus.INTERNAL_SERVER_ERROR, f"The parser failed with {type(error).__name__}."
