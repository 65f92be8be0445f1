# What the package uses of the C headers, which document it. table.pxd has the rest.
from libc.stdint cimport int32_t, uint32_t, uint64_t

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
        c_bool double_check, any_order
        const ng_flag *stop
        void (*progress)(void *, const ng_progress *) noexcept nogil
        void (*notice)(void *, const char *) noexcept nogil
        void *context
    ctypedef struct ng_estimate:
        uint32_t ranks
        uint64_t memory_bytes, disk_bytes
        double seconds
    const char *ng_version()
    double ng_seconds()
    uint32_t ng_default_threads()
    uint64_t ng_available_memory()
    const char *ng_kernel_name(ng_kernel)
    ng_status ng_inspect(const char *, char **, ng_error *)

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
    ng_status ng_taxman_openings(const ng_taxman_job *, const ng_run *, ng_taxman_visitor *, void *,
                                 ng_error *)
    ng_status ng_taxman_estimate(const ng_taxman_job *, const ng_run *, ng_estimate *, ng_error *)
    ng_status ng_taxman_estimate_bound(uint32_t, ng_taxman_method, const ng_run *, ng_estimate *,
                                       ng_error *)
    ng_status ng_taxman_certify_path(const ng_taxman_job *, const char *, const ng_run *,
                                     ng_taxman_visitor *, void *, ng_error *)
    ng_status ng_taxman_check_path(
        const char *, const ng_run *,
        c_bool (*)(void *, const ng_taxman_outcome *) noexcept nogil, void *, ng_error *)
    ng_status ng_taxman_play(ng_taxman_strategy, ng_taxman_setup, uint64_t, const ng_run *,
                             uint32_t *, uint32_t *, ng_error *)
    ng_status ng_taxman_bound(ng_taxman_setup, ng_taxman_method, const ng_run *, uint64_t *,
                              ng_error *)
    ng_status ng_taxman_replay(ng_taxman_setup, ng_taxman_moves, uint32_t *, uint64_t *, ng_error *)

cdef extern from "numgames/factor_game.h" nogil:
    enum:
        NG_FACTOR_GAME_REPLAY_LIMIT
    ctypedef struct ng_factor_game_rules:
        c_bool free_picks, passes
    ctypedef struct ng_factor_game_job:
        uint32_t first, last
        ng_factor_game_rules rules
        const uint32_t *removed
        uint32_t removed_count
        c_bool all_openings
        const uint32_t *after
        uint32_t after_count
    ctypedef struct ng_factor_game_state:
        pass
    ctypedef struct ng_factor_game_picks:
        uint32_t count
        uint32_t picks[256]
    ctypedef struct ng_factor_game_result:
        uint32_t n
        int32_t margin
        ng_factor_game_picks best_moves, line, openings
        c_bool pass_is_best
        int32_t opening_margins[127]
        uint64_t nodes
    ng_status ng_factor_game_replay(const ng_factor_game_job *, uint32_t *, ng_factor_game_state *,
                                    ng_error *)
    ng_status ng_factor_game_estimate(const ng_factor_game_job *, const ng_run *, ng_estimate *,
                                      ng_error *)
    ng_status ng_factor_game_solve(
        const ng_factor_game_job *, const ng_run *,
        c_bool (*)(void *, const ng_factor_game_result *) noexcept nogil, void *, ng_error *)

cdef extern from "drivers/python/extension/interrupt.h" nogil:
    ctypedef struct interrupt_watch:
        pass
    void interrupt_watch_begin(interrupt_watch *, ng_flag *)
    void interrupt_watch_end(const interrupt_watch *)

cdef extern from "omp.h" nogil:
    ctypedef enum omp_pause_resource_t:
        omp_pause_soft
    int omp_pause_resource_all(omp_pause_resource_t)
