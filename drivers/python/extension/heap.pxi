# numgames/heap.h

def heap_rules():
    found = []
    cdef const ng_heap_rule *rule = ng_heap_built_in(0)
    while rule != NULL:
        found.append((rule.name.decode(), not rule.has_choices, rule.description.decode()))
        rule = ng_heap_built_in(len(found))
    return found


@cython.no_gc_clear
cdef class HeapGame:
    cdef ng_heap_game game
    cdef ng_heap_rule own_rule
    cdef Run run
    cdef object start, name, list_moves

    def __init__(self, Run run not None, rule, bint misere, bint nim_values, start):
        self.run = run
        self.start = start
        self.game.size = sizeof(ng_heap_game)
        self.game.misere, self.game.nim_values = misere, nim_values
        self.game.start = <const c_bool *>address(start)
        self.game.start_count = len(start)
        if isinstance(rule, int):
            self.game.rule = ng_heap_built_in(rule)
            return
        self.name, self.list_moves, self.own_rule.has_choices = rule
        self.own_rule.size = sizeof(ng_heap_rule)
        self.own_rule.name = self.name
        self.own_rule.offer_moves = offer_moves
        self.own_rule.context = <void *>self
        self.game.rule = &self.own_rule
        # More threads would only queue for the GIL.
        run.settings.threads = 1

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

    def list(self, Terms found not None, uint64_t first, uint64_t last, uint64_t terms,
             bint records):
        cdef ng_status status
        cdef Run run = self.run
        cdef ng_heap_listing listing
        memset(&listing, 0, sizeof(listing))
        listing.size = sizeof(listing)
        listing.game, listing.records = &self.game, records
        listing.first, listing.last, listing.terms = first, last, terms
        listing.counts_heap_0 = first == 0
        run.begin()
        with nogil:
            status = ng_heap_list(&listing, &run.settings, keep_terms, <void *>found, &run.error)
        found.finish(status)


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


cdef c_bool take_heaps_left(void *context, size_t heap, const uint64_t *left, size_t count,
                            c_bool wins) noexcept with gil:
    cdef Visit visit = <Visit>context
    try:
        if wins:
            visit.take((heap, list_of_64(left, count)))
        return True
    except BaseException as failure:
        return visit.fail(failure)


@cython.no_gc_clear
cdef class HeapTable(CountingTable):
    cdef HeapGame game

    def __cinit__(self, Run run not None, HeapGame game not None, uint64_t limit):
        cdef ng_status status
        self.game = game
        run.begin()
        with nogil:
            status = ng_heap_open(<ng_heap_table **>&self.handle, &game.game, limit, &run.settings,
                                  &run.error)
        run.finish(status)

    def __dealloc__(self):
        if self.handle != NULL and not self.is_borrowed():
            ng_heap_close(<ng_heap_table *>self.handle, NULL)

    cdef ng_status close_handle(self) noexcept nogil:
        return ng_heap_close(<ng_heap_table *>self.handle, &self.run.error)

    cdef ng_status add_counts(self, uint64_t first, uint64_t last, uint32_t modulus,
                              uint64_t *counts) noexcept nogil:
        return ng_heap_count(<ng_heap_table *>self.handle, first, last, modulus, counts,
                             &self.run.error)

    cdef ng_status find_digest(self, uint64_t last, uint64_t *digest) noexcept nogil:
        return ng_heap_digest(<ng_heap_table *>self.handle, last, digest, &self.run.error)

    def fill(self, uint64_t first, values):
        cdef ng_status status
        cdef uint16_t *items = <uint16_t *>address(values)
        cdef size_t count = len(values)
        self.begin()
        with nogil:
            status = ng_heap_values(<ng_heap_table *>self.handle, first, count, items,
                                    &self.run.error)
        self.finish(status)

    def heaps_left(self, heaps):
        cdef ng_status status
        cdef c_bool wins = False
        left = []
        cdef Visit visit = Visit(self.run, left.append)
        cdef const uint64_t *items = <const uint64_t *>address(heaps)
        cdef size_t count = len(heaps)
        self.begin()
        with nogil:
            status = ng_heap_visit_moves(<ng_heap_table *>self.handle, items, count,
                                         take_heaps_left, <void *>visit, &wins, &self.run.error)
        self.finish(status)
        return wins, left
