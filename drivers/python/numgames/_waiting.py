"""Loads the library with its threads set to spin only briefly, as the program's are.

libgomp reads the environment once, as it is loaded, so this comes before any other import.
"""

import importlib
import os

_is_set = any(name in os.environ for name in ("OMP_WAIT_POLICY", "GOMP_SPINCOUNT"))
if not _is_set:
    os.environ["GOMP_SPINCOUNT"] = "3000"
try:
    importlib.import_module("numgames._core")
finally:
    if not _is_set:
        del os.environ["GOMP_SPINCOUNT"]
