# numgames/taxman.h

taxman_strategies = []
while ng_taxman_strategy_name(<ng_taxman_strategy><int>len(taxman_strategies)) != NULL:
    taxman_strategies.append(
        ng_taxman_strategy_name(<ng_taxman_strategy><int>len(taxman_strategies)).decode())


cdef int set_moves(ng_taxman_moves *moves, picks) except -1:
    moves.picks = <const uint32_t *>address(picks)
    moves.count = len(picks)


cdef int set_board(ng_taxman_setup *setup, uint32_t n, removed) except -1:
    setup.n = n
    setup.removed = <const uint32_t *>address(removed)
    setup.removed_count = len(removed)


cdef c_bool take_game(void *context, const ng_taxman_result *result) noexcept with gil:
    cdef Visit visit = <Visit>context
    try:
        visit.take(result.n, result.score, result.upper_bound, result.proven, result.nodes,
                   list_of_32(result.moves.picks, result.moves.count))
        return True
    except BaseException as failure:
        return visit.fail(failure)


cdef c_bool take_bytes(void *context, const void *data, size_t size) noexcept with gil:
    cdef Visit visit = <Visit>context
    try:
        visit.take((<const char *>data)[:size])
        return True
    except BaseException as failure:
        return visit.fail(failure)


def taxman_solve(Run run not None, uint32_t first, uint32_t last, removed, start, after, take):
    cdef ng_status status
    cdef ng_taxman_job job
    cdef Visit visit = Visit(run, take)
    job.first, job.last = first, last
    job.removed = <const uint32_t *>address(removed)
    job.removed_count = len(removed)
    set_moves(&job.start, start)
    set_moves(&job.after, after)
    run.begin()
    with nogil:
        status = ng_taxman_solve(&job, &run.settings, take_game, <void *>visit, &run.error)
    run.finish(status)


def taxman_certify(Run run not None, uint32_t n, picks, write):
    cdef ng_status status
    cdef ng_taxman_moves game
    cdef Visit visit = Visit(run, write)
    set_moves(&game, picks)
    run.begin()
    with nogil:
        status = ng_taxman_certify(n, game, &run.settings, take_bytes, <void *>visit, &run.error)
    run.finish(status)


def taxman_check(Run run not None, bytes path not None):
    cdef ng_status status
    cdef ng_taxman_verdict verdict
    cdef FILE *certificate = fopen(path, "rbe")
    if certificate == NULL:
        cause = errno
        raise errors.BadInput(f"cannot be read: {os.strerror(cause)}")
    try:
        run.begin()
        with nogil:
            status = ng_taxman_check(certificate, &run.settings, &verdict, &run.error)
        run.finish(status)
    finally:
        fclose(certificate)
    return verdict.n, verdict.score, verdict.splits, verdict.conflicts


def taxman_play(Run run not None, int strategy, uint32_t n, uint64_t seed, removed, take):
    cdef ng_status status
    cdef ng_taxman_setup setup
    cdef uint32_t count = 0
    # The library refuses a larger board before it writes.
    picks = numpy.empty(min(n, <uint32_t>NG_TAXMAN_STRATEGY_LIMIT) + 1, "uint32")
    cdef uint32_t *items = <uint32_t *>address(picks)
    set_board(&setup, n, removed)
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
    cdef ng_taxman_setup setup
    cdef ng_taxman_method method = NG_TAXMAN_MATCHING if by_matching else NG_TAXMAN_PARITY
    cdef uint64_t bound = 0
    set_board(&setup, n, removed)
    run.begin()
    with nogil:
        status = ng_taxman_bound_with(&setup, n, method, &run.settings, &bound, &run.error)
    run.finish(status)
    return bound


def taxman_replay(uint32_t n, picks, removed):
    cdef ng_status status
    cdef ng_error error
    cdef ng_taxman_setup setup
    cdef ng_taxman_moves moves
    cdef uint64_t score = 0
    taken_by = numpy.zeros(min(n, <uint32_t>NG_TAXMAN_REPLAY_LIMIT) + 1, "uint32")
    cdef uint32_t *items = <uint32_t *>address(taken_by)
    set_board(&setup, n, removed)
    set_moves(&moves, picks)
    with nogil:
        status = ng_taxman_replay(setup, moves, items, &score, &error)
    raise_for(status, &error)
    return score, taken_by
