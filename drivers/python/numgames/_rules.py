"""Heap games' rules: names, formulas and functions. `numgames.heap` exports these."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NamedTuple, Union

import numpy as np
from numpy.typing import NDArray

from numgames import _core
from numgames._arguments import Number, c_string, choice, items_of, natural, naturals
from numgames._run import Options
from numgames.errors import BadInput


class Heap(int):
    """The n that a rule is asked about."""

    __slots__ = ()

    @property
    def factors(self) -> dict[int, int]:
        """Each prime that divides it, with its exponent."""
        return _core.factors_of(self)

    @property
    def divisors(self) -> list[int]:
        """In rising order."""
        return _core.divisors_of(self)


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


def _read_move(has_choices: bool, move: Any, n: int) -> int | NDArray[np.uint64]:
    """For a move that is not a plain int."""
    if not isinstance(move, Iterable):
        return natural(move, f"what a move from {n} leaves")
    if not has_choices:
        raise TypeError("a move may be several heaps only in a Rule with has_choices")
    return naturals(move, f"the heaps that a move from {n} leaves")


def _source_of(rule: Rule) -> tuple[object, ...]:
    reader = partial(_read_move, rule.has_choices)
    return c_string(str.encode(rule.name)), rule.function, rule.has_choices, Heap, reader


def _outcomes(start: Start) -> NDArray[np.bool_]:
    given = items_of(() if start is None else start, "start")
    outcomes = naturals((int(x) if isinstance(x, (bool, np.bool_)) else x for x in given), "start")
    if (outcomes > 1).any():
        raise BadInput("start has an outcome for each heap from 1 on: 0 if it is cold, and else 1")
    return outcomes.astype(np.bool_)


def game_of(
    rule: AnyRule, options: Options, misere: bool = False, start: Start = None
) -> _core.Game:
    source: bytes | tuple[object, ...]
    if isinstance(rule, str):
        if re.fullmatch("[a-zA-Z]{2}[-a-zA-Z_ ]*", rule):
            choice(rule, "the rule", [known.name for known in rules()])
        source = c_string(rule.encode(errors="replace"))
    elif isinstance(rule, Rule):
        source = _source_of(rule)
    elif not callable(rule):
        raise TypeError(
            f"a rule is a name, a formula, a function or a Rule, not {type(rule).__name__}"
        )
    elif options.get("checkpoint") is not None:
        raise BadInput("a checkpoint needs a name for the rule, so give heap.Rule(function, name)")
    else:
        source = _source_of(Rule(rule, "python"))
    return _core.HeapGame(source, misere, _outcomes(start))
