# The program's reader. It keeps the GIL, since it has tables that threads would share.

cdef class Sheet:
    """A file as rows of cells. Taking its terms uses it up."""

    cdef sequence terms
    cdef Run run
    cdef bytes path  # which the sheet points to
    cdef list rows  # each one's first cell and width, once a column is asked for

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

    cdef list even_rows(self):
        cdef const sheet *cells = &self.terms.sheet
        cdef sheet_row row = row_at(cells, cells.body)
        if self.rows is None:
            raise_for(require_even_rows(cells, &self.run.error), &self.run.error)
            self.rows = []
            while row.width:
                self.rows.append((row.first, row.width))
                row = row_at(cells, row.first + row.width)
        return self.rows

    def column(self, size_t column):
        return [text_at(&self.terms.sheet, sheet_row(first, width), column).decode(errors="replace")
                for first, width in self.even_rows()]

    def whole_numbers(self, size_t column, list are_missing):
        """The size of each number in a column, or None."""
        cdef uint64_t size = 0
        found = []
        for (first, width), is_missing in zip(self.even_rows(), are_missing):
            if not is_missing and width > column:
                raise_for(cell_number(&self.terms.sheet, first + column, &size, &self.run.error),
                          &self.run.error)
            found.append(None if is_missing else size)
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
