/* The members of a dense set as a bitmap, and the residues modulo 30 that they keep to. Past 5, the
 * primes have only 8 of them, so most pairs of heaps are known to be no move apart. */
#ifndef NG_SUB_NIM_WHEEL_H
#define NG_SUB_NIM_WHEEL_H

#include "core/subtraction/cold/kernel/tile.h"
#include "core/subtraction/nim/kernel/mex.h"
#include "core/subtraction/sets/set.h"

enum { NG_SUB_WHEEL = 30 };

typedef struct {
    const ng_sub_set *set;
    uint64_t *bits;  /* a tile of zeros, and then a bit for each number */
    uint64_t filled; /* numbers */
    ng_sub_short_moves exceptions;
    /* For each residue of a heap, a bit for each residue that the other members lead up to. */
    uint32_t leads_to[NG_SUB_WHEEL];
} ng_sub_wheel;

/* Whether there are many members, right up to the limit. */
bool ng_sub_is_dense(const ng_sub_set *set, uint64_t limit);

/* Free it even if this fails. */
ng_status ng_sub_wheel_init(ng_sub_wheel *wheel, const ng_sub_set *set, uint64_t limit,
                            ng_runner *runner, ng_error *error);
void ng_sub_wheel_free(ng_sub_wheel *wheel);

/* Fills the bitmap below `end`: whole tiles, up to one past the limit. False if memory ran out. */
bool ng_sub_wheel_fill(ng_sub_wheel *wheel, uint64_t end, uint32_t threads);

/* Adds the first heap's bits to those of each of the next heaps that is a member above it. There
 * are at most a tile of them. */
void ng_sub_wheel_push(const ng_sub_wheel *wheel, uint32_t *bits, uint32_t count);

#endif
