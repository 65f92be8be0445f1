"""Turns what users pass into what C takes. Nothing is rounded, wrapped or cut short."""

from __future__ import annotations

import itertools
import math
import numbers
import operator
import os
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from typing import Any, SupportsFloat, SupportsIndex, Union

import numpy as np
from numpy.typing import NDArray

from numgames.errors import BadInput, TooLarge

Number = Union[SupportsIndex, SupportsFloat]
Path = Union[str, "os.PathLike[str]"]

LARGEST_64 = 2**64 - 1
LARGEST_32 = 2**32 - 1
NO_LIMIT = LARGEST_64
MOST_ITEMS = 10**7
ROUND_DIGITS = 4  # a large float with no more, such as 2.5e17, was meant as it stands


def integer(value: Any, name: str) -> int:
    if isinstance(value, (bool, np.bool_)):
        raise TypeError(f"{name} must be a number, not {value}")
    if isinstance(value, numbers.Integral) or not isinstance(value, (numbers.Real, Decimal)):
        try:
            return operator.index(value)
        except TypeError:
            raise TypeError(f"{name} must be a number, not {type(value).__name__}") from None
    if not math.isfinite(value) or math.floor(value) != value:
        raise BadInput(f"{name} must be a whole number, not {value}")
    whole = int(math.floor(value))
    bits = np.finfo(value.dtype).nmant + 1 if isinstance(value, np.floating) else 53
    is_exact = isinstance(value, (numbers.Rational, Decimal)) or abs(whole) < 2**bits
    if not is_exact and len(str(whole).strip("0")) > ROUND_DIGITS:
        raise BadInput(f"{name} is {value}, which may have been rounded; give it as an integer")
    return whole


def natural(value: Any, name: str = "a limit", least: int = 0, most: int = LARGEST_64) -> int:
    whole = value if type(value) is int else integer(value, name)
    if whole < least:
        raise BadInput(f"{name} must be at least {least}, not {whole}")
    if whole > most:
        raise TooLarge(f"{name} may be at most {'2**64 - 1' if most == LARGEST_64 else most}")
    return whole


def span(first: Number, last: Number | None, least: int = 0) -> tuple[int, int]:
    """A..B, or from the least to N for one number."""
    if last is None:
        return least, natural(first)
    start, end = natural(first), natural(last)
    if start > end:
        raise BadInput(f"the range from {start} to {end} runs backwards")
    return start, end


def boards(first: Number, last: Number | None) -> tuple[int, int]:
    """A..B, or N..N. The library names its own limits, so a huge board only has to stay huge."""
    start, end = span(first, first if last is None else last)
    return min(start, LARGEST_32), min(end, LARGEST_32)


def listing(
    first: Number | None, last: Number | None, terms: Number | None, least: int = 0
) -> tuple[int, int, int]:
    """The first and last numbers of a listing, and its most terms."""
    most = 0 if terms is None else natural(terms, "terms", least=1)
    if first is not None:
        start, end = span(first, last, least)
    elif last is not None:
        start, end = span(last, None, least)
    elif most:
        return least, NO_LIMIT, most
    else:
        raise TypeError("give a limit or a range, by position, or else the keyword terms")
    return min(start, NO_LIMIT - 1), min(end, NO_LIMIT - 1), most


def items_of(values: Iterable[Any], name: str) -> Iterable[Any]:
    """Iterating over a table would give its labels or its rows, and over a mapping its keys."""
    shape: Sequence[int] = getattr(values, "shape", ())
    if isinstance(values, Mapping):
        raise TypeError(f"{name} cannot be a mapping; give its keys() or its values()")
    if len(shape) == 2 and shape[1] == 1:
        return np.ravel(np.asanyarray(values))
    if len(shape) > 1:
        raise TypeError(f"{name} must be one column, not a table of shape {tuple(shape)}")
    if isinstance(values, (str, bytes, bytearray)) or not isinstance(values, Iterable):
        raise TypeError(f"{name} must be an iterable of integers, not {type(values).__name__}")
    return values


def naturals(values: Iterable[Number], name: str, cap: int | None = None) -> NDArray[np.uint64]:
    """With a cap, that stands for any larger number."""
    values = items_of(values, name)
    if (
        isinstance(values, np.ndarray)
        and not np.ma.isMaskedArray(values)
        and values.ndim == 1
        and values.dtype.kind in "iu"
    ):
        natural(values.min(initial=0), f"each of {name}")
        return np.array(values, np.uint64).clip(max=np.uint64(cap or LARGEST_64))
    items: list[Any] = list(itertools.islice(values, MOST_ITEMS + 1))
    if len(items) > MOST_ITEMS:
        raise TooLarge(f"{name} may have up to 10**7 items, unless it is a NumPy array of integers")
    label = f"each of {name}"
    if cap is not None:
        items = [min(item if type(item) is int else integer(item, label), cap) for item in items]
    return np.array([natural(item, label) for item in items], np.uint64)


def picks(values: Iterable[Number], name: str) -> NDArray[np.uint32]:
    return naturals(values, name, LARGEST_32).astype(np.uint32)


def choice(value: str, name: str, choices: Sequence[str]) -> int:
    if not isinstance(value, str):
        raise TypeError(f"{name} must be a string, not {type(value).__name__}")
    if value.lower() not in choices:
        raise BadInput(f"{name} must be one of {', '.join(choices)}; not {value!r}")
    return choices.index(value.lower())


def c_string(text: bytes) -> bytes:
    if b"\0" in text:
        raise BadInput(f"{text!r} holds a null character")
    return text


def path(value: Path) -> bytes:
    """An absolute one, since a table outlasts a change of the working folder."""
    if not os.fspath(value):
        raise BadInput("a path cannot be empty")
    return c_string(os.path.join(os.getcwdb(), os.fsencode(os.path.expanduser(value))))
