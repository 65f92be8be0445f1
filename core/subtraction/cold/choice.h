/* Which engine suits a set. */
#ifndef NG_SUB_COLD_CHOICE_H
#define NG_SUB_COLD_CHOICE_H

#include "core/subtraction/cold/engine.h"

extern const ng_sub_engine ng_sub_sparse_engine;
extern const ng_sub_engine ng_sub_dense_engine;

static inline const ng_sub_engine *ng_sub_engine_for(const ng_sub_set *set) {
    return ng_sub_is_sieved(set) ? &ng_sub_dense_engine : &ng_sub_sparse_engine;
}

#endif
