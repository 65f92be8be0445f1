# numgames/heap.h

def heap_rules():
    found = []
    cdef const ng_heap_rule *rule = ng_heap_built_in(0)
    while rule != NULL:
        found.append((rule.name.decode(), not rule.has_choices, rule.description.decode()))
        rule = ng_heap_built_in(len(found))
    return found


@cython.no_gc_clear
cdef class HeapGame(Game):
    """It serves one run at a time."""

    first_heap = 1
    counts_winners = False

    cdef ng_heap_game game
    cdef ng_heap_rule own_rule
    cdef Run run
    cdef object start, name, list_moves

    def __init__(self, rule, bint misere, start):
        self.start = start
        self.game.misere = misere
        self.game.start = <const c_bool *>address(start)
        self.game.start_count = len(start)
        if isinstance(rule, int):
            self.game.rule = ng_heap_built_in(rule)
            return
        self.name, self.list_moves, self.own_rule.has_choices = rule
        self.own_rule.name = self.name
        self.own_rule.offer_moves = offer_moves
        self.own_rule.context = <void *>self
        self.game.rule = &self.own_rule

    cdef ng_status open(self, ng_table **table, uint64_t limit, bint nim_values, Run run) noexcept:
        self.run = run
        self.game.nim_values = nim_values
        if self.list_moves is not None:
            run.settings.threads = 1  # more would only queue for the GIL
        with nogil:
            return ng_heap_open(table, &self.game, limit, &run.settings, &run.error)

    cdef int offer(self, const ng_heap *heap, ng_heap_moves *moves) except -1:
        cdef size_t count = 0
        cdef const uint64_t *divisors = ng_heap_divisors(moves, &count)
        factors = {heap.primes[i]: heap.exponents[i] for i in range(heap.prime_count)}
        for move in self.list_moves(heap.n, factors, list_of_64(divisors, count)):
            if isinstance(move, int):
                wants_more = ng_heap_offer(moves, move)
            else:
                wants_more = ng_heap_offer_choice(moves, <const uint64_t *>address(move), len(move))
            if not wants_more:
                break

    cdef int offer_through_interrupt(self, const ng_heap *heap, ng_heap_moves *moves) except -1:
        """A rule that fails loses the work since the last save. So after one Ctrl-C it is asked
        again, and the run stops in good order."""
        try:
            self.offer(heap, moves)
        except KeyboardInterrupt as failure:
            if self.run.checkpoint is None or self.run.failure is not None:
                raise
            self.run.fail(failure)
            self.offer(heap, moves)


cdef void offer_moves(void *context, const ng_heap *heap, ng_heap_moves *moves) noexcept with gil:
    cdef HeapGame game = <HeapGame>context
    if game.run.rule_has_failed:
        ng_heap_fail(moves, "it raised an exception")
        return
    try:
        game.offer_through_interrupt(heap, moves)
    except BaseException as failure:
        game.run.fail(failure)
        game.run.rule_has_failed = True
        ng_heap_fail(moves, "it raised an exception")
