"""Files of numbers, through the program's own reader."""

from __future__ import annotations

import contextlib
import json
import re
from decimal import Decimal
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from numgames import _core
from numgames._arguments import Path, c_string
from numgames._arguments import path as c_path
from numgames._rows import structured
from numgames._run import running
from numgames.errors import BadInput

INDEX_NAMES = ("index", "n", "heap", "board")
LIST_NAMES = ("set", "moves", "line", "best_moves", "tax", "factors", "factorizations")
TRUTHS = {"true": True, "yes": True, "false": False, "no": False}
MISSING = ("", "-", "na", "n/a", "nan", "null")
NUMBER = re.compile(r"[-+]?\.?\d[-+\d.,_e^*]*")
REAL = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?")


if TYPE_CHECKING:
    _Array = np.ndarray[Any, np.dtype[Any]]
else:
    _Array = np.ndarray


class Terms(_Array):
    """A file's terms, with the index of the first if it gives one.

    If they are only the start of a sequence, `goes_on` is True, and `sub` takes them as a set only
    up to the last. A slice or a copy has neither fact.
    """

    offset: int | None = None
    goes_on = False

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        return np.asarray(array)[()]

    def __repr__(self) -> str:
        return repr(np.asarray(self))


def _signed(size: int, text: str) -> int:
    if size < 2**64 - 1:
        return -size if text.startswith("-") else size
    if not re.fullmatch(r"[-+]?\d+", text):
        raise BadInput(f"write all the digits of {text!r}")
    return int(Decimal(text))  # int() alone refuses more than 4300 digits


def _terms(sheet: _core.Sheet, column: str | None, finite: bool) -> Terms:
    sizes, texts, offset, goes_on = sheet.take_terms(
        None if column is None else c_string(column.encode())
    )
    values = sizes.astype(object) if (sizes >= 2**63).any() else sizes.view(np.int64)
    for place, text in texts.items():
        values[place] = _signed(int(sizes[place]), text)
    terms = values.view(Terms)
    terms.offset, terms.goes_on = offset, goes_on and not finite
    return terms


def _list(cell: str) -> Any:
    """From JSON, or from numbers such as 4 7 or 2x9 3x6. It raises ValueError for anything else."""
    if cell.startswith("["):
        return json.loads(cell)
    items = [tuple(map(int, item.split("x"))) for item in cell.replace(",", " ").split()]
    return [item if len(item) > 1 else item[0] for item in items]


def _objects(items: list[Any]) -> NDArray[Any]:
    found = np.empty(len(items), object)
    for place, item in enumerate(items):
        found[place] = item
    return found


def _column(sheet: _core.Sheet, place: int, name: str) -> NDArray[Any]:
    cells = sheet.column(place)
    words = [cell.lower() for cell in cells]
    if name.lower() in LIST_NAMES or any(word.startswith("[") for word in words):
        with contextlib.suppress(ValueError):
            return _objects([_list(word) for word in words])
        return np.array(cells)
    if all(word in TRUTHS for word in words):
        return np.array([TRUTHS[word] for word in words])
    if sheet.has_decimal_commas():
        words = [word.replace(",", ".") for word in words]
    given = [word for word in words if word not in MISSING]
    if name.lower() == "digest" or not all(NUMBER.fullmatch(word) for word in given):
        return np.array(cells)
    has_fractions = any(
        REAL.fullmatch(word) and Decimal(word) != Decimal(word).to_integral() for word in given
    )
    if has_fractions or re.search("density|exponent|share", name.lower()):
        if all(REAL.fullmatch(word) for word in given):
            return np.array([np.nan if word in MISSING else float(word) for word in words])
        raise BadInput(f"the column {name!r} has fractions, and cells that are no plain number")
    sizes = sheet.whole_numbers(place, [word in MISSING for word in words])
    values = [None if size is None else _signed(size, cell) for size, cell in zip(sizes, cells)]
    largest = max((abs(value) for value in values if value is not None), default=0)
    if largest >= (2**63 if len(given) == len(words) else 2**53):
        return _objects(values)
    return np.array(values, np.int64 if len(given) == len(words) else np.float64)


def _fractions(sheet: _core.Sheet, names: dict[int, str], column: str | int) -> NDArray[Any] | None:
    """A column that holds fractions, and so no terms; or None."""
    places = [
        place
        for place, name in names.items()
        if str(column).lower() in (name.lower(), str(place + 1))
    ]
    if len(places) != 1 or not any(
        re.search(r"[.,]\d*[1-9]", cell) for cell in sheet.column(places[0])
    ):
        return None
    found = _column(sheet, places[0], names[places[0]])
    return found if found.dtype.kind == "f" else None


def read(path: Path, *, column: str | int | None = None, finite: bool = False) -> NDArray[Any]:
    """Reads any file that the command does.

    A list, a b-file or a `column` of integers, by name or number from 1, gives its `Terms`. A table
    with a header, unless that is just an index and a value, gives a structured array.

    >>> from pathlib import Path
    >>> _ = Path("b.txt").write_text("# Winners\\n1 4\\n2 9\\n3 10\\n")
    >>> read("b.txt"), read("b.txt").offset
    (array([ 4,  9, 10]), 1)
    >>> _ = Path("t.csv").write_text("n,count,density\\n10,3,0.3\\n100,36,0.36\\n")
    >>> read("t.csv")["density"].tolist(), read("t.csv", column="count").tolist()
    ([0.3, 0.36], [3, 36])
    """
    with running({}) as run:
        sheet = _core.Sheet(run, c_path(path))
        names = {
            place: name
            for place, name in enumerate(sheet.names())
            if name not in ("", "Unnamed: 0")
        }
        others = [name.lower() for name in names.values() if name.lower() not in INDEX_NAMES]
        is_pair = len(names) == 2 and others in (["value"], ["a(n)"])
        if column is not None and (fractions := _fractions(sheet, names, column)) is not None:
            return fractions
        is_pair = is_pair and _fractions(sheet, names, others[0]) is None
        if column is not None or len(names) < 2 or is_pair:
            return _terms(sheet, None if column is None else str(column), finite)
        if len(set(names.values())) < len(names):
            raise BadInput(f"{path} has two columns of one name; choose one by its number")
        return structured({name: _column(sheet, place, name) for place, name in names.items()})
