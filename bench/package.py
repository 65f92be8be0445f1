"""The Python package's own costs. `bench/run python` runs it."""

from __future__ import annotations

import os
import random
import signal
import tempfile
import threading
import time
from collections.abc import Callable

from numgames import fs, heap, sub


def time_question(label: str, question: Callable[[int], object], limit: int) -> None:
    question(limit)  # which fills the table
    numbers = [random.randrange(limit) for _ in range(20000)]
    started = time.perf_counter()
    for n in numbers:
        question(n)
    each = 1e6 * (time.perf_counter() - started) / len(numbers)
    print(f"{label}, at random up to {limit:.0e}: {each:.1f} us  target: 20 us")


def plain_mark(limit: int) -> list[int]:
    values = [0] * (limit + 1)
    for n in range(1, limit + 1):
        less_one, half, value = values[n - 1], values[n // 2], 0
        while value == less_one or value == half:  # noqa: SIM109 (a tuple would slow it)
            value += 1
        values[n] = value
    return values


def time_rule() -> None:
    started = time.perf_counter()
    plain = plain_mark(10**7)
    middle = time.perf_counter()
    found = heap.nim(lambda n: [n - 1, n // 2], 0, 10**7)
    ratio = (time.perf_counter() - middle) / (middle - started)
    assert found.tolist() == plain
    print(f"Mark to 10**7 as a function: {ratio:.1f} times a plain loop  target: 4")


def time_interrupt() -> None:
    delay = 5
    with tempfile.TemporaryDirectory(dir="/var/tmp") as folder:
        threading.Timer(delay, os.kill, [os.getpid(), signal.SIGINT]).start()
        started = time.perf_counter()
        try:
            fs.count(10**11, checkpoint=folder, memory="1G")
        except KeyboardInterrupt:
            late = time.perf_counter() - started - delay
            print(f"Ctrl-C in fs.count(10**11): {late:.2f} s  target: 3 s")


signal.signal(signal.SIGINT, signal.default_int_handler)
random.seed(1)
with fs.Table(10**9) as winners:
    time_question("fs.Table.wins", winners.wins, winners.limit)
    time_question("fs.Table.count", winners.count, winners.limit)
    time_question("fs.Table.moves", winners.moves, winners.limit)
with sub.Table("squares", 10**6) as squares:
    time_question("sub.Table.nim", squares.nim, squares.limit)
    time_question("sub.Table.moves", squares.moves, squares.limit)
with heap.Table("sum-from-product", 10**7) as heaps:
    time_question("heap.Table.count", heaps.count, heaps.limit)
    time_question("heap.Table.moves", heaps.moves, heaps.limit)
time_rule()
time_interrupt()
