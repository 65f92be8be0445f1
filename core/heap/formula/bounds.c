#include "core/heap/formula/bounds.h"

#include <math.h>

typedef ng_heap_bounds bounds;

bounds ng_heap_unbounded(void) {
    return (bounds){.least = -0x1p63, .most = 0x1p63, .excess = 0x1p63, .may_fail = true};
}

bounds ng_heap_between(double least, double most, double excess) {
    if (fmax(fabs(least), fabs(most)) >= 0x1p53) return ng_heap_unbounded();
    return (bounds){.least = least, .most = most, .excess = fmin(excess, most - 1)};
}

bounds ng_heap_either(bounds a, bounds b) {
    return (bounds){fmin(a.least, b.least), fmax(a.most, b.most), fmax(a.excess, b.excess), false};
}

static bounds product(bounds a, bounds b) {
    const double corners[] = {a.least * b.least, a.least * b.most, a.most * b.least,
                              a.most * b.most};
    return ng_heap_between(fmin(fmin(corners[0], corners[1]), fmin(corners[2], corners[3])),
                           fmax(fmax(corners[0], corners[1]), fmax(corners[2], corners[3])),
                           INFINITY);
}

static bounds quotient(bounds a, bounds b) {
    if (b.least < 1) return ng_heap_unbounded();
    const double shrinks = a.least >= 1 && b.least >= 2;
    return ng_heap_between(fmin(a.least, 0), fmax(a.most, 0),
                           a.least >= 0 ? a.excess - shrinks : INFINITY);
}

bounds ng_heap_bounds_of(ng_operation operation, bounds a, bounds b) {
    switch (operation) {
    case NG_OP_ADD:
        return ng_heap_between(a.least + b.least, a.most + b.most,
                               fmin(a.excess + b.most, b.excess + a.most));
    case NG_OP_SUBTRACT:
        return ng_heap_between(a.least - b.most, a.most - b.least, a.excess - b.least);
    case NG_OP_MULTIPLY: return product(a, b);
    case NG_OP_DIVIDE: return quotient(a, b);
    case NG_OP_MODULO:
        return b.least < 1 ? ng_heap_unbounded() : ng_heap_between(0, b.most - 1, b.excess - 1);
    case NG_OP_ABS: return ng_heap_between(0, fmax(-a.least, a.most), INFINITY);
    case NG_OP_MIN:
    case NG_OP_MAX: return ng_heap_either(a, b);
    case NG_OP_GCD:
    case NG_OP_ISQRT:
    case NG_OP_PHI:
    case NG_OP_TAU: return a.least < 1 ? ng_heap_unbounded() : ng_heap_between(1, a.most, a.excess);
    case NG_OP_ISPRIME:
    case NG_OP_LESS:
    case NG_OP_AT_MOST:
    case NG_OP_EQUAL:
    case NG_OP_UNEQUAL: return ng_heap_between(0, 1, 0);
    default: return ng_heap_unbounded();
    }
}
