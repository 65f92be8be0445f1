/* The sparse engine's cold positions, in a plane for each residue. Heap n is place n / count of
 * plane n % count. A row is one tile of every plane, and so a run of heaps. Rows are kept in pages,
 * and a page has a part for each plane: a bitmap if that is crowded, and otherwise a list. */
#ifndef NG_SUB_PLANES_H
#define NG_SUB_PLANES_H

#include "base/bytes.h"
#include "core/subtraction/cold/kernel/tile.h"

#include <assert.h>

enum {
    NG_SUB_MOST_PLANES = 65,
    NG_SUB_BUCKET = 512, /* places */
    NG_SUB_TILE_BUCKETS = NG_SUB_TILE / NG_SUB_BUCKET,
};

/* Places count from the start of the page. */
typedef struct {
    uint64_t count;
    uint64_t *bits;  /* NULL for a list; else it has a tile of zeros before and after */
    ng_bytes places; /* of 32 bits each */
    uint32_t *below; /* for each bucket, how many places come before it */
} ng_sub_part;

typedef struct {
    uint64_t first, end, room; /* rows */
    ng_sub_part parts[];
} ng_sub_page;

typedef struct {
    uint64_t count;
    uint64_t last_row;      /* that will be added */
    uint64_t reach;         /* rows that the largest move can span; older pages are dropped */
    uint32_t share, shares; /* of a full page's parts, only this share is kept */

    uint64_t rows;
    ng_sub_page **pages; /* from the oldest to the open one */
    size_t page_count, pages_made;
    bool out_of_memory;
} ng_sub_planes;

void ng_sub_planes_free(ng_sub_planes *planes);

/* Opens a page if need be, and returns how many of the wanted rows it has room for. */
uint64_t ng_sub_planes_make_room(ng_sub_planes *planes, uint64_t rows);

/* Adds the next rows, and gives each part the form that has suited it so far. Unless `counts` is
 * NULL, it gets how many heaps of each tile are not hot, plane by plane. */
void ng_sub_planes_add(ng_sub_planes *planes, const uint64_t *hot, uint64_t rows, uint16_t *counts,
                       uint32_t threads);

#endif
