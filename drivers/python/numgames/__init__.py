"""Games on the integers, computed fast.

Each game is a module, with a function for each command of the `numgames` program.

>>> from numgames import fs, sub, taxman
>>> fs.count(10**6)
434333
>>> sub.cold("squares", 20).tolist()
[0, 2, 5, 7, 10, 12, 15, 17, 20]
>>> taxman.solve(100).score
3164

Limits are inclusive. Where a function takes `first` and `last`, by position, one number alone is
the limit, or for a game on a board, the board. `Options` lists the keywords that say how to run.
"""

from __future__ import annotations

import json
import os
from typing import Any

from numgames import _waiting  # noqa: F401  # isort: skip
from numgames import _core, factor_game, fs, heap, sub, taxman
from numgames._arguments import path
from numgames._progress import Progress
from numgames._read import Terms, read
from numgames._run import Estimate, Options
from numgames._tables import Count, Explained, Move, Position, Reason
from numgames.errors import (
    BadInput,
    Damaged,
    Error,
    IOFailure,
    Mismatch,
    NoMemory,
    Notice,
    Stopped,
    TooLarge,
)

__all__ = [
    "BadInput",
    "Count",
    "Damaged",
    "Error",
    "Estimate",
    "Explained",
    "IOFailure",
    "Mismatch",
    "Move",
    "NoMemory",
    "Notice",
    "Options",
    "Position",
    "Progress",
    "Reason",
    "Stopped",
    "Terms",
    "TooLarge",
    "factor_game",
    "fs",
    "heap",
    "inspect",
    "read",
    "sub",
    "taxman",
]
__version__ = _core.version


def inspect(folder: str | os.PathLike[str]) -> dict[str, Any]:
    """What a checkpoint folder holds.

    >>> fs.count(10**6, checkpoint="winners")
    434333
    >>> inspect("winners")["job"]
    'factor-subtractor'
    """
    facts: dict[str, Any] = json.loads(_core.inspect(path(folder)))
    return facts
