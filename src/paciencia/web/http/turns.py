"""Waiting for a turn, in a queue that has an end."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Generic, TypeVar

T = TypeVar("T")


class FullError(Exception):
    """Too many are waiting, or the wait was too long."""


class Pool(Generic[T]):
    """Lends out a few things. The one used last goes first, since its caches are warm."""

    def __init__(self, things: list[T], may_wait: int, wait_seconds: float | None = None) -> None:
        self.waiting = 0
        self._free = things
        self._turns = asyncio.Semaphore(len(things))
        self._may_wait, self._wait_seconds = may_wait, wait_seconds

    @asynccontextmanager
    async def borrow(self) -> AsyncIterator[T]:
        if self._turns.locked():
            await self._wait()
        else:
            await self._turns.acquire()
        thing = self._free.pop()
        try:
            yield thing
        finally:
            self._free.append(thing)
            self._turns.release()

    async def _wait(self) -> None:
        if self.waiting >= self._may_wait:
            raise FullError
        self.waiting += 1
        try:
            async with asyncio.timeout(self._wait_seconds):
                await self._turns.acquire()
        except TimeoutError:
            raise FullError from None
        finally:
            self.waiting -= 1
