/* Games on one heap, whose moves a formula or a function gives. A heap is cold if the player to
 * move loses. Whoever cannot move loses, or in misère play wins; heap 0 has no moves. table.h has
 * the questions, and the rules for them. A heap game's table forgets nothing.
 *
 * Threads: a rule's function is called from many threads at once, unless the run has just one.
 * Ownership: a table copies the game and the rule, but the rule's context must last until it is
 * closed. What a rule gets lasts only for that call. */
#ifndef NUMGAMES_HEAP_H
#define NUMGAMES_HEAP_H

#include "numgames/formula.h"
#include "numgames/table.h"

NG_BEGIN_API

#define NG_HEAP_LIMIT UINT64_C(100000000000000)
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

/* Give a name and a function, or else just a formula. */
typedef struct {      // NOLINT(clang-analyzer-optin.performance.Padding): new fields go last.
    const char *name; /* in printable ASCII; a checkpoint knows it by this and its moves */
    ng_heap_rule_function *offer_moves;
    void *context;
    bool has_choices;        /* then it has no nim-values, and no misère play */
    const char *description; /* may be NULL */
    /* As the command takes it: such as "n - 1, n // 2", or the name of a built-in rule. A
     * checkpoint knows it by its text. docs/formulas.md has the grammar. */
    const char *formula;
    bool needs_no_factors; /* the function then gets heaps with no primes, and no divisors */
} ng_heap_rule;

/* The built-in rules, which are formulas; NULL past the last. */
const ng_heap_rule *ng_heap_built_in(size_t index);

typedef struct {
    const ng_heap_rule *rule;
    bool misere;
    bool nim_values; /* and not just outcomes; only for normal play with no start */
    /* Whether the player to move wins on heap 1, 2 and so on, whatever the rule says. */
    const bool *start;
    size_t start_count;
} ng_heap_game;

/* Opens a table of 0..limit, or says at once why it would not fit. */
ng_status ng_heap_open(ng_table **table, const ng_heap_game *game, uint64_t limit,
                       const ng_run *run, ng_error *error);

/* For such a table. MPI ranks do not share it. */
ng_status ng_heap_estimate(const ng_heap_game *game, uint64_t limit, const ng_run *run,
                           ng_estimate *estimate, ng_error *error);

NG_END_API

#endif
