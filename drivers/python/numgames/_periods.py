"""The periods of many finite subtraction games. `numgames.sub` exports these."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from numgames import _core, _sequences
from numgames._arguments import MOST_ITEMS, Number, items_of, natural, naturals
from numgames._run import Options, running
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
