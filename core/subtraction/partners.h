/* Several engines that take each step together, each with its own share of the work. All of them
 * make each of these calls together. */
#ifndef NG_SUB_PARTNERS_H
#define NG_SUB_PARTNERS_H

#include "base/error.h"
#include "base/list.h"

typedef struct {
    void *bytes;
    size_t size;
} ng_sub_piece;

typedef struct {
    uint32_t share, shares;
    uint32_t threads; /* the first one's, so that all can plan their steps alike */
    void *context;
    /* All get the first failure among them. */
    ng_status (*agree)(void *context, ng_status status, ng_error *error);
    /* Each one's list is replaced by all of theirs, in the order of their shares. */
    void (*merge)(void *context, ng_list *words);
    /* In a ring, each sends a piece to the share before it, and gets one from the share after. */
    void (*pass)(void *context, ng_sub_piece sent, ng_sub_piece received);
} ng_sub_partners;

/* With no partners, an engine agrees with itself. */
static inline ng_status ng_sub_agree(const ng_sub_partners *partners, ng_status status,
                                     ng_error *error) {
    return partners ? partners->agree(partners->context, status, error) : status;
}

static inline uint32_t ng_sub_share(const ng_sub_partners *partners) {
    return partners ? partners->share : 0;
}

static inline uint32_t ng_sub_shares(const ng_sub_partners *partners) {
    return partners && partners->shares > 1 ? partners->shares : 1;
}

/* The count of threads that steps are planned for, among them all. */
static inline uint64_t ng_sub_all_threads(const ng_sub_partners *partners, uint32_t own) {
    return partners ? (uint64_t)partners->threads * partners->shares : own;
}

/* Works on the items from `first` to before `end`, as the `turn`-th partner to do so, from 0. */
typedef void ng_sub_piece_worker(void *context, uint64_t first, uint64_t end, uint32_t turn);

/* For work to which each partner has something to add. An array goes round in pieces, so that each
 * works on every piece in turn. Then all get the whole. */
void ng_sub_work_in_turn(const ng_sub_partners *partners, void *items, uint64_t count,
                         size_t item_size, ng_sub_piece_worker *work, void *context);

/* Where a share's piece of an array starts. */
static inline uint64_t ng_sub_piece_start(const ng_sub_partners *partners, uint64_t count,
                                          uint64_t share) {
    return count * share / ng_sub_shares(partners);
}

/* Each has its own share's piece of an array, and all get the whole. */
void ng_sub_all_gather(const ng_sub_partners *partners, void *items, uint64_t count,
                       size_t item_size);

#endif
