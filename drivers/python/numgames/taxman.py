"""Taxman (OEIS A019312).

The board holds 1..n. The player picks a number that has a proper factor left, and scores it. The
taxman takes those factors, and at the end whatever is left. `remove` takes numbers off before play.
"""

from __future__ import annotations

import functools
import itertools
import os
import time
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, overload

import numpy as np
from numpy.typing import NDArray

from numgames import _core
from numgames._arguments import Number, Path, boards, choice, natural, path, picks
from numgames._run import Estimate, Options, estimated, refuse, running
from numgames.errors import BadInput, TooLarge

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = [
    "Game",
    "Opening",
    "Result",
    "Turn",
    "Verdict",
    "bound",
    "check",
    "estimate",
    "replay",
    "solve",
    "strategy",
]

Picks = Iterable[Number]

LARGEST_FOR_A_STRATEGY = 10**6


class Result(NamedTuple):
    """The best game found. It is proven only by a finished search that assumes no conjecture."""

    n: int
    score: int
    upper_bound: int
    proven: bool
    nodes: int
    moves: list[int]


class Opening(NamedTuple):
    """A first pick, and the best game that begins with it."""

    n: int
    opening: int
    score: int
    moves: list[int]


class Verdict(NamedTuple):
    """A board's best score, and how many steps of each kind prove it."""

    n: int
    score: int
    splits: int
    conflicts: int


class Game(NamedTuple):
    """A strategy's game, and its score's share of all the numbers on the board."""

    n: int
    score: int
    share_of_board: float
    moves: list[int]


class Turn(NamedTuple):
    """A pick, the score so far, and what the taxman takes for it."""

    move: int
    pick: int
    score: int
    tax: list[int]


@overload
def solve(
    first: Number,
    last: Number | None = None,
    /,
    *,
    openings: Literal[True],
    after: Picks = (),
    remove: Picks = (),
    **options: Unpack[Options],
) -> list[Opening]: ...
@overload
def solve(
    first: Number,
    /,
    *,
    start: Picks = (),
    after: Picks = (),
    remove: Picks = (),
    certificate: Path | None = None,
    **options: Unpack[Options],
) -> Result: ...
@overload
def solve(
    first: Number,
    last: Number,
    /,
    *,
    start: Picks = (),
    remove: Picks = (),
    certificate: Path | None = None,
    **options: Unpack[Options],
) -> list[Result]: ...
def solve(
    first: Number,
    last: Number | None = None,
    /,
    *,
    start: Picks = (),
    after: Picks = (),
    remove: Picks = (),
    certificate: Path | None = None,
    openings: bool = False,
    **options: Unpack[Options],
) -> Result | list[Result] | list[Opening]:
    """Proves the best score on one board, or on each in a range.

    `start` is a known game on the first board, and `after` the picks already made. `certificate`
    names a file for the proof, or for a range a folder. A stopped run's `partial` has the best
    game so far and its bound, for each board that has one; see each row's `proven`.

    With `openings`, it gives a row for each first pick instead.

    >>> solve(10).score, solve(10, after=[10]).score
    (40, 27)
    >>> [row.score for row in solve(1, 6)]
    [0, 2, 3, 7, 9, 15]
    >>> max(solve(10, openings=True), key=lambda row: row.score).opening
    7
    """
    low, high = boards(first, last)
    removed, known, played = picks(remove, "remove"), picks(start, "start"), picks(after, "after")
    target = None if certificate is None else path(certificate)
    if target is not None and last is not None:
        target = os.path.join(target, b"")  # so that even a range of one board gets a folder
    if openings and target is not None:
        raise BadInput("openings cannot go with a certificate")
    rows: list[Any] = []
    is_list = openings or last is not None

    def take(*fields: Any) -> None:
        row = Result(*fields)
        if not openings:
            rows.append(row)
        elif row.proven:
            rows.append(Opening(row.n, row.moves[len(played)], row.score, row.moves))

    with running(options, lambda: rows if is_list else next(iter(rows), None)) as run:
        _core.taxman_solve(run, low, high, removed, known, played, target, openings, take)
    return rows if is_list else Result(*rows[0])


def estimate(
    first: Number,
    last: Number | None = None,
    /,
    *,
    bound: str | None = None,
    ranks: Number = 1,
    **options: Unpack[Options],
) -> Estimate:
    """Predicts what `solve` needs, or else the `bound` by that method. It writes nothing.

    >>> estimate(3000).seconds is None
    True
    """
    low, high = boards(first, last)
    if bound is None:
        return estimated(lambda run: _core.taxman_estimate(run, low, high), ranks, options)
    by_matching = _is_matching(bound)
    return estimated(
        lambda run: _core.taxman_estimate_bound(run, high, by_matching), ranks, options
    )


def _is_matching(method: str) -> bool:
    return choice(method, "the method", ["parity", "matching"]) == 1


def check(certificate: Path, **options: Unpack[Options]) -> Verdict | list[Verdict]:
    """Checks a certificate, or each in a folder. A false step or a hole raises `Mismatch`.

    >>> games = solve(1, 30, certificate="proofs")
    >>> [verdict.score for verdict in check("proofs")] == [game.score for game in games]
    True
    >>> check("proofs/10.proof").score
    40
    """
    refuse(options, "checkpoint", "double_check")
    source = path(certificate)
    is_folder = os.path.isdir(source)
    verdicts: list[Verdict] = []
    with running(options, lambda: verdicts if is_folder else None) as run:
        _core.taxman_check(run, source, lambda *fields: verdicts.append(Verdict(*fields)))
    return verdicts if is_folder else verdicts[0]


def _add_game(
    rows: list[Game], n: int, removed: NDArray[np.uint32], moves: NDArray[np.uint32]
) -> None:
    score, _ = _core.taxman_replay(n, moves, removed)
    board_sum = n * (n + 1) // 2 - sum(removed.tolist())
    rows.append(Game(n, score, score / board_sum if board_sum else 1.0, moves.tolist()))


@overload
def strategy(
    name: str, first: Number, /, *, seed: Number = 0, remove: Picks = (), **options: Unpack[Options]
) -> Game: ...
@overload
def strategy(
    name: str,
    first: Number,
    last: Number,
    /,
    *,
    seed: Number = 0,
    remove: Picks = (),
    **options: Unpack[Options],
) -> list[Game]: ...
def strategy(
    name: str,
    first: Number,
    last: Number | None = None,
    /,
    *,
    seed: Number = 0,
    remove: Picks = (),
    **options: Unpack[Options],
) -> Game | list[Game]:
    """Plays a strategy on one board, or on each in a range.

    The names are "max-pick", "max-turn", "max-turn-plus", "pure-one-tax", "one-tax", "born-free",
    "greedy" and "local-search". The last uses `seed`, and runs until the `time_limit`, which the
    boards share, or else for up to ten seconds a board.

    >>> strategy("max-turn", 10).moves
    [7, 9, 6, 10, 8]
    """
    refuse(options, "checkpoint", "double_check")
    index = choice(name, "the strategy", _core.taxman_strategies)
    low, high = boards(first, last)
    if high > LARGEST_FOR_A_STRATEGY:
        raise TooLarge(f"a strategy takes boards up to {LARGEST_FOR_A_STRATEGY}")
    removed = np.unique(picks(remove, "remove"))
    if len(removed) and removed[-1] > high:
        raise BadInput(f"{removed[-1]} is not on the board, so it cannot be removed")
    rows: list[Game] = []
    with running(options, lambda: rows if last is not None else next(iter(rows), None)) as run:
        deadline = time.monotonic() + run.time_limit
        for n in range(low, high + 1):
            if run.time_limit and name.lower() == "local-search":
                run.limit_time_from_now(max(deadline - time.monotonic(), 1e-6) / (high + 1 - n))
            off_board = removed[removed <= n]
            take = functools.partial(_add_game, rows, n, off_board)
            _core.taxman_play(run, index, n, natural(seed, "the seed"), off_board, take)
    return rows[0] if last is None else rows


def bound(
    n: Number, *, method: str = "parity", remove: Picks = (), **options: Unpack[Options]
) -> int:
    """A score that no game beats, by the method "parity" or "matching".

    >>> solve(1000).score <= bound(1000) <= bound(1000, method="matching")
    True
    """
    refuse(options, "checkpoint", "double_check")
    by_matching = _is_matching(method)
    with running(options) as run:
        return _core.taxman_bound(run, boards(n, n)[0], by_matching, picks(remove, "remove"))


def replay(n: Number, moves: Picks, *, remove: Picks = ()) -> list[Turn]:
    """Plays the picks under the rules. The first that is illegal raises `BadInput`.

    >>> replay(10, [7, 9, 6, 10, 8])[-1]
    Turn(move=5, pick=8, score=40, tax=[4])
    """
    played = picks(moves, "the game")
    _, taken_by = _core.taxman_replay(boards(n, n)[0], played, picks(remove, "remove"))
    game: list[int] = played.tolist()
    scores = itertools.accumulate(game)
    turns = [Turn(move, *row, []) for move, row in enumerate(zip(game, scores), start=1)]
    for number in np.flatnonzero(taken_by).tolist():
        turn = turns[taken_by[number] - 1]
        if number != turn.pick:
            turn.tax.append(number)
    return turns
