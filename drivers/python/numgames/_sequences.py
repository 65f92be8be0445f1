"""A long result, as one array or as an iterator. The library pushes its results to a visitor, so
an iterator runs it in a thread of its own, which waits until each is taken."""

from __future__ import annotations

import atexit
import contextlib
import os
import queue
import threading
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

import numpy as np
from numpy.typing import DTypeLike, NDArray

from numgames import _core
from numgames._arguments import Number, natural
from numgames._run import Options, running
from numgames.errors import BadInput, TooLarge

Item = TypeVar("Item")
Lister = Callable[[_core.Run, _core.Terms], None]

CHUNK_SIZE = 2**20
LARGEST_CHUNK = 2**30
SURE_TO_FIT = 2**26  # bytes
ADVICE = "Ask for less at a time, or use an iter_ function."


def require_room(size: int) -> None:
    """Linux grants more memory than it has, and kills the process that uses it."""
    if size > SURE_TO_FIT and size > (available := _core.available_memory()):
        raise TooLarge(
            f"the result needs {size / 2**30:.1f} GiB of memory; "
            f"{available / 2**30:.1f} GiB is available.\n{ADVICE}"
        )


def require_room_for_values(first: int, last: int, terms: int) -> None:
    require_room(4 * min(last + 1 - first, terms or last + 1))


def require_room_to_grow(count: int, item_size: int) -> None:
    """For a result of unknown length, which may take two thirds of the memory."""
    if count % 2**20 == 0 and count * item_size > 2 * _core.available_memory():
        raise TooLarge(f"the result does not fit in memory.\n{ADVICE}")


def new_array(length: int, dtype: DTypeLike) -> NDArray[Any]:
    require_room(length * np.dtype(dtype).itemsize)
    return np.empty(length, dtype)


def read_values(
    table: _core.SubTable | _core.HeapTable, first: int, last: int
) -> NDArray[np.int32]:
    """The library's are unsigned, so their differences would wrap."""
    count = last + 1 - first
    require_room((2 + 4) * count)
    found = np.empty(count, np.uint16)
    table.fill(first, found)
    return found.astype(np.int32)


def chunk_length(chunk_size: Number) -> int:
    return natural(chunk_size, "chunk_size", 1, LARGEST_CHUNK)


def gather(lister: Lister, options: Options, nim_values: bool = False) -> NDArray[Any]:
    whole = bytearray()
    dtype = np.int32 if nim_values else np.int64

    def take(chunk: NDArray[Any]) -> None:
        whole.extend(chunk.data)
        require_room_to_grow(len(whole) // chunk.itemsize, chunk.itemsize)

    with running(options, lambda: np.frombuffer(whole, dtype)) as run:
        lister(run, _core.Terms(run, take, CHUNK_SIZE // 8, nim_values))
    return np.frombuffer(whole, dtype)


def chunks(
    lister: Lister, options: Options, chunk_size: Number, nim_values: bool = False
) -> Iterator[NDArray[Any]]:
    length = chunk_length(chunk_size)
    return stream(lambda run, put: lister(run, _core.Terms(run, put, length, nim_values)), options)


def stream(
    produce: Callable[[_core.Run, Callable[[Item], None]], None], options: Options
) -> Iterator[Item]:
    items: queue.Queue[Item | None] = queue.Queue(maxsize=1)
    failures: list[BaseException] = []

    def work() -> None:
        try:
            produce(run, items.put)
        except BaseException as failure:
            failures.append(failure)
        items.put(None)

    def end() -> None:
        run.cancel()
        while worker.is_alive() and worker is not threading.current_thread():
            with contextlib.suppress(queue.Empty):
                items.get_nowait()
            worker.join(0.001)

    with running(options) as run:
        worker = threading.Thread(target=work, daemon=True)
        worker.start()
        process = os.getpid()
        # An iterator that is left open must still save, while its thread can run.
        atexit.register(end)
        try:
            while (item := items.get()) is not None:
                yield item
                if os.getpid() != process:
                    raise BadInput("a forked process cannot go on with its parent's iterator")
        finally:
            end()
            atexit.unregister(end)
        if failures:
            raise failures[0]
