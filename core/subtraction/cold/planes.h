/* The sparse engine's cold positions, in a plane for each residue. Heap n is place n / count of
 * plane n % count. How crowded a plane is decides the cheapest way to apply moves to it. */
#ifndef NG_SUB_PLANES_H
#define NG_SUB_PLANES_H

#include "base/list.h"
#include "core/subtraction/cold/kernel/tile.h"

enum { NG_SUB_MOST_PLANES = 65 };

typedef enum {
    NG_SUB_SHIFTED,  /* each move shifts its bits */
    NG_SUB_SWEPT,    /* each move runs along a list of its places */
    NG_SUB_SCATTERED /* each of its cold positions runs along the moves */
} ng_sub_plane_use;

typedef struct {
    ng_sub_plane_use use;
    uint64_t count;
    uint64_t *bits; /* if shifted: a strip of zeros, and then a bit for each place */
    ng_list places; /* if not */
    ng_list ranks;  /* if swept: how many places come before each bucket */
    ng_list shifts; /* the moves with this residue, divided by the count of planes */
} ng_sub_plane;

typedef struct {
    uint64_t count, strip_tiles; /* a strip is the stretch of a plane that is made hot at once */
    ng_sub_tile_kernel *kernel;
    const ng_list *moves;
    uint64_t *memory, next; /* no heap from `next` on has been added */
    ng_list scattered;      /* the cold heaps in all planes of that use */
    ng_sub_plane of[NG_SUB_MOST_PLANES];
} ng_sub_planes;

/* The first four fields are the caller's to set. Free it even if this fails. */
bool ng_sub_planes_init(ng_sub_planes *planes, uint64_t heaps);
void ng_sub_planes_free(ng_sub_planes *planes);
bool ng_sub_planes_are_whole(const ng_sub_planes *planes); /* or did memory run out? */

/* Cold positions come in rising order, but may start again from any that has come before. */
void ng_sub_planes_add(ng_sub_planes *planes, uint64_t heap);

/* Chooses each plane's use, given that the heaps below `known` are decided. */
void ng_sub_planes_sort(ng_sub_planes *planes, uint64_t known);

/* A strip needs this many spare words on each side. */
enum { NG_SUB_STRIP_MARGIN = 16 };

/* Finds the places of one plane, from `start` on, that a shifted or swept plane makes hot. */
void ng_sub_heat_strip(const ng_sub_planes *planes, uint64_t target, uint64_t start,
                       uint64_t *strip);

/* Finds the heaps, from `first` on, that a scattered plane makes hot. */
void ng_sub_push_scattered(const ng_sub_planes *planes, uint64_t first, uint64_t heaps,
                           uint64_t *hot);

#endif
