# What the package uses of the C headers, which document it.
from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t, uint64_t

cdef extern from "numgames/run.h" nogil:
    ctypedef bint c_bool "bool"
    ctypedef int ng_flag
    ctypedef enum ng_status:
        NG_OK
    ctypedef struct ng_error:
        char message[1024]
    ctypedef enum ng_kernel:
        NG_KERNEL_AUTO
        NG_KERNEL_AVX512
    ctypedef struct ng_progress:
        uint64_t done, total
        char detail[120]
    ctypedef struct ng_run:
        uint32_t threads
        ng_kernel kernel
        uint64_t memory
        const char *checkpoint
        double checkpoint_every, time_limit, started
        c_bool double_check
        const ng_flag *stop
        void (*progress)(void *, const ng_progress *) noexcept nogil
        void (*notice)(void *, const char *) noexcept nogil
        void *context
    const char *ng_version()
    double ng_seconds()
    uint32_t ng_default_threads()
    uint64_t ng_available_memory()
    const char *ng_kernel_name(ng_kernel)
    ng_status ng_inspect(const char *, char **, ng_error *)

ctypedef c_bool (*term_visitor)(void *, uint64_t, const uint64_t *, size_t) noexcept nogil
ctypedef c_bool (*fs_visitor)(void *, uint64_t, const uint32_t *, uint32_t) noexcept nogil

cdef extern from "numgames/factor_subtractor.h" nogil:
    ctypedef struct ng_fs_table
    ctypedef struct ng_fs_listing:
        size_t size
        uint64_t first, last, terms
        uint32_t residue, modulus
        c_bool losers, squares
    ng_status ng_fs_open(ng_fs_table **, uint64_t, const ng_run *, ng_error *)
    ng_status ng_fs_open_whole(ng_fs_table **, uint64_t, const ng_run *, ng_error *)
    ng_status ng_fs_close(ng_fs_table *, ng_error *)
    ng_status ng_fs_count(ng_fs_table *, uint64_t, uint64_t, uint32_t, uint64_t *, ng_error *)
    ng_status ng_fs_digest(ng_fs_table *, uint64_t, uint64_t *, ng_error *)
    ng_status ng_fs_outcomes(ng_fs_table *, uint64_t, const uint64_t **, uint64_t *, ng_error *)
    ng_status ng_fs_moves(ng_fs_table *, uint64_t, uint64_t, fs_visitor, void *, ng_error *)
    ng_status ng_fs_list(const ng_fs_listing *, const ng_run *, term_visitor, void *, ng_error *)

cdef extern from "numgames/subtraction.h" nogil:
    ctypedef struct ng_sub_set
    ctypedef struct ng_sub_table
    ctypedef struct ng_sub_set_info:
        const char *name
        const char *oeis
        const char *description
    ctypedef struct ng_sub_game:
        const ng_sub_set *set
        c_bool misere, no_theorems
    ctypedef struct ng_sub_census:
        const uint64_t *limits
        size_t limit_count
        uint32_t modulus
        uint64_t *counts
        size_t reached
        c_bool has_digest
        uint64_t digest
    ctypedef struct ng_sub_period:
        uint64_t preperiod, period
    ctypedef enum ng_sub_sequence:
        NG_SUB_LIST_COLD
        NG_SUB_LIST_NIM_VALUES
        NG_SUB_LIST_RECORDS
    ctypedef struct ng_sub_listing:
        size_t size
        ng_sub_game game
        ng_sub_sequence sequence
        uint64_t limit, terms, first
    ctypedef struct ng_sub_sweep_task:
        size_t size
        uint64_t moves, largest
        const uint64_t *members
        const size_t *member_counts
        size_t set_count
        uint64_t limit
        c_bool records
    const ng_sub_set_info *ng_sub_built_in(size_t)
    ng_status ng_sub_set_named(ng_sub_set **, const char *, ng_error *)
    ng_status ng_sub_set_formula(ng_sub_set **, const char *, ng_error *)
    ng_status ng_sub_set_of(ng_sub_set **, const uint64_t *, size_t, ng_error *)
    void ng_sub_set_free(ng_sub_set *)
    ng_status ng_sub_members(const ng_sub_set *, uint64_t, const ng_run *,
                             c_bool (*)(void *, const char *) noexcept nogil, void *, ng_error *)
    ng_status ng_sub_count(ng_sub_game, ng_sub_census *, const ng_run *, ng_error *)
    ng_status ng_sub_list(const ng_sub_listing *, const ng_run *, term_visitor, void *, ng_error *)
    ng_status ng_sub_moves(const ng_sub_set *, const uint64_t *, size_t, const ng_run *,
                           c_bool (*)(void *, size_t, uint64_t) noexcept nogil, void *, ng_error *)
    ng_status ng_sub_periods(const ng_sub_set *, uint64_t, const ng_run *, ng_sub_period *,
                             ng_sub_period *, ng_error *)
    ng_status ng_sub_pairing(const ng_sub_set *, uint64_t, const ng_run *, c_bool *, uint64_t *,
                             ng_error *)
    ng_status ng_sub_sweep(
        const ng_sub_sweep_task *, const ng_run *,
        c_bool (*)(void *, const uint64_t *, size_t, ng_sub_period, ng_sub_period) noexcept nogil,
        void *, ng_error *)
    ng_status ng_sub_open(ng_sub_table **, const ng_sub_set *, uint64_t, const ng_run *, ng_error *)
    void ng_sub_close(ng_sub_table *)
    ng_status ng_sub_value(const ng_sub_table *, uint64_t, uint16_t *, ng_error *)
    ng_status ng_sub_visit_moves(
        const ng_sub_table *, const uint64_t *, size_t,
        c_bool (*)(void *, size_t, uint64_t, c_bool) noexcept nogil, void *, ng_error *)

cdef extern from "numgames/heap.h" nogil:
    ctypedef struct ng_heap_moves
    ctypedef struct ng_heap_table
    ctypedef struct ng_heap:
        uint64_t n
        uint64_t primes[13]
        uint8_t exponents[13]
        uint8_t prime_count
    ctypedef struct ng_heap_rule:
        size_t size
        const char *name
        void (*offer_moves)(void *, const ng_heap *, ng_heap_moves *) noexcept nogil
        void *context
        c_bool has_choices
        const char *description
    ctypedef struct ng_heap_game:
        size_t size
        const ng_heap_rule *rule
        c_bool misere, nim_values
        const c_bool *start
        size_t start_count
    ctypedef struct ng_heap_listing:
        size_t size
        const ng_heap_game *game
        c_bool records, counts_heap_0
        uint64_t first, last, terms
    c_bool ng_heap_offer(ng_heap_moves *, uint64_t)
    c_bool ng_heap_offer_choice(ng_heap_moves *, const uint64_t *, size_t)
    const uint64_t *ng_heap_divisors(ng_heap_moves *, size_t *)
    void ng_heap_fail(ng_heap_moves *, const char *)
    const ng_heap_rule *ng_heap_built_in(size_t)
    ng_status ng_heap_open(ng_heap_table **, const ng_heap_game *, uint64_t, const ng_run *,
                           ng_error *)
    ng_status ng_heap_close(ng_heap_table *, ng_error *)
    ng_status ng_heap_count(ng_heap_table *, uint64_t, uint64_t, uint32_t, uint64_t *, ng_error *)
    ng_status ng_heap_digest(ng_heap_table *, uint64_t, uint64_t *, ng_error *)
    ng_status ng_heap_values(ng_heap_table *, uint64_t, size_t, uint16_t *, ng_error *)
    ng_status ng_heap_visit_moves(
        ng_heap_table *, const uint64_t *, size_t,
        c_bool (*)(void *, size_t, const uint64_t *, size_t, c_bool) noexcept nogil,
        void *, c_bool *, ng_error *)
    ng_status ng_heap_list(const ng_heap_listing *, const ng_run *, term_visitor, void *,
                           ng_error *)

cdef extern from "numgames/taxman.h" nogil:
    enum:
        NG_TAXMAN_STRATEGY_LIMIT
        NG_TAXMAN_REPLAY_LIMIT
    ctypedef enum ng_taxman_strategy:
        pass
    ctypedef enum ng_taxman_method:
        NG_TAXMAN_PARITY
        NG_TAXMAN_MATCHING
    ctypedef struct ng_taxman_moves:
        const uint32_t *picks
        uint32_t count
    ctypedef struct ng_taxman_setup:
        uint32_t n
        const uint32_t *removed
        uint32_t removed_count
    ctypedef struct ng_taxman_job:
        uint32_t first, last
        ng_taxman_moves start, after
        const uint32_t *removed
        uint32_t removed_count
    ctypedef struct ng_taxman_result:
        uint32_t n
        ng_taxman_moves moves
        uint64_t score, upper_bound, nodes
        c_bool proven
    ctypedef struct ng_taxman_verdict:
        uint32_t n
        uint64_t score, splits, conflicts
    ctypedef struct ng_taxman_outcome:
        ng_status status
        ng_taxman_verdict verdict
    ctypedef c_bool ng_taxman_visitor(void *, const ng_taxman_result *) noexcept nogil
    const char *ng_taxman_strategy_name(ng_taxman_strategy)
    ng_status ng_taxman_solve(const ng_taxman_job *, const ng_run *, ng_taxman_visitor *, void *,
                              ng_error *)
    ng_status ng_taxman_certify_path(const ng_taxman_job *, const char *, const ng_run *,
                                     ng_taxman_visitor *, void *, ng_error *)
    ng_status ng_taxman_check_path(
        const char *, const ng_run *,
        c_bool (*)(void *, const ng_taxman_outcome *) noexcept nogil, void *, ng_error *)
    ng_status ng_taxman_play(ng_taxman_strategy, ng_taxman_setup, uint64_t, const ng_run *,
                             uint32_t *, uint32_t *, ng_error *)
    ng_status ng_taxman_bound_with(const ng_taxman_setup *, uint32_t, ng_taxman_method,
                                   const ng_run *, uint64_t *, ng_error *)
    ng_status ng_taxman_replay(ng_taxman_setup, ng_taxman_moves, uint32_t *, uint64_t *, ng_error *)

cdef extern from "numgames/factor_game.h" nogil:
    ctypedef struct ng_factor_game_rules:
        c_bool free_picks, passes
    ctypedef struct ng_factor_game_job:
        uint32_t first, last
        ng_factor_game_rules rules
        const uint32_t *removed
        uint32_t removed_count
        c_bool all_openings
    ctypedef struct ng_factor_game_picks:
        uint32_t count
        uint32_t picks[127]
    ctypedef struct ng_factor_game_result:
        uint32_t n
        int32_t margin
        ng_factor_game_picks best_moves, line, openings
        c_bool pass_is_best
        int32_t opening_margins[127]
        uint64_t nodes
    ng_status ng_factor_game_solve(
        const ng_factor_game_job *, const ng_run *,
        c_bool (*)(void *, const ng_factor_game_result *) noexcept nogil, void *, ng_error *)

cdef extern from "drivers/cli/input/number.h" nogil:
    ng_status parse_size(const char *, uint64_t *, ng_error *)
    ng_status parse_duration(const char *, double *, ng_error *)

cdef extern from "drivers/python/extension/interrupt.h" nogil:
    ctypedef struct interrupt_watch:
        pass
    void interrupt_watch_begin(interrupt_watch *, ng_flag *)
    void interrupt_watch_end(const interrupt_watch *)

cdef extern from "drivers/python/extension/spread.h" nogil:
    void spread_bits(const uint64_t *, uint64_t, uint64_t, uint8_t *, uint32_t)

cdef extern from "omp.h" nogil:
    ctypedef enum omp_pause_resource_t:
        omp_pause_soft
    int omp_pause_resource_all(omp_pause_resource_t)
