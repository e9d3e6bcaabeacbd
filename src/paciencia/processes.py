"""What the site's child processes and a survey's have in common."""

import ctypes
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from types import ModuleType
from typing import Final

_PR_SET_PDEATHSIG: Final = 1
_MAIN_LOCK: Final = threading.Lock()


def exit_with_parent(*, even_if_hung: bool = False) -> None:
    """End this process when its parent ends, even if that was killed with no warning."""
    parent = multiprocessing.parent_process()

    def watch() -> None:
        if parent:
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, name="parent-watch", daemon=True).start()
    if even_if_hung and sys.platform == "linux":
        # A process that is hung or stopped cannot end itself, so have the kernel do it.
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)


@contextmanager
def interrupts_held() -> Iterator[None]:
    """Put off Ctrl-C until the block is over. A process that is started in it never hears one.

    Ctrl-C goes to the whole process group, and a child that is still starting has had no chance
    to ignore it. But it does inherit the signals that were blocked in the thread that started it.
    """
    heard: list[int] = []

    def pass_on() -> None:
        if heard:
            signal.raise_signal(signal.SIGINT)

    with ExitStack() as restore:
        restore.callback(pass_on)
        if threading.current_thread() is threading.main_thread():
            handler = signal.signal(signal.SIGINT, lambda number, _: heard.append(number))
            restore.callback(signal.signal, signal.SIGINT, handler)
        if hasattr(signal, "pthread_sigmask"):
            # Started now if at all, since starting it unblocks the signal.
            from multiprocessing import resource_tracker

            resource_tracker.ensure_running()
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
            restore.callback(signal.pthread_sigmask, signal.SIG_SETMASK, mask)
        yield


@contextmanager
def main_hidden() -> Iterator[None]:
    """A process that is spawned in this block finds no main script to import."""
    with _MAIN_LOCK:
        main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
        try:
            yield
        finally:
            sys.modules["__main__"] = main


def usable_cores() -> int:
    """In a batch job or a container, these may be fewer than the machine has."""
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return allowed or 1
