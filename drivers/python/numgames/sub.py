"""Subtraction games: players take turns to remove from a heap an amount in a set.

A heap is cold if the player to move loses. Whoever cannot move loses, or with `misere` wins. A set
is a name from `sets()`, a formula in n such as "n^2+1", or any iterable of integers.
"""

from __future__ import annotations

import functools
import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import TYPE_CHECKING, Any, NamedTuple, Union

import numpy as np
from numpy.typing import NDArray

from numgames import _core, _counts, _sequences, _tables
from numgames._arguments import LARGEST_64, Number, c_string, listing, natural, naturals, span
from numgames._heaps import Heaps, Move, Position, cold_columns, heap_sizes
from numgames._periods import Periods, iter_sweep, periods_of, sweep
from numgames._run import Options, refuse, running
from numgames.errors import BadInput

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = [
    "BuiltInSet",
    "Pairing",
    "Periods",
    "Table",
    "cold",
    "count",
    "density",
    "digest",
    "iter_cold",
    "iter_nim",
    "iter_sweep",
    "members",
    "moves",
    "nim",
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


def _set(source: Set, cap: int | None = LARGEST_64) -> _core.SubSet:
    """No heap reaches the cap, so it can stand for any larger member that is not to be shown."""
    if not isinstance(source, str):
        return _core.SubSet(naturals(source, "the set", cap), False)
    is_name = re.fullmatch(r"[a-z][a-z][a-z0-9_ -]*", source, re.IGNORECASE) is not None
    if not is_name and "n" not in source.lower():
        raise BadInput(f"{source!r} is not a set's name or a formula in n; give members as a list")
    return _core.SubSet(c_string(source.encode()), not is_name)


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
        if (member := int(Decimal(digits.decode()))) >= start:
            found.append(member)
            _sequences.require_room_to_grow(len(found), 64)
        return len(found) != most or not most

    def array() -> NDArray[Any]:
        return np.array(found, object if found and found[-1] >= 2**63 else np.int64)

    with running(options, array) as run:
        _set(set, None).members(run, end, take)
    return array()


def _lister(set: Set, stretch: tuple[int, ...], misere: bool, records: bool) -> _sequences.Lister:
    moves, (first, last, terms) = _set(set), stretch
    return lambda _, found: moves.list(found, first, last, terms, misere, records)


def cold(
    set: Set,
    first: Number | None = None,
    last: Number | None = None,
    /,
    *,
    terms: Number | None = None,
    misere: bool = False,
    **options: Unpack[Options],
) -> NDArray[np.int64]:
    """The cold positions up to a limit or in a range, or the first `terms`.

    >>> cold("practical", 100).tolist()
    [0, 3, 10, 13, 44, 47]
    """
    return _sequences.gather(_lister(set, listing(first, last, terms), misere, False), options)


def iter_cold(
    set: Set,
    first: Number | None = None,
    last: Number | None = None,
    /,
    *,
    terms: Number | None = None,
    misere: bool = False,
    chunk_size: Number = _sequences.CHUNK_SIZE,
    **options: Unpack[Options],
) -> Iterator[NDArray[np.int64]]:
    """The terms of `cold`, in arrays of `chunk_size`.

    >>> next(iter_cold("squares", 10**9, chunk_size=5)).tolist()
    [0, 2, 5, 7, 10]
    """
    lister = _lister(set, listing(first, last, terms), misere, False)
    return _sequences.chunks(lister, options, chunk_size)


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
    stretch = listing(first, last, terms)
    if not records:
        _sequences.require_room_for_values(*stretch)
    return _sequences.gather(_lister(set, stretch, False, records), options, not records)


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
    lister = _lister(set, listing(first, last, terms), False, False)
    return _sequences.chunks(lister, options, chunk_size, nim_values=True)


def _counter(set: Set, misere: bool) -> _counts.Counter:
    moves = _set(set)
    return lambda run, limits, modulus, rows: moves.count(
        run, np.array(limits, np.uint64), modulus, misere, rows
    )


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
    return _counts.count(_counter(set, misere), *span(first, last), options)


def digest(
    set: Set, limit: Number, *, misere: bool = False, **options: Unpack[Options]
) -> str | None:
    """The hash of every outcome up to the limit. An answer from a period has none.

    >>> digest("squares", 1000) == digest("n^2", 1000)
    True
    """
    with running(options) as run:
        found = _set(set).count(run, np.array([natural(limit)], np.uint64), 1, misere, [])
    return None if found is None else f"{found:016x}"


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
    counter, columns = _counter(set, misere), functools.partial(cold_columns, 0)
    return _counts.density(counter, columns, natural(limit), modulus, step, per_decade, options)


def moves(set: Set, *heaps: Heaps, **options: Unpack[Options]) -> Position:
    """Who wins on these heaps together, and by which moves.

    >>> moves("squares", 20, 33)
    Position(heaps=[20, 33], wins=True, moves=[Move(heap=2, take=16)])
    """
    sizes = heap_sizes(heaps)
    with running(options) as run:
        found = [Move(heap + 1, amount) for heap, amount in _set(set).moves(run, sizes)]
    return Position(sizes.tolist(), bool(found), found)


def period(set: Set, *, limit: Number = 10**7, **options: Unpack[Options]) -> Periods:
    """Proves a finite set's periods from the heaps up to `limit`. One not found is None.

    >>> found = period([1, 4, 10])
    >>> found.outcome_period, found.nim_preperiod
    (11, 16)
    """
    refuse(options, "checkpoint")
    if not isinstance(set, str):
        set = naturals(set, "the set")
    with running(options) as run:
        outcomes, nim_values = _set(set).periods(run, natural(limit, least=1))
    return periods_of(members(set, terms=LARGEST_64).tolist(), outcomes, nim_values)


def pairing(set: Set, limit: Number, **options: Unpack[Options]) -> Pairing:
    """Whether the cold positions pair up three apart, found with no theorem.

    >>> pairing("practical", 1000).paired
    True
    """
    last = natural(limit)
    with running(options) as run:
        first = _set(set).first_unpaired(run, last)
    return Pairing(last, first is None, first)


class Table(_tables.OpenTable[_core.SubTable]):
    """The nim-values up to a limit, for many questions. It takes 2 * limit bytes.

    >>> with Table("squares", 1000) as table:
    ...     table.nim(75), table.wins(20), table.moves(21).moves[0]
    (6, False, Move(heap=1, take=1))
    """

    def __init__(self, set: Set, limit: Number, **options: Unpack[Options]) -> None:
        self.limit = natural(limit)
        with running(options) as run:
            self._table = _core.SubTable(run, _set(set), self.limit)

    def values(self, first: Number, last: Number | None = None, /) -> NDArray[np.int32]:
        """The nim-values from 0 to a limit, or in a range."""
        return _sequences.read_values(self._table, *self._span(first, last))

    def nim(self, heap: Number) -> int:
        """One heap's nim-value."""
        return int(self.values(heap, heap)[0])

    def wins(self, heap: Number) -> bool:
        """Whether the player to move wins on one heap."""
        return self.nim(heap) != 0

    def moves(self, *heaps: Heaps) -> Position:
        """As the function `moves`. It looks at every move."""
        array = heap_sizes(heaps)
        sizes = array.tolist()
        found = [Move(heap + 1, sizes[heap] - left) for heap, left in self._table.heaps_left(array)]
        return Position(sizes, bool(found), found)
