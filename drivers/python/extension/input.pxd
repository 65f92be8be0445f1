# What the package uses of the program's reader.
from libc.stdint cimport int64_t, uint64_t

from library cimport c_bool, ng_error, ng_run, ng_status

cdef extern from "drivers/cli/input/number.h" nogil:
    ng_status parse_size(const char *, uint64_t *, ng_error *)
    ng_status parse_duration(const char *, double *, ng_error *)

cdef extern from "drivers/cli/input/sequence.h" nogil:
    ctypedef struct sheet_row:
        size_t first, width
    ctypedef struct sheet:
        char separator
        sheet_row header
        size_t nameless, body
    ctypedef struct ng_list:
        uint64_t *items
        size_t count
    ctypedef struct sequence_wanted:
        const char *column
        c_bool takes_negative, takes_truth
    enum:
        SEQUENCE_GOES_ON
    ctypedef struct sequence:
        sheet sheet
        ng_list values
        c_bool has_indices
        int64_t first_index
        int ending
    ng_status sheet_read(sheet *, const char *, const ng_run *, ng_error *)
    ng_status require_even_rows(const sheet *, ng_error *)
    ng_status cell_number(const sheet *, size_t, uint64_t *, ng_error *)
    ng_status sequence_from_sheet(sequence *, const sequence_wanted *, ng_error *)
    void sequence_free(sequence *)
    sheet_row row_at(const sheet *, size_t)
    const char *cell_text(const sheet *, size_t)
    const char *column_name(const sheet *, size_t)
    const char *text_at(const sheet *, sheet_row, size_t)
