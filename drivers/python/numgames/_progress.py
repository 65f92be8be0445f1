"""Progress, and a bar that redraws one line, as terminals and notebooks both allow."""

from __future__ import annotations

import sys
import time
from datetime import timedelta
from typing import NamedTuple

WIDTH = 30


class Progress(NamedTuple):
    """What a `progress` function gets. `total` is 0 if it is not known."""

    done: int
    total: int
    detail: str


class Bar:
    def __init__(self) -> None:
        self.first: tuple[float, Progress] | None = None
        self.length = 0

    def __call__(self, progress: Progress) -> None:
        now = time.monotonic()
        if self.first is None or self.first[1].total != progress.total:
            self.first = now, progress
        parts = [progress.detail]
        if progress.total:
            share = min(progress.done / progress.total, 1)
            parts.insert(0, f"[{'#' * int(WIDTH * share):{WIDTH}}] {share:4.0%}")
            # A resumed run's rate counts only its new work.
            gained = progress.done - self.first[1].done
            if gained > 0 and share < 1:
                left = (now - self.first[0]) * (progress.total - progress.done) / gained
                parts.append(f"{timedelta(seconds=round(min(left, 1e12)))} left")
        line = "  ".join(filter(None, parts)) or f"{progress.done:,}"
        print(f"\r{line:{self.length}}", end="", file=sys.stderr, flush=True)
        self.length = len(line)
        if 0 < progress.total <= progress.done:
            self.close()

    def close(self) -> None:
        if self.length:
            print(file=sys.stderr, flush=True)
        self.length = 0
