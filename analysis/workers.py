"""Work shared out among processes, which may be killed and must not outlive us."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, as_completed
from threading import Thread
from typing import Any, TypeVar

from model.progress import watcher

T = TypeVar("T")
R = TypeVar("R")
MOST_ON_WINDOWS = 61  # processes; Python's pool refuses more there
_work: list[Callable[[Any], Any]] = []  # in a worker, what it is to do with each task


def in_parallel(
    work: Callable[[T], R], tasks: Sequence[T], workers: int, forking: bool = False
) -> Iterator[tuple[T, R | None]]:
    """Each task with its result as it is done, or with None if its process was killed.

    Once a process has died, the remaining tasks run one at a time. That needs less memory, and
    shows which task is to blame. With `forking` the workers start as copies of this process, so
    `work` may hold anything, such as a user's rules.
    """
    waiting = dict(enumerate(tasks))
    workers = min(workers, MOST_ON_WINDOWS) if sys.platform == "win32" else workers
    while waiting:
        others = set(multiprocessing.active_children())
        context = multiprocessing.get_context("fork" if forking else "spawn")
        pool = ProcessPoolExecutor(workers, context, start_worker, (work,))
        try:
            futures = {pool.submit(do_task, task): at for at, task in waiting.items()}
            for future in as_completed(futures) if workers > 1 else futures:
                result = future.result()
                yield waiting.pop(futures[future]), result
        except BrokenExecutor:
            if workers == 1:
                yield waiting.pop(min(waiting)), None
            workers = 1
        finally:
            for worker in set(multiprocessing.active_children()) - others:
                worker.kill()
            pool.shutdown()


def cores() -> int:
    """How many we may use."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def can_fork() -> bool:
    return "fork" in multiprocessing.get_all_start_methods() and not _work


def do_task(task: object) -> Any:
    return _work[0](task)


def start_worker(work: Callable[[Any], Any]) -> None:
    def end_with_the_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    _work.append(work)
    watcher.set(None)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle
    Thread(target=end_with_the_parent, daemon=True).start()
