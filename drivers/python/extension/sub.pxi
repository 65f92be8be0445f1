# numgames/subtraction.h

def sub_sets():
    found = []
    cdef const ng_sub_set_info *info = ng_sub_built_in(0)
    while info != NULL:
        found.append((info.name.decode(), info.oeis.decode(), info.description.decode()))
        info = ng_sub_built_in(len(found))
    return found


cdef c_bool take_member(void *context, uint64_t before, const char *digits) noexcept with gil:
    cdef Visit visit = <Visit>context
    try:
        return visit.take(digits)
    except BaseException as failure:
        return visit.fail(failure)


cdef c_bool take_periods(void *context, const uint64_t *members, size_t count,
                         ng_sub_period outcomes, ng_sub_period nim) noexcept with gil:
    cdef Visit visit = <Visit>context
    try:
        visit.take(list_of_64(members, count), (outcomes.preperiod, outcomes.period),
                   (nim.preperiod, nim.period))
        return not visit.run.is_cancelled
    except BaseException as failure:
        return visit.fail(failure)


cdef class SubGame(Game):
    counts_winners = False

    cdef ng_sub_set *set
    cdef bint misere
    cdef public object last_known  # member of a set that goes on; or None

    def __cinit__(self, source, bint is_formula, bint misere):
        cdef ng_error error
        cdef ng_status status
        cdef const uint64_t *members
        cdef size_t count = len(source)
        self.misere = misere
        if is_formula:
            status = ng_sub_set_formula(&self.set, source, &error)
        elif isinstance(source, bytes):
            status = ng_sub_set_named(&self.set, source, &error)
        else:
            members = <const uint64_t *>address(source)
            with nogil:
                status = ng_sub_set_of(&self.set, members, count, &error)
        raise_for(status, &error)

    def __dealloc__(self):
        ng_sub_set_free(self.set)

    cdef ng_status open(self, ng_table **table, uint64_t limit, bint nim_values, Run run) noexcept:
        cdef ng_sub_game game = ng_sub_game(self.set, self.misere, False, nim_values)
        with nogil:
            return ng_sub_open(table, &game, limit, &run.settings, &run.error)

    cdef ng_status predict(self, uint64_t limit, bint nim_values, Run run) noexcept:
        cdef ng_sub_game game = ng_sub_game(self.set, self.misere, False, nim_values)
        with nogil:
            return ng_sub_estimate(&game, limit, &run.settings, &run.estimate, &run.error)

    def require_reach(self, uint64_t limit):
        if self.last_known is not None and limit > self.last_known:
            raise errors.BadInput(
                f"the set is only the start of a sequence, and ends at {self.last_known}.\n"
                "Give a limit that is no larger, or read it with finite=True if it is the whole set")

    def members(self, Run run not None, uint64_t first, uint64_t last, take):
        cdef ng_status status
        cdef Visit visit = Visit(run, take)
        run.begin()
        with nogil:
            status = ng_sub_members(self.set, first, last, &run.settings, take_member,
                                    <void *>visit, &run.error)
        run.finish(status)

    def periods(self, Run run not None, uint64_t limit):
        cdef ng_status status
        cdef ng_sub_period outcomes, nim
        self.require_reach(<uint64_t>-1)
        run.begin()
        with nogil:
            status = ng_sub_periods(self.set, limit, &run.settings, &outcomes, &nim, &run.error)
        run.finish(status)
        return (outcomes.preperiod, outcomes.period), (nim.preperiod, nim.period)

    def first_unpaired(self, Run run not None, uint64_t limit):
        cdef ng_status status
        cdef c_bool paired = False
        cdef uint64_t first = 0
        self.require_reach(limit)
        run.begin()
        with nogil:
            status = ng_sub_pairing(self.set, limit, &run.settings, &paired, &first, &run.error)
        run.finish(status)
        return None if paired else first


def sub_sweep(Run run not None, uint64_t moves, uint64_t largest, members, member_counts,
              uint64_t limit, bint records, take):
    cdef ng_status status
    cdef Visit visit = Visit(run, take)
    cdef ng_sub_sweep_task task
    memset(&task, 0, sizeof(task))
    task.moves, task.largest, task.limit, task.records = moves, largest, limit, records
    if len(member_counts):
        task.members = <const uint64_t *>address(members)
        task.member_counts = <const size_t *>address(member_counts)
        task.set_count = len(member_counts)
    run.begin()
    with nogil:
        status = ng_sub_sweep(&task, &run.settings, take_periods, <void *>visit, &run.error)
    run.finish(status)


cdef c_bool take_longest(void *context, const uint64_t *members, size_t count,
                         uint64_t period) noexcept with gil:
    cdef Visit visit = <Visit>context
    try:
        visit.take(members[count - 1], period, list_of_64(members, count))
        return True
    except BaseException as failure:
        return visit.fail(failure)


cdef class LongestPeriods:
    cdef ng_sub_longest_task task

    def __cinit__(self, uint64_t first, uint64_t last, uint64_t size, bint nim_values):
        self.task = ng_sub_longest_task(first, last, size, nim_values)

    def search(self, Run run not None, take):
        cdef ng_status status
        cdef Visit visit = Visit(run, take)
        run.begin()
        with nogil:
            status = ng_sub_longest(&self.task, &run.settings, take_longest, <void *>visit,
                                    &run.error)
        run.finish(status)

    def estimate(self, Run run not None):
        cdef ng_status status
        run.begin()
        with nogil:
            status = ng_sub_longest_estimate(&self.task, &run.settings, &run.estimate, &run.error)
        run.finish(status)
