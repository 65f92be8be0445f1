"""The Factor Game.

Two players take turns to pick a number from 1..n that has a proper factor left. The picker scores
it, and the other scores those factors.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple, overload

import numpy as np

from numgames import _core
from numgames._arguments import Number, boards, picks
from numgames._run import Estimate, Options, estimated, running

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["Result", "Turn", "estimate", "replay", "solve"]


class Result(NamedTuple):
    """The first player's lead with best play, the openings that reach it, and one best game."""

    n: int
    margin: int
    best_moves: list[int]
    pass_is_best: bool
    line: list[int]
    nodes: int
    openings: list[tuple[int, int]]


class Turn(NamedTuple):
    """A pick, the first player's lead after it, and the factors that it gives away."""

    move: int
    player: int
    pick: int
    margin: int
    factors: list[int]


def _game(
    first: Number,
    last: Number | None,
    remove: Iterable[Number],
    after: Iterable[Number],
    free_picks: bool,
    passes: bool,
) -> _core.FactorGame:
    return _core.FactorGame(
        *boards(first, last), picks(remove, "remove"), picks(after, "the moves"), free_picks, passes
    )


@overload
def solve(
    first: Number,
    /,
    *,
    openings: bool = False,
    after: Iterable[Number] = (),
    remove: Iterable[Number] = (),
    free_picks: bool = False,
    passes: bool = False,
    **options: Unpack[Options],
) -> Result: ...
@overload
def solve(
    first: Number,
    last: Number,
    /,
    *,
    openings: bool = False,
    after: Iterable[Number] = (),
    remove: Iterable[Number] = (),
    free_picks: bool = False,
    passes: bool = False,
    **options: Unpack[Options],
) -> list[Result]: ...
def solve(
    first: Number,
    last: Number | None = None,
    /,
    *,
    openings: bool = False,
    after: Iterable[Number] = (),
    remove: Iterable[Number] = (),
    free_picks: bool = False,
    passes: bool = False,
    **options: Unpack[Options],
) -> Result | list[Result]:
    """Solves one board, or each in a range.

    `openings` adds each first pick with its margin, and `remove` takes numbers off the board. With
    `free_picks` a pick needs no factor, and with `passes` a player may pass. `after` is the
    moves already made, with 0 for a pass.

    >>> found = solve(30)
    >>> found.margin, found.best_moves
    (17, [25])
    """
    game = _game(first, last, remove, after, free_picks, passes)
    rows: list[Result] = []
    with running(options, lambda: None if last is None else rows) as run:
        game.solve(run, openings, lambda *row: rows.append(Result(*row)))
    return rows[0] if last is None else rows


def estimate(
    first: Number,
    last: Number | None = None,
    /,
    *,
    remove: Iterable[Number] = (),
    free_picks: bool = False,
    passes: bool = False,
    **options: Unpack[Options],
) -> Estimate:
    """Predicts the memory that `solve` may use. Its time cannot be known.

    >>> estimate(100).seconds is None
    True
    """
    return estimated(_game(first, last, remove, (), free_picks, passes).estimate, 1, options)


def replay(
    n: Number,
    moves: Iterable[Number],
    *,
    remove: Iterable[Number] = (),
    free_picks: bool = False,
    passes: bool = False,
) -> list[Turn]:
    """Plays the moves under the rules. The first that is illegal raises `BadInput`.

    >>> replay(6, [5, 6])[-1]
    Turn(move=2, player=2, pick=6, margin=3, factors=[2, 3])
    """
    played: list[int] = picks(moves, "the moves").tolist()
    taken_by = _game(n, n, remove, played, free_picks, passes).replay()
    turns, margin = [], 0
    for move, pick in enumerate(played, start=1):
        factors = np.flatnonzero(taken_by[:pick] == move).tolist()
        margin += (pick - sum(factors)) * (1 if move % 2 else -1)
        turns.append(Turn(move, 2 - move % 2, pick, margin, factors))
    return turns
