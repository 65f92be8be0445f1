/* Every multiple is written as a row, and the rows grow only if it is wanted. Each divisor takes
 * the most steps that it could need, a number that the branch predictor learns. */
#include "core/heap/formula/sieve.h"

#include "base/compiler.h"
#include "core/heap/formula/program.h"

#include <math.h>

enum {
    AT_ONCE = NG_HEAP_ROWS / 4, /* divisors; so many rows are always free */
    SELDOM = 12,                /* blocks for each multiple, from which a branch is cheaper */
};

typedef struct {
    size_t count;
    uint32_t values[AT_ONCE];
    uint32_t places[AT_ONCE]; /* of their first multiples in the block, or past it */
} divisors;

/* A divisor d begins at least with d times d/`smallest`, or anywhere if that is infinite. Doubles
 * make this vectorise, and are exact for heaps. */
NG_CLONED_FOR(NG_X86_V4, NG_X86_V3)
static void find_places(divisors *batch, uint64_t first, double smallest) {
    const double start = (double)first;
    const double reciprocal = 1 / smallest;
    for (size_t i = 0; i < batch->count; i++) {
        const double d = (int32_t)batch->values[i];
        const double in_block = start / d;
        const double in_order = d * reciprocal - 0.5;
        const double times = ceil(in_block > in_order ? in_block : in_order);
        batch->places[i] = (uint32_t)(int32_t)(times * d - start);
    }
}

NG_INLINE size_t add_row(const ng_heap_sieve *sieve, size_t rows, uint32_t place, int64_t divisor) {
    place = place < sieve->count ? place : sieve->count;
    __asm__("" : "+r"(place)); /* or GCC turns the choice into a branch */
    sieve->heaps[rows] = (int64_t)(sieve->first + place);
    sieve->divisors[rows] = divisor;
    return rows + 1 - sieve->skips[place];
}

NG_INLINE size_t keep_room(const ng_heap_sieve *sieve, size_t rows) {
    if (rows <= NG_HEAP_ROWS - AT_ONCE) return rows;
    sieve->take_rows(sieve->context, rows);
    return 0;
}

static size_t add_multiples(const ng_heap_sieve *given, const divisors *batch, size_t rows) {
    const ng_heap_sieve sieve = *given; /* which no store to a row can then change */
    if (batch->values[0] >= sieve.count) {
        const uint32_t end = batch->values[0] / SELDOM > sieve.count ? sieve.count : UINT32_MAX;
        for (size_t i = 0, count = batch->count; i < count; i++)
            if (batch->places[i] < end)
                rows = add_row(&sieve, rows, batch->places[i], batch->values[i]);
        return keep_room(&sieve, rows);
    }
    for (size_t i = 0; i < batch->count; i++) {
        const uint32_t d = batch->values[i];
        uint32_t place = batch->places[i];
        for (uint32_t reach = 0; reach < sieve.count; rows = keep_room(&sieve, rows)) {
            const uint64_t room_ends = reach + (uint64_t)d * (NG_HEAP_ROWS - rows);
            for (const uint64_t end = ng_min(room_ends, sieve.count); reach < end; reach += d)
                rows = add_row(&sieve, rows, place + reach, d);
        }
    }
    return rows;
}

void ng_heap_sieve_divisors(const ng_heap_sieve *sieve, uint32_t a, uint32_t least) {
    const uint64_t most = ng_isqrt((sieve->first + sieve->count - 1) / a);
    size_t rows = 0;
    for (uint32_t b = least; b <= most; b += AT_ONCE) {
        divisors batch;
        batch.count = ng_min(most + 1 - b, AT_ONCE);
        for (uint32_t i = 0; i < AT_ONCE; i++) batch.values[i] = a * (b + i);
        find_places(&batch, sieve->first, a);
        rows = add_multiples(sieve, &batch, rows);
    }
    if (rows) sieve->take_rows(sieve->context, rows);
}

/* Gives false once the primes from index `from` on are past the block's root. */
static bool next_primes(const ng_heap_sieve *sieve, const ng_primes *primes, size_t from,
                        divisors *batch) {
    const uint64_t most = ng_isqrt(sieve->first + sieve->count - 1);
    size_t count = 0;
    for (; count < AT_ONCE && from + count < primes->count && primes->values[from + count] <= most;
         count++)
        batch->values[count] = primes->values[from + count];
    batch->count = count;
    find_places(batch, sieve->first, INFINITY);
    return count;
}

static void multiply_by_powers(const ng_heap_sieve *sieve, uint64_t p, uint64_t place,
                               double *products) {
    const uint64_t count = sieve->count;
    const double factor = (double)(int64_t)p;
    for (uint64_t power = p; place < count;) {
        for (; place < count; place += power) products[place] *= factor;
        if (__builtin_mul_overflow(power, p, &power)) return;
        place = power - 1 - (sieve->first - 1) % power;
    }
}

/* What the small primes leave of a heap is 1 or a large prime. Those go first, since their moves
 * are the likeliest to end at a known heap. */
void ng_heap_sieve_primes(const ng_heap_sieve *given, const ng_primes *primes, double *products) {
    const ng_heap_sieve sieve = *given;
    divisors batch;
    for (uint32_t place = 0; place < sieve.count; place++) products[place] = 1;
    for (size_t from = 0; next_primes(given, primes, from, &batch); from += AT_ONCE)
        for (size_t i = 0; i < batch.count; i++)
            multiply_by_powers(&sieve, batch.values[i], batch.places[i], products);
    size_t rows = 0;
    for (uint32_t place = 0; place < sieve.count; place++) {
        const int64_t heap = (int64_t)(sieve.first + place);
        const int64_t rest = (int64_t)((double)heap / products[place]);
        sieve.heaps[rows] = heap;
        sieve.divisors[rows] = rest;
        rows = keep_room(&sieve, rows + (rest > 1));
    }
    for (size_t from = 0; next_primes(given, primes, from, &batch); from += AT_ONCE)
        rows = add_multiples(given, &batch, rows);
    if (rows) sieve.take_rows(sieve.context, rows);
}
