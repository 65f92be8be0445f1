"""Predicts the speed-up of 64 threads over one, by each of the two clocks in span.c.

Usage: python3 bench/speed_up.py ARGUMENT..., such as: fs count 4e9

cold: by CPU time. Every thread's caches are emptied at every barrier, so it is too low.
warm: by basic blocks, as if no data ever moved between cores. It has no noise. But it weighs scalar
      code more than vector code, so it suits only an engine whose threads all run the same code.

Both charge code outside parallel regions by its real time, and 10 microseconds for a barrier.
A folder given to --checkpoint must be new; it is removed after each run.
"""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

THREADS = 64
ROOT = Path(__file__).resolve().parent.parent
BUILDS = ROOT / "build-speed-up"
LIBRARY = BUILDS / "timed" / "bench" / "libspan.so"
REPORT = r"predicted (\S+) s on \d+ threads; work (\S+) s; serial (\S+) s; (\d+) barriers"


class Run(NamedTuple):
    predicted: float
    work: float
    serial: float
    barriers: float
    answer: str


def run_quietly(*command: str | Path) -> None:
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def build(name: str, *options: str) -> Path:
    run_quietly("cmake", "-S", ROOT, "-B", BUILDS / name, "-DNG_MPI=OFF", *options)
    run_quietly("cmake", "--build", BUILDS / name, "--target", "numgames", f"-j{os.cpu_count()}")
    return BUILDS / name / "numgames"


def checkpoint_of(arguments: list[str]) -> Path | None:
    if "--checkpoint" not in arguments[:-1]:
        return None
    return Path(arguments[arguments.index("--checkpoint") + 1])


def measure(program: Path, arguments: list[str], threads: int, block_seconds: float = 0) -> Run:
    clock = {
        "LD_PRELOAD": str(LIBRARY),
        "OMP_WAIT_POLICY": "passive",
        "SPAN_BLOCK_SECONDS": repr(block_seconds),
    }
    command = [str(program), *arguments, "-q", "-t", str(threads)]
    done = subprocess.run(command, env=os.environ | clock, capture_output=True, text=True)
    if folder := checkpoint_of(arguments):
        shutil.rmtree(folder, ignore_errors=True)
    found = re.search(REPORT, done.stderr)
    if done.returncode or not found:
        sys.exit(f"speed_up: exit {done.returncode}: {done.stderr}")
    predicted, work, serial, barriers = map(float, found.groups())
    return Run(predicted, work, serial, barriers, done.stdout)


def main(arguments: list[str]) -> None:
    if not arguments:
        sys.exit(__doc__)
    if (folder := checkpoint_of(arguments)) and folder.exists():
        sys.exit("speed_up: the checkpoint folder must be new")
    timed = build("timed")
    run_quietly("cmake", "--build", timed.parent, "--target", "span")
    counted = build(
        "counted",
        "-DCMAKE_C_FLAGS=-w -fsanitize-coverage=trace-pc",
        f"-DCMAKE_EXE_LINKER_FLAGS=-Wl,--no-as-needed {LIBRARY}",
    )
    one, many = (measure(timed, arguments, threads) for threads in (1, THREADS))
    if one.answer != many.answer:
        sys.exit(f"speed_up: {THREADS} threads give another answer")
    block_seconds = 1e-9 * one.work / measure(counted, arguments, 1, 1e-9).work
    ideal = measure(counted, arguments, THREADS, block_seconds)
    warm = ideal.predicted - ideal.serial + many.serial
    print(
        f"cold {one.predicted / many.predicted:.1f}, warm {one.predicted / warm:.1f}; "
        f"{ideal.work / one.work:.2f} times the work, {many.serial / one.work:.2%} serial, "
        f"{many.barriers:.0f} barriers"
    )


if __name__ == "__main__":
    main(sys.argv[1:])
