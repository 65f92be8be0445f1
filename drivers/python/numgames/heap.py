"""Games on one heap whose moves depend on its factors.

A rule is a name from `rules()`, a `Rule`, or a function that gets a `Heap` and gives the heaps that
its moves leave. `start` fixes the outcomes of heaps 1, 2 and so on: 0 for cold, and else 1. Lists
and counts begin at heap 1, unless they are given a range from 0.

>>> cold(lambda n: [n - p * p for p in n.factors if p * p <= n], 12).tolist()
[1, 2, 3, 5, 7, 8, 10, 11]
"""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from numgames import _core, _counts, _sequences, _tables
from numgames._arguments import Number, listing, natural, span
from numgames._heaps import Heaps, Move, Position, cold_columns, heap_sizes
from numgames._rules import AnyRule, BuiltInRule, Heap, Rule, Start, game_maker, rules
from numgames._run import Options, running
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
    "iter_cold",
    "iter_nim",
    "moves",
    "nim",
    "rules",
]

GameMaker = Callable[[_core.Run], _core.HeapGame]


def _opener(game: GameMaker) -> Callable[[_core.Run, int], _core.HeapTable]:
    return lambda run, limit: _core.HeapTable(run, game(run), limit)


def _lister(game: GameMaker, stretch: tuple[int, ...], records: bool = False) -> _sequences.Lister:
    first, last, terms = stretch
    return lambda run, found: game(run).list(found, first, last, terms, records)


def cold(
    rule: AnyRule,
    first: Number | None = None,
    last: Number | None = None,
    /,
    *,
    terms: Number | None = None,
    misere: bool = False,
    start: Start = None,
    **options: Unpack[Options],
) -> NDArray[np.int64]:
    """The cold heaps up to a limit or in a range, or the first `terms`.

    >>> cold("sum-from-product", 20).tolist()
    [1, 2, 3, 5, 7, 11, 13, 16, 17, 19]
    """
    game = game_maker(rule, misere, False, start, options)
    return _sequences.gather(_lister(game, listing(first, last, terms, 1)), options)


def iter_cold(
    rule: AnyRule,
    first: Number | None = None,
    last: Number | None = None,
    /,
    *,
    terms: Number | None = None,
    misere: bool = False,
    start: Start = None,
    chunk_size: Number = _sequences.CHUNK_SIZE,
    **options: Unpack[Options],
) -> Iterator[NDArray[np.int64]]:
    """The terms of `cold`, in arrays of `chunk_size`.

    >>> next(iter_cold("proper-divisors", 10**6, chunk_size=3)).tolist()
    [1, 3, 5]
    """
    game = game_maker(rule, misere, False, start, options)
    return _sequences.chunks(_lister(game, listing(first, last, terms, 1)), options, chunk_size)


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
    game, stretch = game_maker(rule, False, True, None, options), listing(first, last, terms, 1)
    if not records:
        _sequences.require_room_for_values(*stretch)
    return _sequences.gather(_lister(game, stretch, records), options, not records)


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
    lister = _lister(game_maker(rule, False, True, None, options), listing(first, last, terms, 1))
    return _sequences.chunks(lister, options, chunk_size, nim_values=True)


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
    opener = _opener(game_maker(rule, misere, False, start, options))
    counter = _counts.counter_for(opener, 1 if last is None else 0)
    return _counts.count(counter, *span(first, last), options)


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
    opener, last = _opener(game_maker(rule, misere, False, start, options)), natural(limit)
    with running(options) as run, closing(opener(run, last)) as table:
        return f"{table.digest(last):016x}"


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
    counter = _counts.counter_for(_opener(game_maker(rule, misere, False, start, options)), 1)
    columns, last = functools.partial(cold_columns, 1), natural(limit, least=1)
    return _counts.density(counter, columns, last, modulus, step, per_decade, options)


def _position(table: _core.HeapTable, heaps: NDArray[np.uint64]) -> Position:
    sizes = heaps.tolist()
    wins, winning = table.heaps_left(heaps)
    found = []
    for heap, choices in winning:
        amounts = tuple([sizes[heap] - left for left in reversed(choices)])
        found.append(Move(heap + 1, amounts[0] if len(amounts) == 1 else amounts))
    return Position(sizes, wins, found)


def moves(
    rule: AnyRule,
    *heaps: Heaps,
    misere: bool = False,
    start: Start = None,
    **options: Unpack[Options],
) -> Position:
    """Who wins on these heaps together, and by which moves.

    >>> moves("prime-factors", 20, 33).moves
    [Move(heap=1, take=2), Move(heap=2, take=3)]
    """
    sizes = heap_sizes(heaps)
    opener = _opener(game_maker(rule, misere, len(sizes) > 1, start, options))
    with running(options) as run, closing(opener(run, int(sizes.max()))) as table:
        return _position(table, sizes)


class Table(_tables.CountingTable[_core.HeapTable]):
    """The outcomes up to a limit, or with `nim_values` those too, for many questions.

    >>> with Table("proper-divisors", 1000, nim_values=True) as table:
    ...     table.wins(7), table.nim(96), table.count(100), table.moves(4, 12).wins
    (False, 5, 50, False)
    """

    _first_counted = 1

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
        self._has_nim_values = nim_values
        game = game_maker(rule, misere, nim_values, start, options)
        super().__init__(_opener(game), limit, options)

    def values(self, first: Number, last: Number | None = None, /) -> NDArray[np.int32]:
        """The nim-values from 0 to a limit, or in a range. Without those, any but 0 is 1."""
        return _sequences.read_values(self._table, *self._span(first, last))

    def nim(self, heap: Number) -> int:
        """One heap's nim-value."""
        if not self._has_nim_values:
            raise BadInput("open the table with nim_values=True")
        return int(self.values(heap, heap)[0])

    def wins(self, heap: Number) -> bool:
        """Whether the player to move wins on one heap."""
        return bool(self.values(heap, heap)[0])

    def moves(self, *heaps: Heaps) -> Position:
        """As the function `moves`. Several heaps need nim-values."""
        return _position(self._table, heap_sizes(heaps))
