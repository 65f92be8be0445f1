/* A table as one of the samples from which a dry run predicts. */
#ifndef NG_TABLE_SAMPLE_H
#define NG_TABLE_SAMPLE_H

#include "core/runtime/estimate.h"
#include "core/table/table.h"

/* Fills the table, and closes it. The sample's `largest` is the largest nim-value, or the length of
 * a list of cold heaps. Its disk is that of a journal. */
ng_status ng_table_take_sample(ng_table *table, ng_sample *sample, ng_error *error);

#endif
