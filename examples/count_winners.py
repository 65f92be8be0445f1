"""Counts Factor Subtractor's winners from Python. A NULL ng_run means the defaults."""

import ctypes
from ctypes import POINTER, byref, c_char_p, c_uint32, c_uint64, c_void_p

library = ctypes.CDLL("libnumgames.so.1")
library.ng_fs_open.argtypes = [POINTER(c_void_p), c_uint64, c_void_p, c_char_p]
library.ng_table_count.argtypes = [
    c_void_p,
    c_uint64,
    c_uint64,
    c_uint32,
    POINTER(c_uint64),
    c_char_p,
]
library.ng_table_close.argtypes = [c_void_p, c_char_p]


def count_winners(limit: int) -> int:
    table, count, error = c_void_p(), c_uint64(), ctypes.create_string_buffer(1024)
    try:
        if library.ng_fs_open(byref(table), limit, None, error) or library.ng_table_count(
            table, 0, limit, 1, byref(count), error
        ):
            raise RuntimeError(error.value.decode())
        return count.value
    finally:
        library.ng_table_close(table, None)


if __name__ == "__main__":
    print(count_winners(1_000_000))
