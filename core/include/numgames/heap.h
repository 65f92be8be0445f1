/* Games on one heap whose moves depend on the heap's factors. A heap is cold if the player to move
 * loses. Whoever cannot move loses, or in misère play wins; heap 0 has no moves. Since 0.2.
 *
 * A table computes as far as each question needs, and forgets nothing. After NG_STOPPED it is still
 * valid. A time limit with no start is for each call.
 *
 * Threads: a table takes one call at a time, from any thread. Different tables may work at once. A
 * rule's function is called from many threads at once, unless the run has just one.
 * Ownership: the caller closes a table. It copies the game and the rule, but the rule's context
 * must last until then. What a rule or a visitor gets lasts only for that call. */
#ifndef NUMGAMES_HEAP_H
#define NUMGAMES_HEAP_H

#include "numgames/run.h"

NG_BEGIN_API

#define NG_HEAP_LIMIT UINT64_C(100000000000000)
#define NG_HEAP_LARGEST_NIM_VALUE 65000
#define NG_HEAP_NAME_LENGTH 100

/* A heap of at least 1, and its factorization. */
typedef struct {
    uint64_t n;
    uint64_t primes[13]; /* rising */
    uint8_t exponents[13];
    uint8_t prime_count;
} ng_heap;

typedef struct ng_heap_moves ng_heap_moves;

/* Offers each move from a heap. It must offer the same ones whenever it is asked, and it may be
 * asked about a heap more than once, and in any order. */
typedef void ng_heap_rule_function(void *context, const ng_heap *heap, ng_heap_moves *moves);

/* A move that leaves the heap `left`, which must be below n. Returns whether more moves are wanted;
 * a rule is faster if it stops when they are not. */
bool ng_heap_offer(ng_heap_moves *moves, uint64_t left);

/* A move after which the opponent chooses one of these heaps, and moves from it. */
bool ng_heap_offer_choice(ng_heap_moves *moves, const uint64_t *left, size_t count);

/* The divisors of the heap whose moves these are: 1 first, n last, and the rest in no fixed order.
 * The divisor at place i times the one at place count - 1 - i is n. */
const uint64_t *ng_heap_divisors(ng_heap_moves *moves, size_t *count);

/* For a rule that cannot answer. The call fails with NG_BAD_INPUT, and keeps nothing wrong. */
void ng_heap_fail(ng_heap_moves *moves, const char *reason);

/* Start it as all zero, and set `size` to its sizeof. */
typedef struct {
    size_t size;
    const char *name; /* in printable ASCII; a checkpoint knows it by this and its moves */
    ng_heap_rule_function *offer_moves;
    void *context;
    bool has_choices;        /* then it has no nim-values, and no misère play */
    const char *description; /* may be NULL */
} ng_heap_rule;

/* The built-in rules; NULL past the last. */
const ng_heap_rule *ng_heap_built_in(size_t index);

/* Start it as all zero, and set `size` to its sizeof. */
typedef struct {
    size_t size;
    const ng_heap_rule *rule;
    bool misere;
    bool nim_values; /* and not just outcomes; only for normal play with no start */
    /* Whether the player to move wins on heap 1, 2 and so on, whatever the rule says. */
    const bool *start;
    size_t start_count;
} ng_heap_game;

typedef struct ng_heap_table ng_heap_table;

/* Opens a table for questions about 0..limit, or says at once why it would not fit. */
ng_status ng_heap_open(ng_heap_table **table, const ng_heap_game *game, uint64_t limit,
                       const ng_run *run, ng_error *error);

/* For such a table. Ranks do not share it. */
ng_status ng_heap_estimate(const ng_heap_game *game, uint64_t limit, const ng_run *run,
                           ng_estimate *estimate, ng_error *error);

/* Saves any unsaved work, and frees the table whatever it returns. Takes NULL. */
ng_status ng_heap_close(ng_heap_table *table, ng_error *error);

/* Adds to counts[r] the number of cold heaps in first..last that are r modulo `modulus`. */
ng_status ng_heap_count(ng_heap_table *table, uint64_t first, uint64_t last, uint32_t modulus,
                        uint64_t *counts, ng_error *error);

/* The digest of the outcomes of 0..last; docs/formats.md defines it. */
ng_status ng_heap_digest(ng_heap_table *table, uint64_t last, uint64_t *digest, ng_error *error);

/* Fills in the nim-values of `count` heaps from `first` on. A table of outcomes gives 0 for a cold
 * heap, and 1 for any other. */
ng_status ng_heap_values(ng_heap_table *table, uint64_t first, size_t count, uint16_t *values,
                         ng_error *error);

/* Gets a move: which heap, and the heaps that the opponent may be left with, in rising order.
 * There is just one unless the rule has choices. Returns whether to go on. */
typedef bool ng_heap_move_visitor(void *context, size_t heap, const uint64_t *left, size_t count,
                                  bool wins);

/* Visits every move, each heap's from the smallest amount taken. Several heaps need a table of
 * nim-values. `*wins` says whether the player to move does. */
ng_status ng_heap_visit_moves(ng_heap_table *table, const uint64_t *heaps, size_t count,
                              ng_heap_move_visitor *visit, void *context, bool *wins,
                              ng_error *error);

/* Start it as all zero, and set `size` to its sizeof. */
typedef struct {
    size_t size;
    const ng_heap_game *game; /* its cold heaps are listed, or its nim-values if it has them */
    bool records;             /* of nim-values, only each heap with a new largest */
    uint64_t first, last;     /* `last` may be NG_NO_LIMIT if `terms` is set */
    uint64_t terms;           /* the most to visit; 0 for all */
    bool counts_heap_0;       /* so that the sequence begins there, and not at heap 1 */
} ng_heap_listing;

/* Visits a stretch of the sequence, with a table of its own. */
ng_status ng_heap_list(const ng_heap_listing *listing, const ng_run *run, ng_term_visitor *visit,
                       void *context, ng_error *error);

NG_END_API

#endif
