# cython: auto_pickle=False
"""The C library's functions, called without the GIL. The other modules check the arguments and
shape the results, and _core.pyi has the signatures. Arrays are reached through the buffer protocol,
so one build serves every version of NumPy."""

cimport cython
from cpython.buffer cimport PyBUF_C_CONTIGUOUS, PyBuffer_Release, PyObject_GetBuffer
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memset
from posix.unistd cimport getpid

from input cimport *
from library cimport *
from table cimport *

import os
import threading

import numpy

from numgames import errors

version = ng_version().decode()

# A child inherits none of OpenMP's idle threads, and would wait for them for ever. So they are
# sent away before a fork, and the next computation starts new ones.
os.register_at_fork(before=lambda: omp_pause_resource_all(omp_pause_soft))


cdef void *address(array) except? NULL:
    """Where an array's items are, for as long as the caller keeps the array."""
    cdef Py_buffer view
    PyObject_GetBuffer(array, &view, PyBUF_C_CONTIGUOUS)
    cdef void *items = view.buf
    PyBuffer_Release(&view)
    return items


include "run.pxi"
include "input.pxi"
include "terms.pxi"
include "table.pxi"
include "sub.pxi"
include "heap.pxi"
include "taxman.pxi"
include "factor_game.pxi"
