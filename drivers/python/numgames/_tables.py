"""The one table behind `fs`, `sub` and `heap`. Their functions open one, and ask it a question."""

from __future__ import annotations

import contextlib
import warnings
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Union, overload

import numpy as np
from numpy.typing import NDArray

from numgames import _core, _rows, _sequences
from numgames._arguments import NO_LIMIT, Number, natural, naturals, span
from numgames._run import Estimate, Options, estimated, if_stopped, running
from numgames.errors import BadInput, Notice

if TYPE_CHECKING:
    from typing_extensions import Self

Heaps = Union[Number, Iterable[Number]]


class Count(NamedTuple):
    """What a stopped count had found: the count up to n."""

    n: int
    count: int  # type: ignore[assignment]  # the command's name for it; it hides tuple.count


class Move(NamedTuple):
    """Which heap, counting from 1, and what to take. The opponent chooses from a tuple."""

    heap: int
    take: int | tuple[int, ...]


class Reason(NamedTuple):
    """A move and what it leaves; and if it loses, the reply that beats it."""

    heap: int
    size: int
    take: int | tuple[int, ...]
    leaves: int | tuple[int, ...]
    reply_heap: int | None
    reply_take: int | None
    reply_leaves: int | None


class Explained(NamedTuple):
    """A `Position` with its reasons, and for several heaps their nim-values."""

    heaps: list[int]
    wins: bool
    moves: list[Move]
    reasons: list[Reason]
    nim_values: list[int] | None


class Position(NamedTuple):
    """Whether the player to move wins on these heaps, and every winning move."""

    heaps: list[int]
    wins: bool
    moves: list[Move]


def heap_sizes(heaps: tuple[Any, ...]) -> NDArray[np.uint64]:
    """From several arguments, or from one iterable."""
    is_iterable = len(heaps) == 1 and type(heaps[0]) is not int and isinstance(heaps[0], Iterable)
    sizes = naturals(heaps[0] if is_iterable else heaps, "the heaps")
    if not len(sizes):
        raise BadInput("give at least one heap")
    return sizes


def _as_text(digest: int | None) -> str | None:
    return None if digest is None else f"{digest:016x}"


class Table:
    """What every game's `Table` answers. It computes as far as each question needs."""

    def __init__(self, game: _core.Game, run: _core.Run, limit: Number, nim_values: bool) -> None:
        self.limit = min(natural(limit), NO_LIMIT - 1)
        self._game = game
        self._table = _core.Table(run, game, self.limit, nim_values)

    def close(self) -> None:
        """Saves, and frees the memory and the checkpoint. So does the end of a `with` block."""
        self._table.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _span(self, first: Number, last: Number | None, least: int = 0) -> tuple[int, int]:
        start, end = span(first, last, least)
        if end > self.limit:
            raise BadInput(f"{end} is past the table's limit, {self.limit}")
        return start, end

    def wins(self, n: Number) -> bool:
        """Whether the player to move wins on n."""
        return self._table.value(self._span(n, n)[0]) > 0

    def outcomes(self, first: Number, last: Number | None = None, /) -> NDArray[np.bool_]:
        """The same for each number from 0 to a limit, or in a range."""
        start, end = self._span(first, last)
        found = _sequences.new_array(end + 1 - start, np.bool_)
        self._table.fill(start, found)
        return found

    def count(self, first: Number, last: Number | None = None, /) -> int:
        """As the game's function `count`."""
        start, end = self._span(first, last, self._game.first_heap)
        return self._table.count(start, end) if start <= end else 0

    def count_residues(
        self, first: Number, last: Number | None = None, /, *, modulus: Number
    ) -> NDArray[np.int64]:
        """The same count by residue. Its time grows with the range."""
        counts = np.zeros(natural(modulus, "the modulus", 1, _rows.LARGEST_MODULUS), np.int64)
        start, end = self._span(first, last, self._game.first_heap)
        if start <= end:
            self._table.count_residues(start, end, counts)
        return counts

    def density(
        self,
        limit: Number | None = None,
        *,
        modulus: Number | None = None,
        step: Number | None = None,
        per_decade: Number | None = None,
    ) -> NDArray[np.void]:
        """As the game's function `density`, up to the limit or up to the table's."""
        rows = _rows.Rows(self._last(limit), modulus, step, per_decade, self._game.counts_winners)
        with if_stopped(rows.as_array):
            self._table.rows(rows.last, rows.step, rows.per_decade, rows.modulus, rows.add)
        return rows.as_array()

    def _last(self, limit: Number | None) -> int:
        return self.limit if limit is None else self._span(limit, None)[1]

    def digest(self, limit: Number | None = None) -> str | None:
        """The hash of every outcome up to the limit. With a period, there is none past 2**24."""
        return _as_text(self._table.digest(self._last(limit), False))

    def _reasons(self, heaps: NDArray[np.uint64]) -> tuple[bool, list[Reason]]:
        wins, moves = self._table.moves(heaps, True)
        reasons = []
        for heap, take, reply in moves:
            size = int(heaps[heap])
            leaves = size - take if isinstance(take, int) else tuple(size - one for one in take)
            answer = (reply[0] + 1, reply[1] - reply[2], reply[2]) if reply else (None,) * 3
            reasons.append(Reason(heap + 1, size, take, leaves, *answer))
        return wins, reasons


class NimTable(Table):
    """A table that can hold nim-values too. If it was opened without, it gets them when asked."""

    def _require_nim_values(self) -> None:
        if not self._table.has_nim_values and self._table.add_nim_values():
            warnings.warn(
                "the checkpoint holds outcomes, so the nim-values are not saved; "
                "open the table with nim_values=True, and another folder",
                Notice,
                stacklevel=3,
            )

    def values(self, first: Number, last: Number | None = None, /) -> NDArray[np.int32]:
        """The nim-values from 0 to a limit, or in a range. Without those, any but 0 is 1."""
        start, end = self._span(first, last)
        _sequences.require_room((2 + 4) * (end + 1 - start))
        found = np.empty(end + 1 - start, np.uint16)
        self._table.fill(start, found)
        return found.astype(np.int32)  # so that their differences do not wrap

    def nim(self, heap: Number) -> int:
        """One heap's nim-value."""
        n = self._span(heap, heap)[0]
        self._require_nim_values()
        return self._table.value(n)

    def nim_digest(self, limit: Number | None = None) -> str | None:
        """The hash of every nim-value up to the limit."""
        last = self._last(limit)
        self._require_nim_values()
        return _as_text(self._table.digest(last, True))

    @overload
    def moves(self, *heaps: Heaps, why: Literal[False] = False) -> Position: ...
    @overload
    def moves(self, *heaps: Heaps, why: Literal[True]) -> Explained: ...
    def moves(self, *heaps: Heaps, why: bool = False) -> Position | Explained:
        """Who wins on these heaps together, and by which moves; with `why`, the reasons too."""
        array = heap_sizes(heaps)
        sizes = array.tolist()
        if len(sizes) > 1:
            self._require_nim_values()
        if not why:
            wins, winning = self._table.moves(array, False)
            return Position(sizes, wins, [Move(heap + 1, take) for heap, take, _ in winning])
        wins, reasons = self._reasons(array)
        moves = [Move(reason.heap, reason.take) for reason in reasons if wins]
        values = [self.nim(size) for size in sizes] if len(sizes) > 1 else None
        return Explained(sizes, wins, moves, reasons, values)


def lasting_run(options: Options) -> _core.Run:
    """For a table that takes questions in any order, each with its own time limit."""
    with running(options) as run:
        run.time_each_call()
        run.allow_any_order()
        return run


@contextlib.contextmanager
def opened(
    game: _core.Game, limit: Number, options: Options, nim_values: bool = False
) -> Iterator[NimTable]:
    """A table for one function's question. It may forget what it has passed."""
    with running(options) as run, NimTable(game, run, limit, nim_values) as table:
        yield table


def count(game: _core.Game, first: Number, last: Number | None, options: Options) -> int:
    """It counts in growing steps, which cost little and give a stopped run something to show."""
    start, end = span(first, last, game.first_heap)
    found = None
    with if_stopped(lambda: found), opened(game, end, options) as table:
        while start <= end:
            n = min(start + start // 2 + 9, end)
            found = Count(n, table.count(start, n) + (found.count if found else 0))
            start = n + 1
    return found.count if found else 0


def moves(
    game: _core.Game, heaps: tuple[Heaps, ...], why: bool, options: Options
) -> Position | Explained:
    sizes = heap_sizes(heaps)
    with running(options) as run:
        if len(sizes) > 1 or why:
            run.allow_any_order()
        with NimTable(game, run, sizes.max(), len(sizes) > 1) as table:
            return table.moves(sizes, why=True) if why else table.moves(sizes)


def estimate(
    game: _core.Game, limit: Number, nim_values: bool, ranks: Number, options: Options
) -> Estimate:
    last = min(natural(limit), NO_LIMIT - 1)
    return estimated(lambda run: game.estimate(run, last, nim_values), ranks, options)
