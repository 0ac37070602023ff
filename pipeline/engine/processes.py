"""Starts workers, here or in a process of their own."""

import logging
import os
import signal
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

import msgspec

from models import cache
from models.allocator import keep_freed_memory
from pipeline import registry
from pipeline.engine import messages
from pipeline.engine.assignment import Assignment
from pipeline.engine.source_worker import SourceWorker
from pipeline.engine.stage_worker import SharedWorker, StageWorker
from pipeline.engine.transport import Site
from pipeline.engine.worker import Worker
from pipeline.stage import SharedStage, Source

CLOSING_SECONDS = 5  # what stages get to close their files in, once a run is aborted


class Job(msgspec.Struct):
    """All the workers of one process."""

    process: int
    slots: int
    folder: Path | None
    duration: float | None
    assignments: list[Assignment]


def start_workers(job: Job, site: Site, prepared: Mapping[int, SharedStage]) -> list[Worker]:
    workers: list[Worker] = []
    for assignment in job.assignments:
        stage = registry.find(assignment.type, next(iter(assignment.routes.values())).context.folder)
        if issubclass(stage, Source):
            workers.append(SourceWorker(site, assignment, stage, job.duration))
        elif issubclass(stage, SharedStage):
            workers.append(SharedWorker(site, assignment, stage, prepared.get(assignment.node)))
        else:
            workers.append(StageWorker(site, assignment, stage))
    for worker in workers:
        worker.start()
    return workers


class WorkerProcess:
    """It lives until its standard input closes, so it cannot outlive the run, however that ends.

    `multiprocessing` is not used, because it would pickle the job and import the user's script again.
    """

    def __init__(self, job: Job) -> None:
        self.job = job
        bootstrap = (
            "import sys; sys.path[:] = sys.argv[1:]; from pipeline.engine.processes import serve; serve()"
        )
        home = str(Path(registry.__file__).parents[1])
        self._process = subprocess.Popen(
            [
                sys.executable,
                "-c",
                bootstrap,
                *(path for path in sys.path if path and path != str(Path.cwd())),
                home,
            ],
            stdin=subprocess.PIPE,
            env=os.environ | {"PIPELINE_CACHE": str(cache.folder())},
            start_new_session=True,  # Ctrl-C is for the run, which drains
        )
        assert self._process.stdin is not None
        self._stdin = self._process.stdin
        packed = messages.encode(job)  # through a pipe, as it holds passwords
        self._stdin.write(len(packed).to_bytes(8, "big") + packed)
        self._stdin.flush()

    def death(self) -> str | None:
        status = self._process.poll()
        if status is None:
            return None
        return (
            f"was killed by {signal.Signals(-status).name}" if status < 0 else f"exited with status {status}"
        )

    def dismiss(self) -> None:
        self._stdin.close()

    def wait(self) -> None:
        try:
            self._process.wait(CLOSING_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()


def serve() -> None:
    """The whole life of a worker process."""
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # systemd sends it to every process of a service
    logging.basicConfig(format="%(message)s")
    keep_freed_memory()
    stdin = sys.stdin.buffer
    packed = stdin.read(int.from_bytes(stdin.read(8), "big"))
    job = msgspec.msgpack.decode(packed, type=Job, dec_hook=messages.typed)
    site = Site(job.process, job.slots, job.folder)
    workers = start_workers(job, site, {})
    stdin.read()
    site.aborted.set()
    for worker in workers:
        worker.join(CLOSING_SECONDS)
    sys.stdout.flush()
    os._exit(0)  # a stage that is stuck must not keep the process
