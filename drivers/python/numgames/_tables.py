"""What open tables share. Each is computed as it is opened, so that every question is quick."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Generic, TypeVar

import numpy as np

from numgames import _core
from numgames._arguments import Number, natural, span
from numgames._counts import LARGEST_MODULUS, Counts
from numgames._run import Options, running
from numgames.errors import BadInput

if TYPE_CHECKING:
    from typing_extensions import Self

Handle = TypeVar("Handle", bound=_core.Table)
CountingHandle = TypeVar("CountingHandle", bound=_core.CountingTable)

BLOCK = 2**15
LARGEST_WITH_TOTALS = 2**36


class OpenTable(Generic[Handle]):
    limit: int
    _table: Handle

    def close(self) -> None:
        """Frees the table and its checkpoint folder. The end of a `with` block does so too."""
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


class CountingTable(OpenTable[CountingHandle]):
    _first_counted = 0

    def __init__(
        self,
        open_table: Callable[[_core.Run, int], CountingHandle],
        limit: Number,
        options: Options,
    ) -> None:
        self.limit = natural(limit)
        with running(options) as run:
            run.time_each_call()
            self._table = open_table(run, self.limit)
            try:
                self._table.count(self.limit, self.limit)
                # With the total before each block, a count reads at most two of them.
                blocks = self.limit // BLOCK if self.limit <= LARGEST_WITH_TOTALS else 0
                self._totals = np.cumsum(np.append(0, self._table.count_blocks(BLOCK, blocks)))
            except BaseException:
                self.close()
                raise

    def _count_through(self, n: int) -> int:
        block = min(n // BLOCK, len(self._totals) - 1)
        return int(self._totals[block]) + self._table.count(block * BLOCK, n)

    def count(self, first: Number, last: Number | None = None, /) -> int:
        """As the game's function `count`."""
        start, end = self._span(first, last, self._first_counted)
        if end - start < BLOCK or len(self._totals) == 1:
            return self._table.count(start, end)
        return self._count_through(end) - (self._count_through(start - 1) if start else 0)

    def count_residues(
        self, first: Number, last: Number | None = None, /, *, modulus: Number
    ) -> Counts:
        """The same count by residue. Its time grows with the range."""
        width = natural(modulus, "the modulus", 1, LARGEST_MODULUS)
        return self._table.count_residues(*self._span(first, last, self._first_counted), width)

    def digest(self, limit: Number | None = None) -> str:
        """The hash of every outcome up to the limit, or up to the table's."""
        last = self.limit if limit is None else self._span(limit, None)[1]
        return f"{self._table.digest(last):016x}"
