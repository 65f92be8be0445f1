# numgames/factor_game.h

cdef list list_of_picks(const ng_factor_game_picks *picks):
    return list_of_32(picks.picks, picks.count)


cdef c_bool take_margin(void *context, const ng_factor_game_result *result) noexcept with gil:
    cdef Visit visit = <Visit>context
    try:
        openings = [(result.openings.picks[i], result.opening_margins[i])
                    for i in range(result.openings.count)]
        visit.take(result.n, result.margin, list_of_picks(&result.best_moves), result.pass_is_best,
                   list_of_picks(&result.line), result.nodes, openings)
        return True
    except BaseException as failure:
        return visit.fail(failure)


cdef class FactorGame:
    cdef ng_factor_game_job job
    cdef object removed, after

    def __cinit__(self, uint32_t first, uint32_t last, removed, after, bint free_picks, bint passes):
        self.removed, self.after = removed, after
        self.job.first, self.job.last = first, last
        self.job.rules.free_picks, self.job.rules.passes = free_picks, passes
        self.job.removed, self.job.removed_count = <const uint32_t *>address(removed), len(removed)
        self.job.after, self.job.after_count = <const uint32_t *>address(after), len(after)

    def solve(self, Run run not None, bint openings, take):
        cdef ng_status status
        cdef Visit visit = Visit(run, take)
        self.job.all_openings = openings
        run.begin()
        with nogil:
            status = ng_factor_game_solve(&self.job, &run.settings, take_margin, <void *>visit,
                                          &run.error)
        run.finish(status)

    def estimate(self, Run run not None):
        raise_for(ng_factor_game_estimate(&self.job, &run.settings, &run.estimate, &run.error),
                  &run.error)

    def replay(self):
        cdef ng_error error
        cdef ng_factor_game_state end
        taken_by = numpy.zeros(NG_FACTOR_GAME_REPLAY_LIMIT + 1, "uint32")
        raise_for(ng_factor_game_replay(&self.job, <uint32_t *>address(taken_by), &end, &error),
                  &error)
        return taken_by
