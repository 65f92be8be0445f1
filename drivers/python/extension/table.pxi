# numgames/table.h. The library lets a table take one call at a time, so other threads wait, and a
# table's own callback is refused.

cdef class Game:
    """What a table is opened for. This class itself is Factor Subtractor."""

    first_heap = 0
    counts_winners = True

    def require_reach(self, uint64_t limit):
        pass

    def estimate(self, Run run not None, uint64_t limit, bint nim_values):
        self.require_reach(limit)
        run.begin()
        run.finish(self.predict(limit, nim_values, run))

    cdef ng_status predict(self, uint64_t limit, bint nim_values, Run run) noexcept:
        with nogil:
            return ng_fs_estimate(limit, &run.settings, &run.estimate, &run.error)

    cdef ng_status open(self, ng_table **table, uint64_t limit, bint nim_values, Run run) noexcept:
        with nogil:
            return ng_fs_open(table, limit, &run.settings, &run.error)


cdef c_bool take_factors(void *context, uint64_t n, const uint32_t *factors,
                         uint32_t count) noexcept with gil:
    cdef Visit visit = <Visit>context
    try:
        visit.take(n, list_of_32(factors, count))
        return True
    except BaseException as failure:
        return visit.fail(failure)


cdef class RowVisit(Visit):
    cdef size_t bytes_by_residue


cdef c_bool take_row(void *context, const ng_row *row) noexcept with gil:
    cdef RowVisit visit = <RowVisit>context
    try:
        visit.take((row.n, row.count, row.interval_count, row.density, row.interval_density,
                    row.exponent), digest_or_none(row.digest),
                   (<const char *>row.counts)[:visit.bytes_by_residue],
                   (<const char *>row.densities)[:visit.bytes_by_residue])
        return True
    except BaseException as failure:
        return visit.fail(failure)


cdef object digest_or_none(uint64_t digest):
    return None if digest == NG_NO_DIGEST else digest


cdef object amounts_of(const ng_move *move, uint64_t size):
    if move.left_count == 1:
        return size - move.left[0]
    return tuple([size - left for left in reversed(list_of_64(move.left, move.left_count))])


@cython.no_gc_clear
cdef class Table:
    cdef ng_table *handle
    cdef Game game
    cdef uint64_t limit
    cdef readonly bint has_nim_values
    cdef Run run
    cdef object lock
    cdef int process
    cdef bint is_busy

    def __cinit__(self, Run run not None, Game game not None, uint64_t limit, bint nim_values):
        self.run, self.game, self.limit, self.has_nim_values = run, game, limit, nim_values
        self.lock = threading.RLock()
        self.process = getpid()
        game.require_reach(limit)
        run.begin()
        run.finish(game.open(&self.handle, limit, nim_values, run))

    def __dealloc__(self):
        if self.handle != NULL and not self.is_borrowed():
            ng_table_close(self.handle, NULL)

    cdef bint is_borrowed(self):
        """Whether a fork has copied it with a checkpoint, or in the middle of a call."""
        return self.process != getpid() and (self.is_busy or self.run.checkpoint is not None)

    cdef int adopt(self) except -1:
        """After a fork, the thread that held the lock may be gone."""
        if self.process != getpid():
            self.lock = threading.RLock()
            self.process = getpid()

    cdef int begin(self) except -1:
        if self.is_borrowed():
            raise errors.BadInput("a forked process cannot use a table that has a checkpoint, or "
                                  "that another thread was using")
        self.adopt()
        self.lock.acquire()
        try:
            if self.handle == NULL:
                raise errors.BadInput("the table is closed")
            if self.is_busy:
                raise errors.BadInput("a table cannot be used by its own callback")
            self.run.begin()
        except BaseException:
            self.lock.release()
            raise
        self.is_busy = True

    cdef int finish(self, ng_status status) except -1:
        try:
            self.run.finish(status)
        except KeyboardInterrupt as stop:
            vars(stop).setdefault("partial", None)
            raise
        finally:
            self.is_busy = False
            self.lock.release()

    def close(self):
        cdef ng_status status
        if self.is_borrowed():
            return
        self.adopt()
        with self.lock:
            if self.handle == NULL:
                return
            self.begin()
            with nogil:
                status = ng_table_close(self.handle, &self.run.error)
            self.handle = NULL
            self.finish(status)

    def add_nim_values(self):
        """Begins again with them, and says whether it had to leave a checkpoint behind."""
        cdef ng_status status = NG_OK
        cdef bint is_unsaved = False
        self.begin()
        cdef const char *folder = self.run.settings.checkpoint
        if not self.has_nim_values:
            # This first try leaves the table as it is if they do not fit, and frees the folder.
            status = self.reopen_with_nim_values(NULL)
            if status == NG_OK and folder != NULL:
                is_unsaved = self.reopen_with_nim_values(folder) != NG_OK
            self.run.settings.checkpoint = folder
        self.finish(status)
        return is_unsaved

    cdef ng_status reopen_with_nim_values(self, const char *folder) noexcept:
        cdef ng_table *with_values = NULL
        self.run.settings.checkpoint = folder
        cdef ng_status status = self.game.open(&with_values, self.limit, True, self.run)
        if status == NG_OK:
            status = ng_table_close(self.handle, &self.run.error)
            self.handle, self.has_nim_values = with_values, True
        return status

    def count(self, uint64_t first, uint64_t last):
        cdef ng_status status
        cdef uint64_t count = 0
        self.begin()
        with nogil:
            status = ng_table_count(self.handle, first, last, 1, &count, &self.run.error)
        self.finish(status)
        return count

    def count_residues(self, uint64_t first, uint64_t last, counts):
        cdef ng_status status
        cdef uint64_t *items = <uint64_t *>address(counts)
        cdef uint32_t modulus = len(counts)
        self.begin()
        with nogil:
            status = ng_table_count(self.handle, first, last, modulus, items, &self.run.error)
        self.finish(status)

    def value(self, uint64_t n):
        cdef ng_status status
        cdef uint16_t value = 0
        self.begin()
        with nogil:
            status = ng_table_values(self.handle, n, n, &value, &self.run.error)
        self.finish(status)
        return value

    def fill(self, uint64_t first, array):
        """Puts outcomes in an array of bool, or values in one of uint16."""
        cdef ng_status status
        cdef void *items = address(array)
        cdef uint64_t last = first + len(array) - 1
        cdef bint wants_outcomes = array.itemsize == 1
        self.begin()
        with nogil:
            if wants_outcomes:
                status = ng_table_outcomes(self.handle, first, last, <c_bool *>items,
                                           &self.run.error)
            else:
                status = ng_table_values(self.handle, first, last, <uint16_t *>items,
                                         &self.run.error)
        self.finish(status)

    def digest(self, uint64_t last, bint of_nim_values):
        cdef ng_status status
        cdef uint64_t digest = 0
        self.begin()
        with nogil:
            if of_nim_values:
                status = ng_table_nim_digest(self.handle, last, &digest, &self.run.error)
            else:
                status = ng_table_digest(self.handle, last, &digest, &self.run.error)
        self.finish(status)
        return digest_or_none(digest)

    def rows(self, uint64_t last, uint64_t step, uint32_t per_decade, uint32_t modulus, take):
        cdef ng_status status
        cdef ng_rows rows = ng_rows(last, step, per_decade, modulus)
        cdef RowVisit visit = RowVisit(self.run, take)
        visit.bytes_by_residue = modulus * sizeof(uint64_t)
        self.begin()
        with nogil:
            status = ng_table_rows(self.handle, &rows, take_row, <void *>visit, &self.run.error)
        self.finish(status)

    def list(self, Terms found not None, int sequence, uint64_t first, uint64_t last,
             uint64_t terms, uint32_t residue, uint32_t modulus, bint squares):
        cdef ng_status status
        cdef ng_listing listing = ng_listing(<ng_sequence>sequence, first, last, terms, residue,
                                             modulus, squares)
        self.begin()
        with nogil:
            status = ng_table_list(self.handle, &listing, keep_terms, <void *>found,
                                   &self.run.error)
        try:
            self.finish(status)
        finally:
            found.hand_over_rest()

    def moves(self, heaps, bint why):
        """Whether they win; and each move's heap, what it takes, and any reply."""
        cdef ng_status status = NG_OK
        cdef ng_position position
        cdef const ng_move *move
        cdef const uint64_t *sizes = <const uint64_t *>address(heaps)
        cdef size_t count = len(heaps)
        found = []
        self.begin()
        try:
            with nogil:
                if why:
                    status = ng_table_reasons(self.handle, sizes, count, &position, &self.run.error)
                else:
                    status = ng_table_moves(self.handle, sizes, count, &position, &self.run.error)
            for i in range(position.move_count if status == NG_OK else 0):
                move = &position.moves[i]
                reply = (move.reply_heap, move.reply_from, move.reply_left) if move.has_reply else None
                found.append((move.heap, amounts_of(move, sizes[move.heap]), reply))
        finally:
            self.finish(status)
        return position.wins, found

    def factorizations(self, uint64_t first, uint64_t last, take):
        cdef ng_status status
        cdef Visit visit = Visit(self.run, take)
        self.begin()
        with nogil:
            status = ng_fs_moves(self.handle, first, last, take_factors, <void *>visit,
                                 &self.run.error)
        self.finish(status)
