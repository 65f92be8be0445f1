"""Cipra's Factor Subtractor (OEIS A208980).

n is a winner if n = h * k, with 2 <= h <= k, and neither n - h nor n - k is a winner.
"""

from __future__ import annotations

import builtins
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, overload

import numpy as np
from numpy.typing import NDArray

from numgames import _core, _sequences, _tables
from numgames._arguments import Number, span
from numgames._run import Estimate, Options, if_stopped
from numgames._sequences import Bounds, Kind, Residue, Sequence

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = [
    "ExplainedMoves",
    "Moves",
    "Table",
    "count",
    "density",
    "digest",
    "estimate",
    "iter_list",
    "iter_outcomes",
    "list",
    "moves",
    "outcomes",
]

GAME = _core.Game()
OUTCOMES_AT_ONCE = 2**24
BYTES_FOR_MOVES = 400  # about what one number's take as Python objects
REASONS_FOR_A_NUMBER = 10  # about


class Moves(NamedTuple):
    """Whether n wins, and each winning factorization."""

    n: int
    winner: bool
    factorizations: builtins.list[tuple[int, int]]


class ExplainedMoves(NamedTuple):
    """The same with its reasons: each winning factorization, or else each with its reply."""

    n: int
    winner: bool
    factorizations: builtins.list[tuple[int, int]]
    reasons: builtins.list[_tables.Reason]


def estimate(limit: Number, *, ranks: Number = 1, **options: Unpack[Options]) -> Estimate:
    """Predicts what the outcomes up to a limit need. It writes nothing.

    >>> estimate(10**4).disk_bytes
    0
    """
    return _tables.estimate(GAME, limit, False, ranks, options)


def count(first: Number, last: Number | None = None, /, **options: Unpack[Options]) -> int:
    """The number of winners up to a limit, or in a range.

    >>> count(1e6), count(15, 22)
    (434333, 3)
    """
    return _tables.count(GAME, first, last, options)


def digest(limit: Number, **options: Unpack[Options]) -> str:
    """The hash of every outcome up to the limit, as the command prints it.

    >>> digest(1000) == digest(1000, threads=1)
    True
    """
    with _tables.opened(GAME, limit, options) as table:
        return str(table.digest())


def density(
    limit: Number,
    *,
    modulus: Number | None = None,
    step: Number | None = None,
    per_decade: Number | None = None,
    **options: Unpack[Options],
) -> NDArray[np.void]:
    """A row for each power of ten and for the limit, with the command's CSV columns.

    There can instead be a row at each multiple of `step`, or `per_decade` rows on a log scale.

    >>> density(1000, modulus=6)[["n", "count", "count_5"]].tolist()
    [(10, 3, 0), (100, 36, 1), (1000, 366, 11)]
    """
    with _tables.opened(GAME, limit, options) as table:
        return table.density(modulus=modulus, step=step, per_decade=per_decade)


def _sequence(bounds: Bounds, losers: bool, squares: bool, residue: Residue) -> Sequence:
    sequence = Sequence(GAME, Kind.OTHERS if losers else Kind.COUNTED, bounds, residue, squares)
    sequence.first = max(sequence.first, 1)  # 0 loses, but is no term
    return sequence


def list(
    first: Number | None = None,
    last: Number | None = None,
    /,
    *,
    terms: Number | None = None,
    losers: bool = False,
    squares: bool = False,
    residue: Residue = None,
    **options: Unpack[Options],
) -> NDArray[np.int64]:
    """The winners up to a limit or in a range, or the first `terms` of them.

    The filters choose the losers instead, only squares, or only those that are r modulo m.

    >>> list(22).tolist()
    [4, 9, 10, 14, 16, 18, 22]
    >>> list(terms=3, losers=True, squares=True, residue=(1, 6)).tolist()
    [1, 169, 841]
    """
    return _sequence((first, last, terms), losers, squares, residue).whole(options)


def iter_list(
    first: Number | None = None,
    last: Number | None = None,
    /,
    *,
    terms: Number | None = None,
    losers: bool = False,
    squares: bool = False,
    residue: Residue = None,
    chunk_size: Number = _sequences.CHUNK_SIZE,
    **options: Unpack[Options],
) -> Iterator[NDArray[np.int64]]:
    """The terms of `list`, in arrays of `chunk_size`.

    >>> [chunk.tolist() for chunk in iter_list(22, chunk_size=4)]
    [[4, 9, 10, 14], [16, 18, 22]]
    """
    return _sequence((first, last, terms), losers, squares, residue).chunks(chunk_size, options)


def outcomes(
    first: Number, last: Number | None = None, /, **options: Unpack[Options]
) -> NDArray[np.bool_]:
    """Whether each number from `first` to `last` wins, or each from 0 to a limit.

    >>> outcomes(8, 11).tolist()
    [False, True, True, False]
    """
    start, end = span(first, last)
    found, done = np.empty(0, np.bool_), 0
    with if_stopped(lambda: found[:done]), _tables.opened(GAME, end, options) as table:
        found = _sequences.new_array(end + 1 - start, np.bool_)
        for done in range(0, len(found), OUTCOMES_AT_ONCE):
            table._table.fill(start + done, found[done : done + OUTCOMES_AT_ONCE])
    return found


def iter_outcomes(
    first: Number,
    last: Number | None = None,
    /,
    *,
    chunk_size: Number = _sequences.CHUNK_SIZE,
    **options: Unpack[Options],
) -> Iterator[NDArray[np.bool_]]:
    """The items of `outcomes`, in arrays of `chunk_size`.

    >>> sum(int(chunk.sum()) for chunk in iter_outcomes(10**6, chunk_size=10**5))
    434333
    """
    (start, end), length = span(first, last), _sequences.chunk_length(chunk_size)

    def chunks() -> Iterator[NDArray[np.bool_]]:
        with _tables.opened(GAME, end, options) as table:
            for at in range(start, end + 1, length):
                yield table.outcomes(at, min(at + length - 1, end))

    return chunks()


def _add_moves(
    table: _tables.Table, first: int, last: int, why: bool, rows: builtins.list[Any]
) -> None:
    def take(n: int, factors: builtins.list[int]) -> None:
        rows.append(Moves(n, bool(factors), [(h, n // h) for h in factors]))

    _sequences.require_room(
        (last + 1 - first) * BYTES_FOR_MOVES * (REASONS_FOR_A_NUMBER if why else 1)
    )
    if not why:
        table._table.factorizations(first, last, take)
        return
    for n in range(first, last + 1):
        wins, reasons = table._reasons(np.array([n], np.uint64))
        pairs: Any = [reason.take for reason in reasons if wins]
        rows.append(ExplainedMoves(n, wins, pairs, reasons))


@overload
def moves(
    first: Number, /, *, why: Literal[False] = False, **options: Unpack[Options]
) -> Moves: ...
@overload
def moves(
    first: Number, last: Number, /, *, why: Literal[False] = False, **options: Unpack[Options]
) -> builtins.list[Moves]: ...
@overload
def moves(
    first: Number, /, *, why: Literal[True], **options: Unpack[Options]
) -> ExplainedMoves: ...
@overload
def moves(
    first: Number, last: Number, /, *, why: Literal[True], **options: Unpack[Options]
) -> builtins.list[ExplainedMoves]: ...
def moves(
    first: Number, last: Number | None = None, /, *, why: bool = False, **options: Unpack[Options]
) -> Any:
    """The winning moves of one number, or a row for each in a range; with `why`, the reasons too.

    >>> moves(100)
    Moves(n=100, winner=True, factorizations=[(2, 50)])
    >>> [(reason.take, reason.reply_take) for reason in moves(64, why=True).reasons]
    [((2, 32), 2), ((4, 16), 16), ((8, 8), 8)]
    """
    start, end = span(first, first if last is None else last)
    rows: builtins.list[Any] = []
    with if_stopped(lambda: rows), _tables.opened(GAME, end, options) as table:
        _add_moves(table, start, end, why, rows)
    return rows[0] if last is None else rows


class Table(_tables.Table):
    """The outcomes up to a limit, for many questions in any order.

    It takes limit / 8 bytes of memory, or with a checkpoint only what `memory` allows.

    >>> with Table(10**6) as table:
    ...     table.wins(999_998), table.count(1000), table.moves(25).factorizations
    (False, 366, [(5, 5)])
    """

    def __init__(self, limit: Number, **options: Unpack[Options]) -> None:
        super().__init__(GAME, _tables.lasting_run(options), limit, False)

    @overload
    def moves(self, n: Number, *, why: Literal[False] = False) -> Moves: ...
    @overload
    def moves(self, n: Number, *, why: Literal[True]) -> ExplainedMoves: ...
    def moves(self, n: Number, *, why: bool = False) -> Any:
        """As the function `moves`, for one number."""
        rows: builtins.list[Any] = []
        _add_moves(self, *self._span(n, n), why, rows)
        return rows[0]
