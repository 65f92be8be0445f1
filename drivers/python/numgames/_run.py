"""The keywords that say how to run, and what a stopped run leaves."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any, NamedTuple, TypedDict, Union

import numpy as np

from numgames import _core
from numgames._arguments import Number, Path, c_string, choice, natural, path
from numgames._progress import Bar, Progress
from numgames.errors import BadInput, Notice, Stopped, TooLarge

MOST_THREADS = 1024
MOST_RANKS = 10**5

Duration = Union[float, str, timedelta, np.timedelta64]


class Options(TypedDict, total=False):
    """The keywords that say how to run. None of them changes an answer.

    A function takes `checkpoint` and `double_check` if its command does.

    threads: how many to use. The default is every CPU that this process may use.
    checkpoint: a folder to save in. The same call again resumes, as does the command.
    checkpoint_every: how often to save. The default is ten minutes.
    time_limit: when to raise `Stopped`. A time is seconds, a timedelta, or text such as "10m".
    memory: the most for the computation: bytes, or text such as "8G".
    double_check: whether to compute again by a different method, and compare.
    progress: True for a bar, or a function that gets a `Progress` up to ten times a second.
    kernel: "auto", "portable", "avx2" or "avx512".
    """

    threads: Number | None
    checkpoint: Path | None
    checkpoint_every: Duration | None
    time_limit: Duration | None
    memory: Number | str | None
    double_check: bool
    progress: bool | Callable[[Progress], object] | None
    kernel: str


class Estimate(NamedTuple):
    """What a job is predicted to need, as `--dry-run` gives it. What cannot be known is None."""

    memory_bytes: int
    disk_bytes: int | None
    seconds: float | None
    threads: int
    ranks: int


def _seconds(value: Duration | None, name: str) -> float:
    if value is None:
        return 0
    if isinstance(value, str):
        return _core.duration_in_seconds(c_string(value.encode()))
    if isinstance(value, np.timedelta64):
        if np.datetime_data(value.dtype)[0] in ("generic", "Y", "M"):
            raise BadInput(f"{name} needs a unit of fixed length, not {value!r}")
        value = float(value / np.timedelta64(1, "s"))
    seconds = value.total_seconds() if isinstance(value, timedelta) else float(value)
    if not seconds > 0:
        raise BadInput(f"{name} must be above 0, not {value}")
    return seconds


def _bytes(value: Number | str | None) -> int:
    if isinstance(value, str):
        value = _core.size_in_bytes(c_string(value.encode()))
    return 0 if value is None else natural(value, "memory", least=1)


def _warn(message: str) -> None:
    warnings.warn(message, Notice, stacklevel=2)


def refuse(options: Options, *keywords: str) -> None:
    """A keyword that would do nothing must not seem to have worked."""
    for keyword in keywords:
        if options.get(keyword):
            raise TypeError(f"this function does not take {keyword}")


@contextmanager
def if_stopped(found: Callable[[], object]) -> Iterator[None]:
    """Gives a stop's exception what was found, unless an inner block has."""
    try:
        yield
    except (Stopped, KeyboardInterrupt) as stop:
        if vars(stop).get("partial") is None:
            vars(stop)["partial"] = found()
        raise


@contextmanager
def running(options: Options, found: Callable[[], object] = lambda: None) -> Iterator[_core.Run]:
    """A run with these options. If it is stopped, its exception gets what `found` gives."""
    for keyword in options.keys() - Options.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {keyword!r}")
    bar = Bar()
    progress: Any = options.get("progress") or None
    if progress is True:
        progress = bar
    if progress is not None and not callable(progress):
        raise TypeError("progress must be True, False or a function")
    threads, checkpoint = options.get("threads"), options.get("checkpoint")
    run = _core.Run(
        0 if threads is None else natural(threads, "threads", 1, MOST_THREADS),
        choice(options.get("kernel", "auto"), "the kernel", _core.kernels),
        _bytes(options.get("memory")),
        None if checkpoint is None else path(checkpoint),
        _seconds(options.get("checkpoint_every"), "checkpoint_every"),
        _seconds(options.get("time_limit"), "time_limit"),
        options.get("double_check", False),
        None if progress is None else lambda *fields: progress(Progress(*fields)),
        _warn,
    )
    try:
        with if_stopped(found):
            yield run
    finally:
        bar.close()


def estimated(predict: Callable[[_core.Run], None], ranks: Number, options: Options) -> Estimate:
    with running(options) as run:
        run.plan_for_ranks(natural(ranks, "ranks", 1, MOST_RANKS))
        predict(run)
    found, allowed = Estimate(*run.prediction), _bytes(options.get("memory"))
    if 0 < allowed < found.memory_bytes:
        raise TooLarge(
            f"this job is predicted to need {found.memory_bytes} bytes of memory, not {allowed}"
        )
    return found
