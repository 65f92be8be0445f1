"""Games on one heap, by any rule.

A rule is a name from `rules()`, a formula as the command takes it, a `Rule`, or a function that
gets a `Heap` and gives the heaps that its moves leave. `start` fixes the outcomes of heaps 1, 2 and
so on: 0 for cold, and else 1. Lists and counts begin at heap 1, unless given a range from 0.

>>> cold("n - p^2 for p in primes(n)", 12).tolist()
[1, 2, 3, 5, 7, 8, 10, 11]
>>> cold(lambda n: [n - p * p for p in n.factors if p * p <= n], 12).tolist()
[1, 2, 3, 5, 7, 8, 10, 11]
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Literal, overload

import numpy as np
from numpy.typing import NDArray

from numgames import _sequences, _tables
from numgames._arguments import Number
from numgames._rules import AnyRule, BuiltInRule, Heap, Rule, Start, game_of, rules
from numgames._run import Estimate, Options
from numgames._sequences import Kind, Residue, Sequence
from numgames._tables import Explained, Heaps, Position
from numgames.errors import BadInput

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = [
    "BuiltInRule",
    "Heap",
    "Rule",
    "Table",
    "cold",
    "count",
    "density",
    "digest",
    "estimate",
    "iter_cold",
    "iter_nim",
    "moves",
    "nim",
    "nim_digest",
    "rules",
]


def cold(
    rule: AnyRule,
    first: Number | None = None,
    last: Number | None = None,
    /,
    *,
    terms: Number | None = None,
    hot: bool = False,
    residue: Residue = None,
    misere: bool = False,
    start: Start = None,
    **options: Unpack[Options],
) -> NDArray[np.int64]:
    """The cold heaps up to a limit or in a range, or the first `terms`.

    The filters choose the hot heaps instead, or only those that are r modulo m.

    >>> cold("sum-from-product", 20).tolist()
    [1, 2, 3, 5, 7, 11, 13, 16, 17, 19]
    """
    kind = Kind.OTHERS if hot else Kind.COUNTED
    return Sequence(
        game_of(rule, options, misere, start), kind, (first, last, terms), residue
    ).whole(options)


def iter_cold(
    rule: AnyRule,
    first: Number | None = None,
    last: Number | None = None,
    /,
    *,
    terms: Number | None = None,
    hot: bool = False,
    residue: Residue = None,
    misere: bool = False,
    start: Start = None,
    chunk_size: Number = _sequences.CHUNK_SIZE,
    **options: Unpack[Options],
) -> Iterator[NDArray[np.int64]]:
    """The terms of `cold`, in arrays of `chunk_size`.

    >>> next(iter_cold("proper-divisors", 10**6, chunk_size=3)).tolist()
    [1, 3, 5]
    """
    kind = Kind.OTHERS if hot else Kind.COUNTED
    return Sequence(
        game_of(rule, options, misere, start), kind, (first, last, terms), residue
    ).chunks(chunk_size, options)


def nim(
    rule: AnyRule,
    first: Number | None = None,
    last: Number | None = None,
    /,
    *,
    terms: Number | None = None,
    records: bool = False,
    **options: Unpack[Options],
) -> NDArray[Any]:
    """The nim-values from heap 1 or in a range, as int32; or each heap with a new largest.

    >>> nim("proper-divisors", 8).tolist()
    [0, 1, 0, 2, 0, 1, 0, 3]
    """
    kind = Kind.RECORDS if records else Kind.NIM_VALUES
    return Sequence(game_of(rule, options), kind, (first, last, terms)).whole(options)


def iter_nim(
    rule: AnyRule,
    first: Number | None = None,
    last: Number | None = None,
    /,
    *,
    terms: Number | None = None,
    chunk_size: Number = _sequences.CHUNK_SIZE,
    **options: Unpack[Options],
) -> Iterator[NDArray[np.int32]]:
    """The values of `nim`, in arrays of `chunk_size`.

    >>> [chunk.tolist() for chunk in iter_nim("proper-divisors", 5, chunk_size=4)]
    [[0, 1, 0, 2], [0]]
    """
    return Sequence(game_of(rule, options), Kind.NIM_VALUES, (first, last, terms)).chunks(
        chunk_size, options
    )


def count(
    rule: AnyRule,
    first: Number,
    last: Number | None = None,
    /,
    *,
    misere: bool = False,
    start: Start = None,
    **options: Unpack[Options],
) -> int:
    """The number of cold heaps up to a limit, or in a range.

    >>> count("factor-subtractor", 1e6), count("factor-subtractor", 1e6, start=[0, 1, 1])
    (565667, 566303)
    """
    return _tables.count(game_of(rule, options, misere, start), first, last, options)


def digest(
    rule: AnyRule,
    limit: Number,
    *,
    misere: bool = False,
    start: Start = None,
    **options: Unpack[Options],
) -> str:
    """The hash of every outcome up to the limit, as the command prints it.

    >>> digest("prime-factors", 1000) == digest(lambda n: [n - p for p in n.factors], 1000)
    True
    """
    with _tables.opened(game_of(rule, options, misere, start), limit, options) as table:
        return str(table.digest())


def nim_digest(rule: AnyRule, limit: Number, **options: Unpack[Options]) -> str:
    """The hash of every nim-value up to the limit.

    >>> nim_digest("prime-factors", 1000) == nim_digest("prime-factors", 1000, threads=1)
    True
    """
    with _tables.opened(game_of(rule, options), limit, options, nim_values=True) as table:
        return str(table.nim_digest())


def density(
    rule: AnyRule,
    limit: Number,
    *,
    modulus: Number | None = None,
    step: Number | None = None,
    per_decade: Number | None = None,
    misere: bool = False,
    start: Start = None,
    **options: Unpack[Options],
) -> NDArray[np.void]:
    """The count of cold heaps, in rows like those of `sub.density`.

    >>> density("proper-divisors", 1000)["density"].tolist()
    [0.5, 0.5, 0.5]
    """
    with _tables.opened(game_of(rule, options, misere, start), limit, options) as table:
        return table.density(modulus=modulus, step=step, per_decade=per_decade)


@overload
def moves(
    rule: AnyRule,
    *heaps: Heaps,
    why: Literal[False] = False,
    misere: bool = False,
    start: Start = None,
    **options: Unpack[Options],
) -> Position: ...
@overload
def moves(
    rule: AnyRule,
    *heaps: Heaps,
    why: Literal[True],
    misere: bool = False,
    start: Start = None,
    **options: Unpack[Options],
) -> Explained: ...
def moves(
    rule: AnyRule,
    *heaps: Heaps,
    why: bool = False,
    misere: bool = False,
    start: Start = None,
    **options: Unpack[Options],
) -> Position | Explained:
    """Who wins on these heaps together, and by which moves; with `why`, the reasons too.

    >>> moves("prime-factors", 20, 33).moves
    [Move(heap=1, take=2), Move(heap=2, take=3)]
    """
    return _tables.moves(game_of(rule, options, misere, start), heaps, why, options)


def estimate(
    rule: AnyRule,
    limit: Number,
    *,
    misere: bool = False,
    start: Start = None,
    nim_values: bool = False,
    ranks: Number = 1,
    **options: Unpack[Options],
) -> Estimate:
    """Predicts what the outcomes up to a limit need, or the nim-values. It writes nothing.

    >>> estimate("prime-factors", 10**4).disk_bytes
    0
    """
    return _tables.estimate(
        game_of(rule, options, misere, start), limit, nim_values, ranks, options
    )


class Table(_tables.NimTable):
    """The outcomes up to a limit, or with `nim_values` those too, for many questions.

    >>> with Table("proper-divisors", 1000, nim_values=True) as table:
    ...     table.wins(7), table.nim(96), table.count(100), table.moves(4, 12).wins
    (False, 5, 50, False)
    """

    def __init__(
        self,
        rule: AnyRule,
        limit: Number,
        *,
        misere: bool = False,
        start: Start = None,
        nim_values: bool = False,
        **options: Unpack[Options],
    ) -> None:
        game, run = game_of(rule, options, misere, start), _tables.lasting_run(options)
        try:
            super().__init__(game, run, limit, nim_values)
        except BadInput as refusal:
            # An earlier table may have saved nim-values there, which give the outcomes too.
            try:
                super().__init__(game, run, limit, True)
            except BadInput:
                raise refusal from None
