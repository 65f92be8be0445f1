"""Counts at rising limits, and the tables of densities that are made of them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from numgames import _core
from numgames._arguments import Number, natural
from numgames._run import Options, running
from numgames.errors import BadInput, TooLarge

Counts = NDArray[np.int64]
Columns = dict[str, NDArray[Any]]
# Adds to a list the counts up to each limit, by residue.
Counter = Callable[[_core.Run, Sequence[int], int, list[Counts]], object]
Shaper = Callable[[Counts, Counts, bool], Columns]

LARGEST_MODULUS = 10**4
MOST_PER_DECADE = 1000
MOST_COUNTS = 10**7


class Count(NamedTuple):
    """What a stopped count had found: the count up to n."""

    n: int
    count: int  # type: ignore[assignment]  # the command's name for it; it hides tuple.count


def log_spaced(last: int, per_decade: int) -> list[int]:
    """The rows of `density --per-decade`, rounded in the same precision."""
    factors = 10 ** (np.arange(per_decade, dtype=np.longdouble) / per_decade)
    powers = 10 ** np.arange(1, len(str(last)), dtype=np.longdouble)
    rows = np.unique(np.floor(np.outer(powers, factors) + 0.5))
    return [*rows[rows < last].astype(np.uint64).tolist(), last]


def counter_for(
    open_table: Callable[[_core.Run, int], _core.CountingTable], least: int = 0
) -> Counter:
    def count_rows(run: _core.Run, limits: Sequence[int], modulus: int, rows: list[Counts]) -> None:
        table = open_table(run, limits[-1])
        try:
            first, counts = least, np.zeros(modulus, np.int64)
            for last in limits:
                counts = counts + table.count_residues(first, last, modulus)
                rows.append(counts)
                first = last + 1
        finally:
            table.close()

    return count_rows


def count(counter: Counter, first: int, last: int, options: Options) -> int:
    # The limits on the way cost little, and give a stopped run something to show.
    limits = [n for n in log_spaced(last, 4) if n >= first]
    before = [first - 1] if first else []
    rows: list[Counts] = []

    def total() -> int:
        return int(rows[-1][0]) - (int(rows[0][0]) if before else 0)

    def found() -> Count | None:
        reached = limits[: max(len(rows) - len(before), 0)]
        return Count(reached[-1], total()) if reached else None

    with running(options, found) as run:
        counter(run, before + limits, 1, rows)
    return total()


def _row_limits(
    last: int, step: Number | None, per_decade: Number | None, modulus: int
) -> list[int]:
    if step is not None and per_decade is not None:
        raise BadInput("give only one of step and per_decade")
    limits: Sequence[int]
    if step is None:
        rows = 1 if per_decade is None else natural(per_decade, "per_decade", 1, MOST_PER_DECADE)
        limits = log_spaced(last, rows)[:-1]
    else:
        length = natural(step, "step", least=1)
        limits = range(length, last, length)[:MOST_COUNTS]
    if (len(limits) + 1) * modulus > MOST_COUNTS:
        raise TooLarge("the rows times the modulus may be up to 10**7; ask for fewer rows")
    return [*limits, last]


def density(
    counter: Counter,
    shape: Shaper,
    last: int,
    modulus: Number | None,
    step: Number | None,
    per_decade: Number | None,
    options: Options,
) -> NDArray[np.void]:
    width = 1 if modulus is None else natural(modulus, "the modulus", 1, LARGEST_MODULUS)
    limits = _row_limits(last, step, per_decade, width)
    rows: list[Counts] = []

    def table() -> NDArray[np.void]:
        n = np.array(limits[: len(rows)], np.int64)
        with np.errstate(divide="ignore", invalid="ignore"):
            columns = shape(n, np.array(rows, np.int64).reshape(-1, width), modulus is not None)
        found = np.empty(len(n), [(name, column.dtype) for name, column in columns.items()])
        for name, column in columns.items():
            found[name] = column
        return found

    with running(options, table) as run:
        counter(run, limits, width, rows)
    return table()
