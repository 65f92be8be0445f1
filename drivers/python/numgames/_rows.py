"""The library's rows of densities, as a structured array with the command's CSV columns."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from numgames._arguments import Number, natural
from numgames.errors import BadInput, TooLarge

LARGEST_MODULUS = 10**4
MOST_PER_DECADE = 1000
MOST_COUNTS = 10**7

WHOLE = ["n", "count", "interval_count"]
REAL = ["density", "interval_density", "exponent"]
ROW = np.dtype([*((name, "i8") for name in WHOLE), *((name, "f8") for name in REAL)])
COLUMNS_FOR_WINNERS = ["n", "count", "density", "interval_count", "interval_density"]
COLUMNS_FOR_COLD = ["n", "count", "density", "exponent"]


def structured(columns: dict[str, NDArray[Any]]) -> NDArray[np.void]:
    fields = [(name, column.dtype) for name, column in columns.items()]
    found = np.empty(min(map(len, columns.values())), fields)
    for name, column in columns.items():
        found[name] = column
    return found


class Rows:
    """Where the rows are, with 0 for an option that is not given; and those that have come."""

    def __init__(
        self,
        last: int,
        modulus: Number | None,
        step: Number | None,
        per_decade: Number | None,
        counts_winners: bool,
    ) -> None:
        if step is not None and per_decade is not None:
            raise BadInput("give only one of step and per_decade")
        self.last, self.counts_winners = last, counts_winners
        self.modulus = 0 if modulus is None else natural(modulus, "the modulus", 1, LARGEST_MODULUS)
        self.step = 0 if step is None else natural(step, "step", least=1)
        self.per_decade = (
            0 if per_decade is None else natural(per_decade, "per_decade", 1, MOST_PER_DECADE)
        )
        rows = last // self.step if self.step else self.per_decade * (len(str(last)) - 2)
        if rows * max(self.modulus, 1) > MOST_COUNTS:
            raise TooLarge("the rows times the modulus may be up to 10**7; ask for fewer rows")
        self.rows: list[tuple[float, ...]] = []
        self.digests: list[str] = []
        self.counts, self.densities = bytearray(), bytearray()

    def add(
        self, row: tuple[float, ...], digest: int | None, counts: bytes, densities: bytes
    ) -> None:
        self.counts += counts
        self.densities += densities
        self.digests.append("" if digest is None else f"{digest:016x}")
        self.rows.append(row)

    def as_array(self) -> NDArray[np.void]:
        rows = np.array(self.rows, ROW)
        names = COLUMNS_FOR_WINNERS if self.counts_winners else COLUMNS_FOR_COLD
        columns: dict[str, NDArray[Any]] = {name: rows[name] for name in names}
        counts, densities = np.frombuffer(self.counts, np.int64), np.frombuffer(self.densities)
        for residue in range(self.modulus):
            columns[f"count_{residue}"] = counts[residue :: self.modulus]
            if self.counts_winners:
                columns[f"density_{residue}"] = densities[residue :: self.modulus]
        columns["digest"] = np.array(self.digests, "U16")
        return structured({name: column[: len(rows)] for name, column in columns.items()})
