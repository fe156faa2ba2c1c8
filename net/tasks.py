"""Tasks with owners, and subscribers. A failure in one is reported, and stops no other."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from functools import partial
from typing import Any, Generic, Self, TypeVar, TypeVarTuple

from raider_tui.engine.errors import RaiderError

FAULT = "raider-tui hit a fault of its own"
RESTART = 1.0  # seconds before work that failed is begun again
_T = TypeVar("_T")
_News = TypeVarTuple("_News")


def report(error: BaseException) -> None:
    """Hands a fault to the event loop's exception handler, which each front end sets."""
    try:
        loop = asyncio.get_running_loop()
    except RuntimeError:
        raise error from None
    loop.call_exception_handler({"message": FAULT, "exception": error})


@contextmanager
def reported() -> Iterator[None]:
    """Reports an exception in the block, and goes on after it."""
    try:
        yield
    except Exception as error:
        report(error)


class Publisher(Generic[*_News]):
    """Calls its subscribers on the event loop, in order. They must not block."""

    def __init__(self) -> None:
        self._subscribers: list[Callable[[*_News], object]] = []
        self._changed = asyncio.Event()

    def subscribe(self, subscriber: Callable[[*_News], object]) -> Callable[[], None]:
        """Hear all news from now on. Returns the way to stop."""
        self._subscribers = [*self._subscribers, subscriber]

        def stop() -> None:
            self._subscribers = [each for each in self._subscribers if each is not subscriber]

        return stop

    def publish(self, *news: *_News) -> None:
        self._changed.set()
        for subscriber in self._subscribers:
            with reported():
                subscriber(*news)

    async def until(self, ready: Callable[[], object], seconds: float | None = None) -> bool:
        """Asks `ready` again after all news. False if time ran out first."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not ready():
                    self._changed.clear()
                    await self._changed.wait()
                return True
        return False


class Owner:
    """Owns tasks: use it with `async with`, or call `open` and `close`.

    Closing cancels the tasks, waits for them, and then unwinds `at_end`.
    """

    def __init__(self) -> None:
        self.at_end = AsyncExitStack()
        self.closing: asyncio.Task[None] | None = None
        self._opened = False
        self._tasks: dict[asyncio.Task[Any], bool] = {}  # whether closing cancels each

    async def __aenter__(self) -> Self:
        return await self.open()

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def open(self) -> Self:
        if not self._opened:
            self._opened = True
            async with self.closed_on_error():
                await self._open()
        return self

    async def _open(self) -> None:
        """Starts the tasks, and puts on `at_end` what must be released."""

    @asynccontextmanager
    async def closed_on_error(self) -> AsyncIterator[Self]:
        try:
            yield self
        except BaseException:
            await self.close()
            raise

    async def close(self) -> None:
        """Finishes even if the caller is cancelled. An owner's own task must use `close_soon`."""
        await uninterrupted(self.close_soon())

    def close_soon(self) -> asyncio.Task[None]:
        if not self.closing:
            self.closing = asyncio.create_task(self._unwind())
            for task in filter(self._tasks.get, self._tasks):
                task.cancel()
        return self.closing

    def spawn(
        self, work: Awaitable[_T], *expected: type[Exception], finish: bool = False
    ) -> asyncio.Task[_T]:
        """`expected` errors are for whoever awaits the task. With `finish`, closing lets it end."""
        task = asyncio.ensure_future(work)
        self._tasks[task] = not finish
        task.add_done_callback(partial(self._reap, expected))
        if self.closing and not finish:
            task.cancel()
        return task

    def keep_running(self, work: Callable[[], Awaitable[object]]) -> asyncio.Task[None]:
        """Runs long-lived work until it returns, beginning it again after each failure."""

        async def supervise() -> None:
            while not self.closing:
                with reported():
                    await work()
                    return
                await asyncio.sleep(RESTART)

        return self.spawn(supervise())

    def every(self, seconds: float, *steps: Callable[[], object]) -> None:
        """Repeats the steps. One that fails stops neither the others nor its own next turn."""

        async def repeat() -> None:
            while True:
                await asyncio.sleep(seconds)
                for step in steps:
                    with reported():
                        step()

        self.spawn(repeat())

    def _reap(self, expected: tuple[type[Exception], ...], task: asyncio.Task[Any]) -> None:
        del self._tasks[task]
        error = None if task.cancelled() else task.exception()
        if isinstance(error, Exception) and not isinstance(error, expected):
            report(error)

    async def _unwind(self) -> None:
        while self._tasks:
            await asyncio.wait(self._tasks)
        with reported():
            await self.at_end.aclose()
        while self._tasks:
            await asyncio.wait(self._tasks)


async def uninterrupted(work: Awaitable[_T]) -> _T:
    """Awaits the work to its end, and only then passes on any cancellation."""
    task, cancelled = asyncio.ensure_future(work), None
    while not task.done():
        try:
            await asyncio.wait([task])
        except asyncio.CancelledError as error:
            cancelled = error
    result = task.result()
    if cancelled:
        raise cancelled
    return result


async def together(work: Iterable[Awaitable[_T]]) -> list[_T]:
    """Runs all of the work at once, and waits for all of it even if some fails."""
    async with Owner() as owner:
        if tasks := [owner.spawn(each, RaiderError) for each in work]:
            await asyncio.wait(tasks)
        return [task.result() for task in tasks]


async def race(*work: Awaitable[_T]) -> _T:
    """The result of whichever ends first. The rest are cancelled."""
    async with Owner() as owner:
        tasks = [owner.spawn(each, RaiderError) for each in work]
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        return next(task for task in tasks if task.done()).result()
