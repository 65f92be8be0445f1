/* Counts and digests, as parts of a question that has begun. */
#ifndef NG_TABLE_COUNT_H
#define NG_TABLE_COUNT_H

#include "core/table/table.h"

/* As ng_table_count, but it adds to the counts. */
ng_status ng_table_add_counts(ng_table *table, uint64_t first, uint64_t last, uint32_t modulus,
                              uint64_t *counts, ng_error *error);

/* Brings one of the table's digests to heap `last`, and reads it. */
ng_status ng_table_digest_to(ng_table *table, ng_running_digest *running, uint64_t last,
                             uint64_t *digest, ng_error *error);

ng_status ng_check_modulus(uint32_t modulus, ng_error *error);

/* How many numbers from `first` up to `end` are in a residue class. */
static inline uint64_t ng_class_size(uint64_t first, uint64_t end, uint32_t residue,
                                     uint32_t modulus) {
    const uint64_t to_next = modulus - 1 - residue;
    return (end + to_next) / modulus - (first + to_next) / modulus;
}

#endif
