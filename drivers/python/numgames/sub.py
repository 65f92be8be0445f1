"""Subtraction games: players take turns to remove from a heap an amount in a set.

A heap is cold if the player to move loses. Whoever cannot move loses, or with `misere` wins. A set
is a name from `sets()`, a formula in n such as "n^2+1", or any iterable of integers.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Union, overload

import numpy as np
from numpy.typing import NDArray

from numgames import _core, _sequences, _tables
from numgames._arguments import LARGEST_64, Number, c_string, listing, natural, naturals
from numgames._periods import (
    Longest,
    Periods,
    estimate_longest,
    iter_sweep,
    longest,
    periods_of,
    sweep,
)
from numgames._read import Terms
from numgames._run import Estimate, Options, refuse, running
from numgames._sequences import Kind, Residue, Sequence
from numgames._tables import Explained, Heaps, Position
from numgames.errors import BadInput

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = [
    "BuiltInSet",
    "Longest",
    "Pairing",
    "Periods",
    "Table",
    "cold",
    "count",
    "density",
    "digest",
    "estimate",
    "estimate_longest",
    "iter_cold",
    "iter_nim",
    "iter_sweep",
    "longest",
    "members",
    "moves",
    "nim",
    "nim_digest",
    "pairing",
    "period",
    "sets",
    "sweep",
]

Set = Union[str, Iterable[Number]]


class BuiltInSet(NamedTuple):
    """A set's name, and the OEIS entry of its members."""

    name: str
    oeis: str
    description: str


class Pairing(NamedTuple):
    """Whether up to n each 2x is cold exactly when 2x + 3 is; if not, the first that is alone."""

    n: int
    paired: bool
    first_unpaired: int | None


def _game(source: Set, misere: bool = False, cap: int | None = LARGEST_64) -> _core.SubGame:
    """No heap reaches the cap, so it can stand for any larger member that is not to be shown."""
    if not isinstance(source, str):
        members = naturals(source, "the set", cap)
        game = _core.SubGame(members, False, misere)
        if isinstance(source, Terms) and source.goes_on:
            game.last_known = int(members.max())
        return game
    is_name = re.fullmatch(r"[a-z][a-z][a-z0-9_ -]*", source, re.IGNORECASE) is not None
    if not is_name and "n" not in source.lower():
        raise BadInput(f"{source!r} is not a set's name or a formula in n; give members as a list")
    return _core.SubGame(c_string(source.encode()), not is_name, misere)


def sets() -> list[BuiltInSet]:
    """The built-in sets.

    >>> {row.name: row.oeis for row in sets()}["practical"]
    'A005153'
    """
    return [BuiltInSet(*row) for row in _core.sub_sets()]


def members(
    set: Set,
    first: Number | None = None,
    last: Number | None = None,
    /,
    *,
    terms: Number | None = None,
    **options: Unpack[Options],
) -> NDArray[Any]:
    """A set's members up to a limit or in a range, or the first `terms`.

    If one is too large for int64, the array holds Python's integers.

    >>> members("n^2+1", terms=4).tolist()
    [2, 5, 10, 17]
    """
    refuse(options, "checkpoint", "double_check")
    start, end, most = listing(first, last, terms)
    found: list[int] = []

    def take(digits: bytes) -> bool:
        # int() alone refuses more than 4300 digits.
        found.append(int(Decimal(digits.decode())))
        _sequences.require_room_to_grow(len(found), 64)
        return len(found) != most

    def array() -> NDArray[Any]:
        return np.array(found, object if found and found[-1] >= 2**63 else np.int64)

    with running(options, array) as run:
        game = _game(set, cap=None)
        game.members(run, start, end, take)
    if not most or len(found) < most:
        game.require_reach(end)
    return array()


def cold(
    set: Set,
    first: Number | None = None,
    last: Number | None = None,
    /,
    *,
    terms: Number | None = None,
    hot: bool = False,
    residue: Residue = None,
    misere: bool = False,
    **options: Unpack[Options],
) -> NDArray[np.int64]:
    """The cold positions up to a limit or in a range, or the first `terms`.

    The filters choose the hot heaps instead, or only those that are r modulo m.

    >>> cold("practical", 100).tolist()
    [0, 3, 10, 13, 44, 47]
    """
    kind = Kind.OTHERS if hot else Kind.COUNTED
    return Sequence(_game(set, misere), kind, (first, last, terms), residue).whole(options)


def iter_cold(
    set: Set,
    first: Number | None = None,
    last: Number | None = None,
    /,
    *,
    terms: Number | None = None,
    hot: bool = False,
    residue: Residue = None,
    misere: bool = False,
    chunk_size: Number = _sequences.CHUNK_SIZE,
    **options: Unpack[Options],
) -> Iterator[NDArray[np.int64]]:
    """The terms of `cold`, in arrays of `chunk_size`.

    >>> next(iter_cold("squares", 10**9, chunk_size=5)).tolist()
    [0, 2, 5, 7, 10]
    """
    kind = Kind.OTHERS if hot else Kind.COUNTED
    return Sequence(_game(set, misere), kind, (first, last, terms), residue).chunks(
        chunk_size, options
    )


def nim(
    set: Set,
    first: Number | None = None,
    last: Number | None = None,
    /,
    *,
    terms: Number | None = None,
    records: bool = False,
    **options: Unpack[Options],
) -> NDArray[Any]:
    """The nim-values from heap 0 or in a range, as int32; or the first heap with each value.

    >>> nim([1, 4, 10], 10).tolist()
    [0, 1, 0, 1, 2, 0, 1, 0, 1, 2, 3]
    >>> nim("squares", 100, records=True).tolist()
    [0, 1, 4, 25, 28, 29, 75]
    """
    kind = Kind.RECORDS if records else Kind.NIM_VALUES
    return Sequence(_game(set), kind, (first, last, terms)).whole(options)


def iter_nim(
    set: Set,
    first: Number | None = None,
    last: Number | None = None,
    /,
    *,
    terms: Number | None = None,
    chunk_size: Number = _sequences.CHUNK_SIZE,
    **options: Unpack[Options],
) -> Iterator[NDArray[np.int32]]:
    """The values of `nim`, in arrays of `chunk_size`.

    >>> [int(chunk.max()) for chunk in iter_nim("squares", 99, chunk_size=25)]
    [2, 5, 5, 6]
    """
    return Sequence(_game(set), Kind.NIM_VALUES, (first, last, terms)).chunks(chunk_size, options)


def count(
    set: Set,
    first: Number,
    last: Number | None = None,
    /,
    *,
    misere: bool = False,
    **options: Unpack[Options],
) -> int:
    """The number of cold positions from 0 to a limit, or in a range.

    >>> count("practical", 1e6), count([1, 2], 10**18)
    (76, 333333333333333334)
    """
    return _tables.count(_game(set, misere), first, last, options)


def digest(
    set: Set, limit: Number, *, misere: bool = False, **options: Unpack[Options]
) -> str | None:
    """The hash of every outcome up to the limit. An answer from a period has none past 2**24.

    >>> digest("squares", 1000) == digest("n^2", 1000)
    True
    """
    with _tables.opened(_game(set, misere), limit, options) as table:
        return table.digest()


def nim_digest(set: Set, limit: Number, **options: Unpack[Options]) -> str | None:
    """The hash of every nim-value up to the limit.

    >>> nim_digest("squares", 1000) == nim_digest("n^2", 1000)
    True
    """
    with _tables.opened(_game(set), limit, options, nim_values=True) as table:
        return table.nim_digest()


def density(
    set: Set,
    limit: Number,
    *,
    modulus: Number | None = None,
    step: Number | None = None,
    per_decade: Number | None = None,
    misere: bool = False,
    **options: Unpack[Options],
) -> NDArray[np.void]:
    """The count of cold positions and its exponent, in rows like those of `fs.density`.

    >>> density("practical", 10**4)["count"].tolist()
    [3, 6, 18, 32]
    """
    with _tables.opened(_game(set, misere), limit, options) as table:
        return table.density(modulus=modulus, step=step, per_decade=per_decade)


@overload
def moves(
    set: Set,
    *heaps: Heaps,
    why: Literal[False] = False,
    misere: bool = False,
    **options: Unpack[Options],
) -> Position: ...
@overload
def moves(
    set: Set, *heaps: Heaps, why: Literal[True], misere: bool = False, **options: Unpack[Options]
) -> Explained: ...
def moves(
    set: Set, *heaps: Heaps, why: bool = False, misere: bool = False, **options: Unpack[Options]
) -> Position | Explained:
    """Who wins on these heaps together, and by which moves; with `why`, the reasons too.

    >>> moves("squares", 20, 33)
    Position(heaps=[20, 33], wins=True, moves=[Move(heap=2, take=16)])
    >>> [(reason.take, reason.reply_take) for reason in moves("squares", 5, why=True).reasons]
    [(1, 4), (4, 1)]
    """
    return _tables.moves(_game(set, misere), heaps, why, options)


def estimate(
    set: Set,
    limit: Number,
    *,
    misere: bool = False,
    nim_values: bool = False,
    ranks: Number = 1,
    **options: Unpack[Options],
) -> Estimate:
    """Predicts what the outcomes up to a limit need, or the nim-values. It writes nothing.

    >>> estimate("squares", 10**4, threads=64).threads
    64
    """
    return _tables.estimate(_game(set, misere), limit, nim_values, ranks, options)


def period(set: Set, *, limit: Number = 10**7, **options: Unpack[Options]) -> Periods:
    """Proves a finite set's periods from the heaps up to `limit`. One not found is None.

    >>> found = period([1, 4, 10])
    >>> found.outcome_period, found.nim_preperiod
    (11, 16)
    """
    refuse(options, "checkpoint")
    if not isinstance(set, (str, Terms)):
        set = naturals(set, "the set")
    with running(options) as run:
        outcomes, nim_values = _game(set).periods(run, natural(limit, least=1))
    return periods_of(members(set, terms=LARGEST_64).tolist(), outcomes, nim_values)


def pairing(set: Set, limit: Number, **options: Unpack[Options]) -> Pairing:
    """Whether the cold positions pair up three apart, found with no theorem.

    >>> pairing("practical", 1000).paired
    True
    """
    last = natural(limit)
    with running(options) as run:
        first = _game(set).first_unpaired(run, last)
    return Pairing(last, first is None, first)


class Table(_tables.NimTable):
    """The outcomes up to a limit, for many questions in any order.

    It takes limit / 8 bytes, or 2 * limit once nim-values are asked for.

    >>> with Table("squares", 1000) as table:
    ...     table.nim(75), table.wins(20), table.count(100), table.moves(21).moves[0]
    (6, False, 21, Move(heap=1, take=1))
    """

    def __init__(
        self,
        set: Set,
        limit: Number,
        *,
        misere: bool = False,
        nim_values: bool = False,
        **options: Unpack[Options],
    ) -> None:
        super().__init__(_game(set, misere), _tables.lasting_run(options), limit, nim_values)

    def values(self, first: Number, last: Number | None = None, /) -> NDArray[np.int32]:
        """The nim-values from 0 to a limit, or in a range."""
        self._require_nim_values()
        return super().values(first, last)
