"""Heap games' rules, built in or written in Python. `numgames.heap` exports these."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, Union

import numpy as np
from numpy.typing import NDArray

from numgames import _core
from numgames._arguments import Number, c_string, choice, items_of, natural, naturals
from numgames._run import Options
from numgames.errors import BadInput


class Heap(int):
    """The n that a rule is asked about. `factors` maps each prime to its exponent."""

    factors: dict[int, int]
    divisors: list[int]


MoveLister = Callable[[int, dict[int, int], list[int]], Iterator[Union[int, NDArray[np.uint64]]]]
RuleFunction = Callable[[Heap], Iterable[Union[Number, Iterable[Number]]]]


class Rule(NamedTuple):
    """A rule in Python, with what a bare function cannot say.

    A checkpoint knows a rule by its name and its moves. With `has_choices`, a move may be a tuple
    of heaps, from which the opponent chooses.
    """

    function: RuleFunction
    name: str
    has_choices: bool = False


class BuiltInRule(NamedTuple):
    """A rule's name, and what its moves are."""

    name: str
    has_nim_values: bool
    description: str


AnyRule = Union[str, RuleFunction, Rule]
Start = Union[Iterable[Union[bool, Number]], None]


def rules() -> list[BuiltInRule]:
    """The built-in rules.

    >>> rules()[0].name
    'sum-from-product'
    """
    return [BuiltInRule(*row) for row in _core.heap_rules()]


def _move_lister(rule: Rule) -> MoveLister:
    def list_moves(
        n: int, factors: dict[int, int], divisors: list[int]
    ) -> Iterator[int | NDArray[np.uint64]]:
        heap = Heap(n)
        heap.factors, heap.divisors = factors, sorted(divisors)
        moves = rule.function(heap)
        if not isinstance(moves, Iterable):
            raise TypeError(f"a rule must give the heaps that its moves leave, not {moves!r}")
        for move in moves:
            if type(move) is int and 0 <= move < n:
                yield move
            elif not isinstance(move, Iterable):
                yield natural(move, f"what a move from {n} leaves")
            elif rule.has_choices:
                yield naturals(move, f"the heaps that a move from {n} leaves")
            else:
                raise TypeError("a move may be several heaps only in a Rule with has_choices")

    return list_moves


def _outcomes(start: Start) -> NDArray[np.bool_]:
    given = items_of(() if start is None else start, "start")
    outcomes = naturals((int(x) if isinstance(x, (bool, np.bool_)) else x for x in given), "start")
    if (outcomes > 1).any():
        raise BadInput("start has an outcome for each heap from 1 on: 0 if it is cold, and else 1")
    return outcomes.astype(np.bool_)


def game_of(
    rule: AnyRule, options: Options, misere: bool = False, start: Start = None
) -> _core.Game:
    source: int | tuple[bytes, MoveLister, bool]
    if isinstance(rule, str):
        source = choice(rule, "the rule", [known.name for known in rules()])
    elif isinstance(rule, Rule):
        source = c_string(str.encode(rule.name)), _move_lister(rule), rule.has_choices
    elif not callable(rule):
        raise TypeError(f"a rule is a name, a function or a Rule, not {type(rule).__name__}")
    elif options.get("checkpoint") is not None:
        raise BadInput("a checkpoint needs a name for the rule, so give heap.Rule(function, name)")
    else:
        source = b"python", _move_lister(Rule(rule, "python")), False
    return _core.HeapGame(source, misere, _outcomes(start))
