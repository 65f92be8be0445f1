# A sequence's terms are copied into arrays in C. The GIL is taken only to hand over a full one.

cdef class Terms(Visit):
    cdef object chunk
    cdef void *items
    cdef size_t count, chunk_size
    cdef bint are_nim_values

    def __init__(self, Run run not None, take, size_t chunk_size, bint are_nim_values):
        Visit.__init__(self, run, take)
        self.chunk_size = chunk_size
        self.are_nim_values = are_nim_values
        self.begin_chunk()

    cdef int begin_chunk(self) except -1:
        self.chunk = numpy.empty(self.chunk_size, "int32" if self.are_nim_values else "int64")
        self.items = address(self.chunk)
        self.count = 0

    cdef int hand_over_rest(self) except -1:
        if self.count:
            self.take(self.chunk[:self.count].copy())


cdef bint hand_over(void *context) noexcept with gil:
    cdef Terms terms = <Terms>context
    try:
        full = terms.chunk
        terms.begin_chunk()
        terms.take(full)
        return not terms.run.is_cancelled
    except BaseException as failure:
        terms.count = 0
        return terms.fail(failure)


cdef c_bool keep_terms(void *terms, uint64_t before, const uint64_t *values,
                       size_t count) noexcept nogil:
    cdef size_t room, at, i
    cdef void *items
    cdef bint goes_on = True
    while count and goes_on:
        at = (<Terms>terms).count
        items = (<Terms>terms).items
        room = min(count, (<Terms>terms).chunk_size - at)
        if (<Terms>terms).are_nim_values:
            for i in range(room):
                (<int32_t *>items)[at + i] = <int32_t>values[i]
        else:
            memcpy(<uint64_t *>items + at, values, room * sizeof(uint64_t))
        (<Terms>terms).count = at + room
        values += room
        count -= room
        if at + room == (<Terms>terms).chunk_size:
            goes_on = hand_over(terms)
    return goes_on
