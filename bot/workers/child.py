"""What runs inside a worker process: one job after another, each within its limits."""

import gc
import importlib
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from pathlib import Path

MEGABYTE = 10**6
# An idle process ends after this long if it is a spare, or if a job has left it larger than this.
LINGER_SECONDS = 20
MOST_IDLE_MEGABYTES = 125
# The interpreter and its libraries are mapped from files, which the limit on data does not count.
_MAPPED_MEGABYTES = 50


@dataclass(frozen=True, slots=True)
class JobLimits:
    """What one job may take."""

    seconds: float = 60  # of processor time
    megabytes: int = 300  # for its whole process
    library: str | None = None  # imported first, so that a slow host does not count that against the job


def serve(connection: Connection, spare: bool) -> None:
    """Answer each job with its result, or with its error and that error's traceback."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the bot, which then stops its workers
    os.environ["RUST_BACKTRACE"] = "0"  # or pydantic's core hangs as it prints one with no memory left
    gc.set_threshold(20_000)  # or a reader that builds many objects searches them again and again
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, ConnectionError):
        while connection.poll(LINGER_SECONDS if spare or _has_grown() else None):
            connection.send_bytes(_answer(connection.recv_bytes()))


def _answer(request: bytes) -> bytes:
    try:
        limits, job, arguments = pickle.loads(request)
        if limits.library:
            importlib.import_module(limits.library)
        with _time_limit(limits.seconds), _memory_limit(limits.megabytes):
            return pickle.dumps((job(*arguments), None))
    except Exception as error:
        return pickle.dumps((error, traceback.format_exc()))


@contextmanager
def _time_limit(seconds: float) -> Iterator[None]:
    """Have the kernel end this process. A Python handler would not run until a call into C had returned."""
    if sys.platform == "win32":
        yield
        return
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


@contextmanager
def _memory_limit(megabytes: int) -> Iterator[None]:
    """Have any allocation past the limit fail. Only Linux counts every allocation."""
    if sys.platform != "linux":
        yield
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
    most = (megabytes - _MAPPED_MEGABYTES) * MEGABYTE
    resource.setrlimit(
        resource.RLIMIT_DATA, (most if soft == resource.RLIM_INFINITY else min(most, soft), hard)
    )
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_DATA, (soft, hard))


def _has_grown() -> bool:
    if sys.platform != "linux":
        return False
    resident_pages = int(Path("/proc/self/statm").read_text().split()[1])
    return resident_pages * os.sysconf("SC_PAGE_SIZE") > MOST_IDLE_MEGABYTES * MEGABYTE


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
