/* The instructions that are simple enough for vectors. */
#ifndef NG_HEAP_COLUMNS_H
#define NG_HEAP_COLUMNS_H

#include "core/heap/formula/program.h"

typedef struct {
    _Alignas(64) int64_t rows[NG_HEAP_ROWS];
    char stagger[192]; /* or the same row of each column would compete for one place in the cache */
} ng_heap_numbers;

/* Fills the column of instruction `at`. Returns false if that is another instruction, if a row has
 * a fault, or if a division has operands that are negative or large. */
bool ng_heap_fill_column(const ng_heap_program *program, ng_heap_numbers *columns, size_t at,
                         size_t rows);

#endif
