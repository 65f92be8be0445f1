/* Marks what earlier cold positions make hot in a strip: some tiles of one plane. */
#ifndef NG_SUB_COLD_MARK_HOT_H
#define NG_SUB_COLD_MARK_HOT_H

#include "core/subtraction/cold/moves.h"

enum { NG_SUB_WIDEST_STRIP = 32 /* tiles */ };

typedef struct {
    uint64_t plane, first_row, rows;
    uint64_t *hot; /* its first tile, among whole rows */
} ng_sub_strip;

/* Which cold positions to start from. Some before the row may be used as well. */
typedef struct {
    uint64_t first_row;
    bool skips_open_page;
} ng_sub_sources;

void ng_sub_mark_hot(const ng_sub_planes *planes, const ng_sub_moves_by_class *moves,
                     ng_sub_sources sources, ng_sub_strip strip);

#endif
