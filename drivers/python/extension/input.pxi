# The program's reader. It keeps the GIL, since it has tables that threads would share.

cdef class Sheet:
    """A file as rows of cells. Taking its terms uses it up."""

    cdef sequence terms
    cdef Run run
    cdef bytes path  # which the sheet points to

    def __cinit__(self, Run run not None, bytes path not None):
        self.run, self.path = run, path
        run.begin()
        run.finish(sheet_read(&self.terms.sheet, path, &run.settings, &run.error))

    def __dealloc__(self):
        sequence_free(&self.terms)

    def has_decimal_commas(self):
        return self.terms.sheet.separator == b";"

    def names(self):
        cdef const sheet *cells = &self.terms.sheet
        return [column_name(cells, i).decode(errors="replace")
                for i in range(cells.header.width + cells.nameless)]

    def column(self, size_t column):
        cdef const sheet *cells = &self.terms.sheet
        raise_for(require_even_rows(cells, &self.run.error), &self.run.error)
        found = []
        cdef sheet_row row = row_at(cells, cells.body)
        while row.width:
            found.append(text_at(cells, row, column).decode(errors="replace"))
            row = row_at(cells, row.first + row.width)
        return found

    def whole_numbers(self, size_t column, list are_missing):
        """The size of each number in a column, or None."""
        cdef const sheet *cells = &self.terms.sheet
        cdef uint64_t size = 0
        found = []
        cdef sheet_row row = row_at(cells, cells.body)
        for is_missing in are_missing:
            if not is_missing and row.width > column:
                raise_for(cell_number(cells, row.first + column, &size, &self.run.error),
                          &self.run.error)
            found.append(None if is_missing else size)
            row = row_at(cells, row.first + row.width)
        return found

    def take_terms(self, bytes column):
        """Gives their sizes, the text of those that a size cannot stand for, the first index, and
        whether they are only the start of a sequence."""
        cdef sequence *terms = &self.terms
        cdef sequence_wanted wanted
        memset(&wanted, 0, sizeof(wanted))
        wanted.takes_negative = wanted.takes_truth = True
        if column is not None:
            wanted.column = column
        self.run.begin()
        self.run.finish(sequence_from_sheet(terms, &wanted, &self.run.error))
        sizes = numpy.empty(terms.values.count, "uint64")
        memcpy(address(sizes), terms.values.items, sizes.nbytes)
        texts = {}
        cdef size_t i
        for i in range(terms.values.count):
            if terms.values.items[i] >> 63 or cell_text(&terms.sheet, i)[0] == b"-":
                texts[i] = cell_text(&terms.sheet, i).decode()
        return (sizes, texts, terms.first_index if terms.has_indices else None,
                terms.ending == SEQUENCE_GOES_ON)
