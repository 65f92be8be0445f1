# What the package uses of table.h, and of the three games that open a table.
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

from library cimport c_bool, ng_error, ng_estimate, ng_run, ng_status

cdef extern from "numgames/table.h" nogil:
    const uint64_t NG_NO_DIGEST
    ctypedef struct ng_table
    ctypedef struct ng_rows:
        uint64_t last, step
        uint32_t per_decade, modulus
    ctypedef struct ng_row:
        uint64_t n, count, interval_count, digest
        double density, interval_density, exponent
        const uint64_t *counts
        const double *densities
    ctypedef enum ng_sequence:
        pass
    ctypedef struct ng_listing:
        ng_sequence sequence
        uint64_t first, last, terms
        uint32_t residue, modulus
        c_bool squares
    ctypedef struct ng_move:
        size_t heap, left_count
        const uint64_t *left
        c_bool has_reply
        size_t reply_heap
        uint64_t reply_from, reply_left
    ctypedef struct ng_position:
        c_bool wins
        const ng_move *moves
        size_t move_count
    ng_status ng_table_close(ng_table *, ng_error *)
    ng_status ng_table_count(ng_table *, uint64_t, uint64_t, uint32_t, uint64_t *, ng_error *)
    ng_status ng_table_outcomes(ng_table *, uint64_t, uint64_t, c_bool *, ng_error *)
    ng_status ng_table_values(ng_table *, uint64_t, uint64_t, uint16_t *, ng_error *)
    ng_status ng_table_digest(ng_table *, uint64_t, uint64_t *, ng_error *)
    ng_status ng_table_nim_digest(ng_table *, uint64_t, uint64_t *, ng_error *)
    ng_status ng_table_rows(ng_table *, const ng_rows *,
                            c_bool (*)(void *, const ng_row *) noexcept nogil, void *, ng_error *)
    ng_status ng_table_list(
        ng_table *, const ng_listing *,
        c_bool (*)(void *, uint64_t, const uint64_t *, size_t) noexcept nogil, void *, ng_error *)
    ng_status ng_table_moves(ng_table *, const uint64_t *, size_t, ng_position *, ng_error *)
    ng_status ng_table_reasons(ng_table *, const uint64_t *, size_t, ng_position *, ng_error *)

cdef extern from "numgames/factor_subtractor.h" nogil:
    ng_status ng_fs_open(ng_table **, uint64_t, const ng_run *, ng_error *)
    ng_status ng_fs_estimate(uint64_t, const ng_run *, ng_estimate *, ng_error *)
    ng_status ng_fs_moves(
        ng_table *, uint64_t, uint64_t,
        c_bool (*)(void *, uint64_t, const uint32_t *, uint32_t) noexcept nogil, void *, ng_error *)

cdef extern from "numgames/subtraction.h" nogil:
    ctypedef struct ng_sub_set
    ctypedef struct ng_sub_set_info:
        const char *name
        const char *oeis
        const char *description
    ctypedef struct ng_sub_game:
        const ng_sub_set *set
        c_bool misere, no_theorems, nim_values
    ctypedef struct ng_sub_period:
        uint64_t preperiod, period
    ctypedef struct ng_sub_sweep_task:
        uint64_t moves, largest
        const uint64_t *members
        const size_t *member_counts
        size_t set_count
        uint64_t limit
        c_bool records
    ctypedef struct ng_sub_longest_task:
        uint64_t first, last, size
        c_bool nim_values
    const ng_sub_set_info *ng_sub_built_in(size_t)
    ng_status ng_sub_set_named(ng_sub_set **, const char *, ng_error *)
    ng_status ng_sub_set_formula(ng_sub_set **, const char *, ng_error *)
    ng_status ng_sub_set_of(ng_sub_set **, const uint64_t *, size_t, ng_error *)
    void ng_sub_set_free(ng_sub_set *)
    ng_status ng_sub_open(ng_table **, const ng_sub_game *, uint64_t, const ng_run *, ng_error *)
    ng_status ng_sub_estimate(const ng_sub_game *, uint64_t, const ng_run *, ng_estimate *,
                              ng_error *)
    ng_status ng_sub_members(
        const ng_sub_set *, uint64_t, uint64_t, const ng_run *,
        c_bool (*)(void *, uint64_t, const char *) noexcept nogil, void *, ng_error *)
    ng_status ng_sub_periods(const ng_sub_set *, uint64_t, const ng_run *, ng_sub_period *,
                             ng_sub_period *, ng_error *)
    ng_status ng_sub_pairing(const ng_sub_set *, uint64_t, const ng_run *, c_bool *, uint64_t *,
                             ng_error *)
    ng_status ng_sub_sweep(
        const ng_sub_sweep_task *, const ng_run *,
        c_bool (*)(void *, const uint64_t *, size_t, ng_sub_period, ng_sub_period) noexcept nogil,
        void *, ng_error *)
    ng_status ng_sub_longest(
        const ng_sub_longest_task *, const ng_run *,
        c_bool (*)(void *, const uint64_t *, size_t, uint64_t) noexcept nogil, void *, ng_error *)
    ng_status ng_sub_longest_estimate(const ng_sub_longest_task *, const ng_run *, ng_estimate *,
                                      ng_error *)

cdef extern from "numgames/heap.h" nogil:
    ctypedef struct ng_heap_moves
    ctypedef struct ng_heap:
        uint64_t n
        uint64_t primes[13]
        uint8_t exponents[13]
        uint8_t prime_count
    ctypedef struct ng_heap_rule:
        const char *name
        void (*offer_moves)(void *, const ng_heap *, ng_heap_moves *) noexcept nogil
        void *context
        c_bool has_choices
        const char *description
        const char *formula
    ctypedef struct ng_heap_game:
        const ng_heap_rule *rule
        c_bool misere, nim_values
        const c_bool *start
        size_t start_count
    c_bool ng_heap_offer(ng_heap_moves *, uint64_t)
    c_bool ng_heap_offer_choice(ng_heap_moves *, const uint64_t *, size_t)
    void ng_heap_fail(ng_heap_moves *, const char *)
    const ng_heap_rule *ng_heap_built_in(size_t)
    ng_status ng_heap_estimate(const ng_heap_game *, uint64_t, const ng_run *, ng_estimate *,
                               ng_error *)
    ng_status ng_heap_open(ng_table **, const ng_heap_game *, uint64_t, const ng_run *, ng_error *)
