# numgames/heap.h

cdef extern from "Python.h":
    long long PyLong_AsLongLongAndOverflow(object, int *) except? -1


def heap_rules():
    found = []
    cdef const ng_heap_rule *rule = ng_heap_built_in(0)
    while rule != NULL:
        found.append((rule.name.decode(), not rule.has_choices, rule.description.decode()))
        rule = ng_heap_built_in(len(found))
    return found


# The heap that a rule was last asked about. Its factors become objects only if the rule wants them.
cdef ng_heap last_asked
cdef object last_factors = None, last_divisors = None


cdef dict factors_by_trial(uint64_t n):
    """For a heap that a rule has kept, or made itself."""
    found = {}
    cdef uint64_t divisor = 2
    while n > 1:
        if n % divisor:
            divisor = divisor + 1 if divisor < n // divisor else n
        else:
            found[divisor] = found.get(divisor, 0) + 1
            n //= divisor
    return found


cdef dict new_factors(uint64_t n):
    if n != last_asked.n:
        return factors_by_trial(n)
    return {last_asked.primes[i]: last_asked.exponents[i] for i in range(last_asked.prime_count)}


def factors_of(uint64_t n):
    global last_factors
    if n != last_asked.n:
        return new_factors(n)
    if last_factors is None:
        last_factors = new_factors(n)
    return last_factors


def divisors_of(uint64_t n):
    global last_divisors
    if n == last_asked.n and last_divisors is not None:
        return last_divisors
    cdef list found = [1]
    cdef Py_ssize_t i
    for prime, exponent in new_factors(n).items():
        for i in range(len(found) * exponent):
            found.append(found[i] * prime)
    found.sort()
    if n == last_asked.n:
        last_divisors = found
    return found


@cython.no_gc_clear
cdef class HeapGame(Game):
    """It serves one run at a time."""

    first_heap = 1
    counts_winners = False

    cdef ng_heap_game game
    cdef ng_heap_rule own_rule
    cdef Run run
    cdef object start, text, function, heap_type, read_move

    def __init__(self, rule, bint misere, start):
        self.start = start
        self.game.misere = misere
        self.game.start = <const c_bool *>address(start)
        self.game.start_count = len(start)
        self.game.rule = &self.own_rule
        if isinstance(rule, bytes):
            self.text = rule
            self.own_rule.formula = self.text
            return
        self.text, self.function, self.own_rule.has_choices, self.heap_type, self.read_move = rule
        self.own_rule.name = self.text
        self.own_rule.offer_moves = offer_moves
        self.own_rule.context = <void *>self

    cdef void engage(self, bint nim_values, Run run) noexcept:
        self.run = run
        self.game.nim_values = nim_values
        if self.function is not None:
            run.settings.threads = 1  # more would only queue for the GIL

    cdef ng_status predict(self, uint64_t limit, bint nim_values, Run run) noexcept:
        self.engage(nim_values, run)
        with nogil:
            return ng_heap_estimate(&self.game, limit, &run.settings, &run.estimate, &run.error)

    cdef ng_status open(self, ng_table **table, uint64_t limit, bint nim_values, Run run) noexcept:
        self.engage(nim_values, run)
        with nogil:
            return ng_heap_open(table, &self.game, limit, &run.settings, &run.error)

    cdef int offer(self, const ng_heap *heap, ng_heap_moves *moves) except -1:
        global last_asked, last_factors, last_divisors
        cdef int overflows = 0
        cdef long long left
        last_asked = heap[0]
        last_factors = last_divisors = None
        given = self.function(self.heap_type(heap.n))
        if type(given) is not list and type(given) is not tuple and not hasattr(given, "__iter__"):
            raise TypeError(f"a rule must give the heaps that its moves leave, not {given!r}")
        for move in given:
            left = PyLong_AsLongLongAndOverflow(move, &overflows) if type(move) is int else -1
            if left >= 0:
                wants_more = ng_heap_offer(moves, left)
            else:
                heaps = self.read_move(move, heap.n)
                if isinstance(heaps, int):
                    wants_more = ng_heap_offer(moves, heaps)
                else:
                    wants_more = ng_heap_offer_choice(moves, <const uint64_t *>address(heaps), len(heaps))
            if not wants_more:
                break

    cdef void recover(self, failure, const ng_heap *heap, ng_heap_moves *moves) noexcept:
        """A rule that fails loses the work since the last save. So after one Ctrl-C it is asked
        again, and the run stops in good order."""
        may_ask_again = (isinstance(failure, KeyboardInterrupt) and self.run.checkpoint is not None
                         and self.run.failure is None)
        self.run.fail(failure)
        try:
            if may_ask_again:
                self.offer(heap, moves)
                return
        except BaseException:
            pass  # the first failure is the one that is raised
        self.run.rule_has_failed = True


cdef void offer_moves(void *context, const ng_heap *heap, ng_heap_moves *moves) noexcept with gil:
    cdef HeapGame game = <HeapGame>context
    try:
        if not game.run.rule_has_failed:
            game.offer(heap, moves)
    except BaseException as failure:
        game.recover(failure, heap, moves)
    if game.run.rule_has_failed:
        ng_heap_fail(moves, "it raised an exception")
