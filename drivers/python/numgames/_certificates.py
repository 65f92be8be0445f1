"""Taxman's certificates, in files and folders as docs/certificates.md describes them."""

from __future__ import annotations

import os
import re
import shutil
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import IO, TYPE_CHECKING, NamedTuple

from numgames import _arguments, _core
from numgames._run import Options, refuse, running
from numgames.errors import BadInput, Damaged, IOFailure, Mismatch

if TYPE_CHECKING:
    from typing_extensions import Unpack

RANGE_TEXT = "numgames-taxman-range 1"
LARGEST_BOARD = 10000


class Verdict(NamedTuple):
    """A board's best score, and how many steps of each kind prove it."""

    n: int
    score: int
    splits: int
    conflicts: int


def _publish(draft: IO[bytes], target: Path) -> None:
    """As the command does, by way of a name that the next run clears if this one is killed."""
    unfinished = target.with_name(f".{target.name}.numgames.part")
    unfinished.unlink(missing_ok=True)
    try:
        with unfinished.open("xb") as file:
            shutil.copyfileobj(draft, file)
            file.flush()
            os.fsync(file.fileno())
            if not os.path.samestat(os.fstat(file.fileno()), unfinished.stat()):
                raise IOFailure(f"another run is writing {target}")
        unfinished.replace(target)
    finally:
        unfinished.unlink(missing_ok=True)


class Destination:
    """A file for one proof, or a folder for many."""

    def __init__(self, target: _arguments.Path, first: int, last: int, is_range: bool) -> None:
        if first < 1 or last > LARGEST_BOARD:
            raise BadInput(f"certificates are for boards from 1 to {LARGEST_BOARD}")
        self.target = Path(target).expanduser().resolve()
        self.is_folder = is_range or self.target.is_dir()
        self.checkpoint = self.target / "checkpoint" if self.is_folder else None
        self.range_file = self.target / f"{first}..{last}.range"

    def prepare(self) -> None:
        """Shows a fault before the search does its work."""
        try:
            if self.is_folder:
                self.target.mkdir(exist_ok=True)
            elif self.target.exists() and not self.target.is_file():
                raise BadInput(f"{self.target} is not a regular file")
            tempfile.TemporaryFile(
                dir=self.target if self.is_folder else self.target.parent
            ).close()
        except OSError as failure:
            raise IOFailure(f"cannot write {self.target}: {failure.strerror}") from None

    def write(self, run: _core.Run, n: int, game: list[int]) -> None:
        """The file appears whole or not at all. A folder keeps those that it has."""
        target = self.target / f"{n}.proof" if self.is_folder else self.target
        if self.is_folder and not self.range_file.exists():
            self.range_file.write_text(RANGE_TEXT + "\n")
        if self.is_folder and target.exists():
            return
        with tempfile.TemporaryFile(dir=target.parent) as draft:
            _core.taxman_certify(run, n, _arguments.picks(game, "the game"), draft.write)
            draft.seek(0)
            _publish(draft, target)


def _check_file(run: _core.Run, file: Path) -> Verdict:
    try:
        return Verdict(*_core.taxman_check(run, _arguments.path(file)))
    except (BadInput, Damaged, Mismatch) as failure:
        raise type(failure)(f"{file}: {failure}") from None


def _boards_in(folder: Path) -> range:
    present: set[int] = set()
    promised: set[int] = set()
    for file in folder.iterdir():
        if proof := re.fullmatch(r"([1-9][0-9]{0,4})\.proof", file.name):
            present.add(int(proof[1]))
        elif ends := re.fullmatch(r"([1-9][0-9]{0,4})\.\.([1-9][0-9]{0,4})\.range", file.name):
            if file.read_bytes().rstrip() != RANGE_TEXT.encode():
                raise BadInput(f"{file} is damaged, or needs a newer numgames")
            promised.update(map(int, ends.groups()))
    if not present | promised:
        raise BadInput(f"{folder} holds no certificates")
    boards = range(min(present | promised), max(present | promised) + 1)
    if holes := [n for n in boards if n not in present]:
        raise Mismatch(f"{folder} lacks {len(holes)} of its certificates, first board {holes[0]}'s")
    return boards


def _check_folder(folder: Path, options: Options) -> list[Verdict]:
    found: list[Verdict] = []

    def check_board(n: int) -> Verdict:
        verdict = _check_file(whole.for_one_thread(), folder / f"{n}.proof")
        if verdict.n != n:
            raise Mismatch(f"{folder / f'{n}.proof'} is a certificate of board {verdict.n}")
        return verdict

    with running(options, lambda: found) as whole:
        boards = _boards_in(folder)
        pool = ThreadPoolExecutor(whole.threads)
        try:
            for verdict in pool.map(check_board, boards):
                found.append(verdict)
                whole.report(len(found), len(boards), "boards")
        finally:
            whole.cancel()
            pool.shutdown(cancel_futures=True)
    return found


def check(certificate: _arguments.Path, **options: Unpack[Options]) -> Verdict | list[Verdict]:
    """Checks a certificate, or each in a folder. A false step or a hole raises `Mismatch`.

    >>> from numgames import taxman
    >>> games = taxman.solve(1, 30, certificate="proofs")
    >>> [verdict.score for verdict in check("proofs")] == [game.score for game in games]
    True
    >>> check("proofs/10.proof").score
    40
    """
    refuse(options, "checkpoint", "double_check")
    source = Path(certificate).expanduser()
    if source.is_dir():
        return _check_folder(source, options)
    with running(options) as run:
        return _check_file(run, source)
