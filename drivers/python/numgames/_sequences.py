"""A long result, as one array or as an iterator. The library pushes its results to a visitor, so
an iterator runs it in a thread of its own, which waits until each is taken."""

from __future__ import annotations

import atexit
import contextlib
import enum
import os
import queue
import threading
from collections.abc import Callable, Iterator
from typing import Any, TypeVar, Union

import numpy as np
from numpy.typing import DTypeLike, NDArray

from numgames import _core
from numgames._arguments import NO_LIMIT, Number, listing, natural
from numgames._run import Options, running
from numgames.errors import BadInput, TooLarge

Item = TypeVar("Item")
Bounds = tuple[Union[Number, None], Union[Number, None], Union[Number, None]]  # first, last, terms
Residue = Union[tuple[Number, Number], None]

CHUNK_SIZE = 2**20
LARGEST_CHUNK = 2**30
LARGEST_MODULUS = 10**6
SURE_TO_FIT = 2**26  # bytes
ADVICE = "Ask for less at a time, or use an iter_ function."


class Kind(enum.IntEnum):
    """As the library's ng_sequence."""

    COUNTED = 0
    OTHERS = 1
    NIM_VALUES = 2
    RECORDS = 3


def require_room(size: int) -> None:
    """Linux grants more memory than it has, and kills the process that uses it."""
    if size > SURE_TO_FIT and size > (available := _core.available_memory()):
        raise TooLarge(
            f"the result needs {size / 2**30:.1f} GiB of memory; "
            f"{available / 2**30:.1f} GiB is available.\n{ADVICE}"
        )


def require_room_to_grow(count: int, item_size: int) -> None:
    """For a result of unknown length, which may take two thirds of the memory."""
    if count % 2**20 == 0 and count * item_size > 2 * _core.available_memory():
        raise TooLarge(f"the result does not fit in memory.\n{ADVICE}")


def new_array(length: int, dtype: DTypeLike) -> NDArray[Any]:
    require_room(length * np.dtype(dtype).itemsize)
    return np.empty(length, dtype)


def chunk_length(chunk_size: Number) -> int:
    return natural(chunk_size, "chunk_size", 1, LARGEST_CHUNK)


class Sequence:
    """Some terms of a game's sequence, which are computed only when they are asked for."""

    def __init__(
        self,
        game: _core.Game,
        kind: Kind,
        bounds: Bounds,
        residue: Residue = None,
        squares: bool = False,
    ) -> None:
        self.game, self.kind, self.squares = game, kind, squares
        self.first, self.last, self.terms = listing(*bounds, game.first_heap)
        self.residue, self.modulus = (0, 0) if residue is None else _residue_class(residue)

    def _produce(self, run: _core.Run, put: Callable[[NDArray[Any]], None], size: int) -> None:
        has_values = self.kind in (Kind.NIM_VALUES, Kind.RECORDS)
        found = _core.Terms(run, put, size, self.kind == Kind.NIM_VALUES)
        filters = self.residue, self.modulus, self.squares
        with contextlib.closing(_core.Table(run, self.game, self.last, has_values)) as table:
            if self.first <= self.last:
                table.list(found, self.kind, self.first, self.last, self.terms, *filters)

    def whole(self, options: Options) -> NDArray[Any]:
        terms = bytearray()
        dtype = np.int32 if self.kind == Kind.NIM_VALUES else np.int64
        if self.kind == Kind.NIM_VALUES:
            require_room(4 * min(self.last + 1 - self.first, self.terms or NO_LIMIT))

        def take(chunk: NDArray[Any]) -> None:
            terms.extend(chunk.data)
            require_room_to_grow(len(terms) // chunk.itemsize, chunk.itemsize)

        with running(options, lambda: np.frombuffer(terms, dtype)) as run:
            self._produce(run, take, CHUNK_SIZE // 8)
        return np.frombuffer(terms, dtype)

    def chunks(self, chunk_size: Number, options: Options) -> Iterator[NDArray[Any]]:
        length = chunk_length(chunk_size)
        return stream(lambda run, put: self._produce(run, put, length), options)


def _residue_class(pair: tuple[Number, Number]) -> tuple[int, int]:
    if not isinstance(pair, (tuple, list)) or len(pair) != 2:
        raise TypeError("residue must be a pair, such as (5, 6) for 5 modulo 6")
    residue, modulus = natural(pair[0], "the residue"), natural(pair[1], "the modulus")
    if residue >= modulus or modulus > LARGEST_MODULUS:
        raise BadInput("the residue must be below the modulus, and that at most 10^6")
    return residue, modulus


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
