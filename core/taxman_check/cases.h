/* A case is all the games that make some picks and leave some other numbers. This is the bound on
 * its scores; docs/certificates.md proves it.
 *
 * Each number m has two parts, vectors over GF(2) with a coordinate for each number up to n/2: the
 * sum of its maximal factors, and, if m is at most n/2, m itself. The parts of a game's picks are
 * independent. However the weight m is split between its parts, no game outscores the heaviest
 * independent set of parts, and the greedy method finds that set. */
#ifndef NG_TAXMAN_CHECK_CASES_H
#define NG_TAXMAN_CHECK_CASES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { NG_CHECK_LARGEST = 10000, NG_CHECK_LAYERS = 14, NG_CHECK_WORDS = 22 };

typedef struct {
    uint32_t weight, part;
} ng_check_entry;

typedef struct {
    int32_t n;
    int32_t layers[NG_CHECK_LARGEST + 1];         /* how many prime factors each number has */
    int32_t factors[NG_CHECK_LARGEST + 1][6];     /* its maximal factors, and then 0 */
    int32_t second_weights[NG_CHECK_LARGEST + 1]; /* the weight of the part that is m itself */
    /* A part lies within one layer, so each layer numbers its coordinates from 0. */
    int32_t coordinates[NG_CHECK_LARGEST + 1];
    size_t words; /* of a vector */

    /* Room for the greedy method. */
    ng_check_entry order[2 * NG_CHECK_LARGEST], spare[2 * NG_CHECK_LARGEST];
    bool has_basis[NG_CHECK_LAYERS][64 * NG_CHECK_WORDS];
    uint64_t basis[NG_CHECK_LAYERS * 64 * NG_CHECK_WORDS * NG_CHECK_WORDS];
} ng_check_board;

enum { NG_CHECK_OPEN, NG_CHECK_PICKED, NG_CHECK_LEFT };

typedef struct {
    int32_t number;
    uint8_t layer;
    bool is_itself;
} ng_check_part;

typedef struct {
    size_t bytes;
    uint8_t *choices; /* for each number */
    int64_t picked_sum;
    bool impossible; /* the picks' parts are dependent */
    /* The open numbers' parts, modulo the span of the picks' parts. */
    size_t part_count;
    ng_check_part *parts;
    uint64_t vectors[];
} ng_check_case;

/* `board` starts as all zero. */
void ng_check_lay_out(ng_check_board *board, int32_t n);

/* The caller frees a case. These give NULL if memory runs out. */
ng_check_case *ng_check_all_games(const ng_check_board *board);
ng_check_case *ng_check_copy(const ng_check_board *board, const ng_check_case *from);

/* Narrows a case to the games that pick, or leave, the open number m. */
void ng_check_choose(const ng_check_board *board, ng_check_case *games, int32_t m, bool pick);

/* No game of the case scores more than this. */
int64_t ng_check_bound(ng_check_board *board, const ng_check_case *games);

#endif
