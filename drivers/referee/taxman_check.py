#!/usr/bin/env python3
"""Checks a Taxman certificate, step by step as docs/certificates.md defines it.

Usage: zstd -dc 1000.proof | numgames-taxman-check
       numgames-taxman-check UNPACKED-FILE
"""

import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

Basis = dict[int, int]  # vectors over GF(2), as integers, each under its highest bit


class Rejected(Exception):
    """The certificate proves nothing."""


def require(condition: bool, complaint: str) -> None:
    if not condition:
        raise Rejected(complaint)


class Words:
    def __init__(self, lines: Iterable[str]) -> None:
        self.line = 0
        self.words = self.split(lines)

    def split(self, lines: Iterable[str]) -> Iterator[str]:
        for line in lines:
            self.line += 1
            yield from re.findall(r"[^ \t\r\n]+", line)

    def next(self) -> str:
        return next(self.words, "")

    def expect(self, wanted: str) -> None:
        word = self.next()
        require(word == wanted, f"{word[:40]!r} stands where {wanted!r} should")

    def number(self, least: int, most: int) -> int:
        word = self.next()
        is_number = re.fullmatch(r"-?[0-9]{1,18}", word) is not None
        require(
            is_number and least <= int(word) <= most,
            f"{word[:40]!r} is not a number from {least} to {most}",
        )
        return int(word)

    def field(self, name: str, least: int, most: int) -> int:
        self.expect(name)
        return self.number(least, most)

    def numbers(self, most: int) -> Iterable[int]:
        """A list, which ends with 0."""
        return iter(lambda: self.number(0, most), 0)


@dataclass(frozen=True)
class Case:
    """The games that make these picks, and no others but open ones."""

    picked: frozenset[int]
    open: frozenset[int]


def extend(basis: Basis, vector: int) -> bool:
    """Adds the vector to the basis, if it is independent of those there."""
    while vector.bit_length() in basis:
        vector ^= basis[vector.bit_length()]
    if vector:
        basis[vector.bit_length()] = vector
    return vector != 0


class Board:
    def __init__(self, n: int) -> None:
        self.n = n
        self.maximal_factors: list[list[int]] = [[] for _ in range(n + 1)]
        self.layer = [0] * (n + 1)
        for p in range(2, n + 1):
            if not self.maximal_factors[p]:
                for m in range(p, n + 1, p):
                    self.maximal_factors[m].append(m // p)
            self.layer[p] = self.layer[self.maximal_factors[p][0]] + 1
        self.factor_sum = [sum(1 << d for d in factors) for factors in self.maximal_factors]

    def score(self, game: Iterable[int]) -> int:
        left = set(range(1, self.n + 1))
        total = 0
        for pick in game:
            taken = {m for m in left if pick % m == 0}
            require(pick in taken and len(taken) > 1, f"the pick {pick} is illegal")
            left -= taken
            total += pick
        return total

    def parts(
        self, numbers: Iterable[int], second_weights: dict[int, int]
    ) -> list[tuple[int, int]]:
        """The weight and the vector of each."""
        found = []
        for m in numbers:
            found.append((m - second_weights.get(m, 0), self.factor_sum[m]))
            if 2 * m <= self.n:
                found.append((second_weights.get(m, 0), 1 << m))
        return found

    def bound(self, case: Case, second_weights: dict[int, int]) -> int:
        basis: Basis = {}
        if not all(extend(basis, vector) for _, vector in self.parts(case.picked, second_weights)):
            return 0
        total = sum(case.picked)
        for weight, vector in sorted(self.parts(case.open, second_weights), reverse=True):
            if weight > 0 and extend(basis, vector):
                total += weight
        return total

    def check_conflict(self, case: Case, members: list[int]) -> None:
        require(len(members) > 0, "a conflict is empty")
        require(members == sorted(set(members), reverse=True), "a conflict is out of order")
        require(case.picked.issuperset(members), "a conflict has a number that is not picked")
        claims = Counter(d for m in members for d in self.maximal_factors[m])
        for factor, count in claims.items():
            require(count > 1 or factor in case.picked, f"a conflict can pay {factor}")


LARGEST_LABEL = 10**18 - 1


def check_piece(words: Words, board: Board, ceiling: int, owed: dict[int, Case]) -> None:
    label = words.field("piece", 0, LARGEST_LABEL)
    require(label in owed, f"no piece {label} is owed")
    waiting = [owed.pop(label)]  # the cases whose trees are to come, with the next one last
    second_weights: dict[int, int] = {}
    while waiting:
        case = waiting.pop()
        word = words.next()
        if word in ("pick", "leave"):
            m = words.number(2, board.n)
            require(m in case.open, f"{m} is already decided")
            picked = Case(case.picked | {m}, case.open - {m})
            left = Case(case.picked, picked.open)
            waiting += [left, picked] if word == "pick" else [picked, left]
        elif word == "conflict":
            board.check_conflict(case, list(words.numbers(board.n)))
        elif word == "split":
            for m in words.numbers(board.n // 2):
                second_weights[m] = words.number(-(10**9), 10**9)
            excess = board.bound(case, second_weights) - ceiling
            require(excess <= 0, f"a split's bound is {excess} above the score")
        else:
            require(word == "later", f"{word[:40]!r} stands where a branch should")
            label = words.number(0, LARGEST_LABEL)
            require(label not in owed, f"piece {label} is already owed")
            owed[label] = case


def check(words: Words) -> tuple[int, int]:
    """Returns the board and its best score."""
    words.field("numgames-taxman-certificate", 1, 1)
    board = Board(words.field("board", 1, 10_000))
    score = words.field("score", 0, board.n**2)
    words.expect("game")
    reached = board.score(words.numbers(board.n))
    require(reached == score, f"the game scores {reached}, not {score}")

    apart = words.field("apart", 0, 14)
    numbers = frozenset(range(2, board.n + 1))
    low = frozenset(m for m in numbers if board.layer[m] <= apart)
    ceiling = score - board.bound(Case(frozenset(), low), {})
    owed = {0: Case(frozenset(), numbers - low)}
    while owed:
        check_piece(words, board, ceiling, owed)
    words.expect("end")
    require(not words.next(), "something follows the end")
    return board.n, score


def main() -> None:
    if len(sys.argv) > 2 or sys.argv[1:] in (["-h"], ["--help"]):
        sys.exit(__doc__)
    try:
        with open(sys.argv[1] if sys.argv[1:] else 0, encoding="utf-8-sig") as lines:
            words = Words(lines)
            n, score = check(words)
    except Rejected as complaint:
        sys.exit(f"Not a valid certificate: line {words.line}: {complaint}.")
    except UnicodeError:
        sys.exit("This is not UTF-8 text. Unpack a certificate first, with zstd -dc.")
    except OSError as failure:
        sys.exit(str(failure))
    print(f"Board {n}: score {score}, proven best.")


if __name__ == "__main__":
    main()
