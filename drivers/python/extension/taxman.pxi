# numgames/taxman.h

taxman_strategies = []
while ng_taxman_strategy_name(<ng_taxman_strategy><int>len(taxman_strategies)) != NULL:
    taxman_strategies.append(
        ng_taxman_strategy_name(<ng_taxman_strategy><int>len(taxman_strategies)).decode())


cdef ng_taxman_moves moves_of(picks) except *:
    return ng_taxman_moves(picks=<const uint32_t *>address(picks), count=len(picks))


cdef ng_taxman_setup setup_of(uint32_t n, removed) except *:
    return ng_taxman_setup(n, <const uint32_t *>address(removed), len(removed))


cdef c_bool take_game(void *context, const ng_taxman_result *result) noexcept with gil:
    cdef Visit visit = <Visit>context
    try:
        visit.take(result.n, result.score, result.upper_bound, result.proven, result.nodes,
                   list_of_32(result.moves.picks, result.moves.count))
        return True
    except BaseException as failure:
        return visit.fail(failure)


cdef c_bool take_verdict(void *context, const ng_taxman_outcome *found) noexcept with gil:
    cdef Visit visit = <Visit>context
    if found.status != NG_OK:
        return False
    try:
        visit.take(found.verdict.n, found.verdict.score, found.verdict.splits,
                   found.verdict.conflicts)
        return True
    except BaseException as failure:
        return visit.fail(failure)


def taxman_solve(Run run not None, uint32_t first, uint32_t last, removed, start, after,
                 bytes certificate, bint openings, take):
    cdef ng_status status
    cdef ng_taxman_job job = ng_taxman_job(
        first=first, last=last, start=moves_of(start), after=moves_of(after),
        removed=<const uint32_t *>address(removed), removed_count=len(removed))
    cdef Visit visit = Visit(run, take)
    cdef char *path = NULL if certificate is None else <char *>certificate
    run.begin()
    with nogil:
        if openings:
            status = ng_taxman_openings(&job, &run.settings, take_game, <void *>visit, &run.error)
        elif path == NULL:
            status = ng_taxman_solve(&job, &run.settings, take_game, <void *>visit, &run.error)
        else:
            status = ng_taxman_certify_path(&job, path, &run.settings, take_game, <void *>visit,
                                            &run.error)
    run.finish(status)


def taxman_estimate(Run run not None, uint32_t first, uint32_t last):
    cdef ng_taxman_job job
    memset(&job, 0, sizeof(job))
    job.first, job.last = first, last
    raise_for(ng_taxman_estimate(&job, &run.settings, &run.estimate, &run.error), &run.error)


def taxman_estimate_bound(Run run not None, uint32_t n, bint by_matching):
    cdef ng_status status
    cdef ng_taxman_method method = NG_TAXMAN_MATCHING if by_matching else NG_TAXMAN_PARITY
    run.begin()
    with nogil:
        status = ng_taxman_estimate_bound(n, method, &run.settings, &run.estimate, &run.error)
    run.finish(status)


def taxman_check(Run run not None, const char *path, take):
    cdef ng_status status
    cdef Visit visit = Visit(run, take)
    run.begin()
    with nogil:
        status = ng_taxman_check_path(path, &run.settings, take_verdict, <void *>visit, &run.error)
    run.finish(status)


def taxman_play(Run run not None, int strategy, uint32_t n, uint64_t seed, removed, take):
    cdef ng_status status
    cdef ng_taxman_setup setup = setup_of(n, removed)
    cdef uint32_t count = 0
    # The library refuses a larger board before it writes.
    picks = numpy.empty(min(n, <uint32_t>NG_TAXMAN_STRATEGY_LIMIT) + 1, "uint32")
    cdef uint32_t *items = <uint32_t *>address(picks)
    run.begin()
    with nogil:
        status = ng_taxman_play(<ng_taxman_strategy>strategy, setup, seed, &run.settings, items,
                                &count, &run.error)
    try:
        run.finish(status)
    finally:
        if status == NG_OK or count:
            take(picks[:count])


def taxman_bound(Run run not None, uint32_t n, bint by_matching, removed):
    cdef ng_status status
    cdef ng_taxman_setup setup = setup_of(n, removed)
    cdef ng_taxman_method method = NG_TAXMAN_MATCHING if by_matching else NG_TAXMAN_PARITY
    cdef uint64_t bound = 0
    run.begin()
    with nogil:
        status = ng_taxman_bound(setup, method, &run.settings, &bound, &run.error)
    run.finish(status)
    return bound


def taxman_replay(uint32_t n, picks, removed):
    cdef ng_status status
    cdef ng_error error
    cdef ng_taxman_setup setup = setup_of(n, removed)
    cdef ng_taxman_moves moves = moves_of(picks)
    cdef uint64_t score = 0
    taken_by = numpy.zeros(min(n, <uint32_t>NG_TAXMAN_REPLAY_LIMIT) + 1, "uint32")
    cdef uint32_t *items = <uint32_t *>address(taken_by)
    with nogil:
        status = ng_taxman_replay(setup, moves, items, &score, &error)
    raise_for(status, &error)
    return score, taken_by
