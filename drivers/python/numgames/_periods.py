"""The periods of many finite subtraction games. `numgames.sub` exports these."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from numgames import _core, _sequences
from numgames._arguments import MOST_ITEMS, Number, items_of, natural, naturals, span
from numgames._run import Estimate, Options, estimated, running
from numgames.errors import BadInput, TooLarge

if TYPE_CHECKING:
    from typing_extensions import Unpack

BYTES_FOR_PERIODS = 400  # about what a row takes as Python objects


class Periods(NamedTuple):
    """The least preperiod and period of a set's outcomes, and of its nim-values."""

    set: list[int]
    outcome_preperiod: int | None
    outcome_period: int | None
    nim_preperiod: int | None
    nim_period: int | None


class Longest(NamedTuple):
    """The longest period among the sets whose largest move is n, and a set that has it."""

    n: int
    period: int
    set: list[int]


def periods_of(members: list[int], outcomes: tuple[int, int], nim: tuple[int, int]) -> Periods:
    unknown = None, None
    return Periods(members, *(outcomes if outcomes[1] else unknown), *(nim if nim[1] else unknown))


def _sweeper(
    sets: Iterable[Iterable[Number]] | None,
    size: Number | None,
    largest: Number | None,
    limit: Number,
    records: bool,
) -> Callable[[_core.Run, Callable[[Periods], None]], None]:
    if (sets is None) == (size is None) or (size is None) != (largest is None):
        raise TypeError("give either sets, or both size and max")
    moves = 0 if size is None else natural(size, "size", least=1)
    most = 0 if largest is None else natural(largest, "max", least=1)
    last = natural(limit, least=1)
    rows = () if sets is None else sets
    given = itertools.islice(
        rows if isinstance(rows, np.ndarray) else items_of(rows, "the sets"), MOST_ITEMS + 1
    )
    arrays = [naturals(one, "a set") for one in given]
    if len(arrays) > MOST_ITEMS:
        raise TooLarge("a sweep takes up to 10**7 sets")
    if sets is not None and not arrays:
        raise BadInput("there are no sets to sweep")
    members = np.concatenate([np.empty(0, np.uint64), *arrays])
    counts = np.array([len(array) for array in arrays], np.uintp)
    return lambda run, take: _core.sub_sweep(
        run, moves, most, members, counts, last, records, lambda *row: take(periods_of(*row))
    )


def sweep(
    sets: Iterable[Iterable[Number]] | None = None,
    *,
    size: Number | None = None,
    max: Number | None = None,
    records: bool = False,
    limit: Number = 10**7,
    **options: Unpack[Options],
) -> list[Periods]:
    """The periods of each of these sets, or of every set of `size` moves up to `max`.

    With `records`, there is a row only for each new longest period of the outcomes.

    >>> [row.outcome_period for row in sweep([[1, 4, 10], [1, 2]])]
    [11, 3]
    >>> len(sweep(size=3, max=10))
    120
    """
    produce = _sweeper(sets, size, max, limit, records)
    rows: list[Periods] = []

    def take(row: Periods) -> None:
        rows.append(row)
        _sequences.require_room_to_grow(len(rows), BYTES_FOR_PERIODS)

    with running(options, lambda: rows) as run:
        produce(run, take)
    return rows


def iter_sweep(
    sets: Iterable[Iterable[Number]] | None = None,
    *,
    size: Number | None = None,
    max: Number | None = None,
    records: bool = False,
    limit: Number = 10**7,
    **options: Unpack[Options],
) -> Iterator[Periods]:
    """The rows of `sweep`, one at a time.

    >>> next(row.set for row in iter_sweep(size=3, max=1000) if row.outcome_period == 22)
    [2, 5, 7]
    """
    return _sequences.stream(_sweeper(sets, size, max, limit, records), options)


def _search(
    first: Number, last: Number | None, nim: bool, size: Number | None
) -> _core.LongestPeriods:
    moves = 0 if size is None else natural(size, "size", least=1)
    return _core.LongestPeriods(*span(first, last), moves, nim)


def longest(
    first: Number,
    last: Number | None = None,
    /,
    *,
    nim: bool = False,
    size: Number | None = None,
    **options: Unpack[Options],
) -> list[Longest]:
    """The longest outcome period for each largest move up to a limit, or in a range.

    With `nim` it is the period of the nim-values. With `size`, only sets of so many moves count.

    >>> longest(7)[-1]
    Longest(n=7, period=22, set=[2, 5, 7])
    >>> [row.period for row in longest(10, 12, nim=True)]
    [58, 54, 87]
    """
    search = _search(first, last, nim, size)
    rows: list[Longest] = []
    with running(options, lambda: rows) as run:
        search.search(run, lambda *row: rows.append(Longest(*row)))
    return rows


def estimate_longest(
    first: Number,
    last: Number | None = None,
    /,
    *,
    nim: bool = False,
    size: Number | None = None,
    ranks: Number = 1,
    **options: Unpack[Options],
) -> Estimate:
    """Predicts what `longest` needs. It writes nothing.

    >>> estimate_longest(12, ranks=4).ranks
    4
    """
    return estimated(_search(first, last, nim, size).estimate, ranks, options)
