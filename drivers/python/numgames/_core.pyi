from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

_Numbers = NDArray[np.uint64]
_Picks = NDArray[np.uint32]
_Period = tuple[int, int]
_Take = Callable[..., object]

version: str
kernels: list[str]
taxman_strategies: list[str]

def available_memory() -> int: ...
def size_in_bytes(text: bytes) -> int: ...
def duration_in_seconds(text: bytes) -> float: ...
def inspect(folder: bytes) -> bytes: ...

class Run:
    def __init__(
        self,
        threads: int,
        kernel: int,
        memory: int,
        checkpoint: bytes | None,
        checkpoint_every: float,
        time_limit: float,
        double_check: bool,
        on_progress: Callable[[int, int, str], object] | None,
        on_notice: Callable[[str], None],
    ) -> None: ...
    @property
    def threads(self) -> int: ...
    @property
    def time_limit(self) -> float: ...
    def limit_time_from_now(self, seconds: float) -> None: ...
    def time_each_call(self) -> None: ...
    def allow_any_order(self) -> None: ...
    def cancel(self) -> None: ...

class Terms:
    def __init__(
        self, run: Run, take: Callable[[NDArray[Any]], None], chunk_size: int, are_nim_values: bool
    ) -> None: ...

class Game:
    first_heap: int
    counts_winners: bool

class Table:
    has_nim_values: bool
    def __init__(self, run: Run, game: Game, limit: int, nim_values: bool) -> None: ...
    def close(self) -> None: ...
    def add_nim_values(self) -> bool: ...
    def count(self, first: int, last: int) -> int: ...
    def count_residues(self, first: int, last: int, counts: NDArray[np.int64]) -> None: ...
    def value(self, n: int) -> int: ...
    def fill(self, first: int, array: NDArray[np.bool_] | NDArray[np.uint16]) -> None: ...
    def digest(self, last: int, of_nim_values: bool) -> int | None: ...
    def rows(self, last: int, step: int, per_decade: int, modulus: int, take: _Take) -> None: ...
    def moves(self, heaps: _Numbers) -> tuple[bool, list[tuple[int, int | tuple[int, ...]]]]: ...
    def factorizations(self, first: int, last: int, take: _Take) -> None: ...
    def list(
        self,
        found: Terms,
        sequence: int,
        first: int,
        last: int,
        terms: int,
        residue: int,
        modulus: int,
        squares: bool,
    ) -> None: ...

def sub_sets() -> list[tuple[str, str, str]]: ...

class SubGame(Game):
    def __init__(self, source: bytes | _Numbers, is_formula: bool, misere: bool) -> None: ...
    def members(self, run: Run, first: int, last: int, take: Callable[[bytes], bool]) -> None: ...
    def periods(self, run: Run, limit: int) -> tuple[_Period, _Period]: ...
    def first_unpaired(self, run: Run, limit: int) -> int | None: ...

def sub_sweep(
    run: Run,
    moves: int,
    largest: int,
    members: _Numbers,
    member_counts: NDArray[np.uintp],
    limit: int,
    records: bool,
    take: _Take,
) -> None: ...
def heap_rules() -> list[tuple[str, bool, str]]: ...
def factors_if_last_asked(n: int) -> dict[int, int] | None: ...

class HeapGame(Game):
    def __init__(
        self,
        rule: bytes | tuple[object, ...],
        misere: bool,
        start: NDArray[np.bool_],
    ) -> None: ...

def taxman_solve(
    run: Run,
    first: int,
    last: int,
    removed: _Picks,
    start: _Picks,
    after: _Picks,
    certificate: bytes | None,
    take: _Take,
) -> None: ...
def taxman_check(run: Run, path: bytes, take: _Take) -> None: ...
def taxman_play(
    run: Run, strategy: int, n: int, seed: int, removed: _Picks, take: Callable[[_Picks], None]
) -> None: ...
def taxman_bound(run: Run, n: int, by_matching: bool, removed: _Picks) -> int: ...
def taxman_replay(n: int, picks: _Picks, removed: _Picks) -> tuple[int, _Picks]: ...
def factor_game_solve(
    run: Run,
    first: int,
    last: int,
    removed: _Picks,
    free_picks: bool,
    passes: bool,
    openings: bool,
    take: _Take,
) -> None: ...
