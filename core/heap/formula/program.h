/* A formula, compiled to instructions that each work on a *column* of whole numbers. So choosing
 * what to do is paid for once in hundreds of moves, and the arithmetic is in vectors.
 *
 * Each instruction has a column of its own, and operands name instructions. A *loop* makes new
 * *rows* for the instructions of its body. Its own column says where each came from: the heap, for
 * an outermost loop, and else a row of the loop around it. The next column has its items. */
#ifndef NG_HEAP_PROGRAM_H
#define NG_HEAP_PROGRAM_H

#include "core/formula/formula.h"

enum { NG_HEAP_ROWS = 512, NG_HEAP_MOST_INSTRUCTIONS = 512 };

typedef enum {
    NG_HEAP_CONSTANT,
    NG_HEAP_UNUSED,
    NG_HEAP_ITEMS,
    NG_HEAP_APPLY,  /* as ng_whole_apply does */
    NG_HEAP_EXACT,  /* a quotient, which must be whole */
    NG_HEAP_BELOW,  /* its first operand, which must be below its second */
    NG_HEAP_SELECT, /* its second operand where its first is not 0, and else its third */
    NG_HEAP_GATHER, /* the rows of its first operand that its second names */
    NG_HEAP_OFFER,
    /* Outermost loops. */
    NG_HEAP_EACH_HEAP,
    NG_HEAP_SIEVE_PRIMES,
    NG_HEAP_SIEVE_DIVISORS, /* from `constant` to the heap's square root */
    NG_HEAP_SIEVE_TRIPLES,  /* a * b for each factorization a * b * c, and a in one more column */
    /* Inner loops. */
    NG_HEAP_FILTER,
    NG_HEAP_RANGE,
    NG_HEAP_LIST,     /* as ng_whole_list gives for `operation` */
    NG_HEAP_DIVISORS, /* of its first operand, from its second to its root; `constant` is 2 or 3 */
} ng_heap_code;

typedef struct {
    ng_heap_code code;
    ng_operation operation, folded;
    uint16_t operands[NG_WIDEST_TUPLE];
    uint16_t heaps; /* the column with each row's heap */
    uint16_t end;   /* of a loop's body */
    bool may_fail;
    int64_t constant;
} ng_heap_instruction;

typedef struct {
    uint32_t width;   /* the most heaps in one move */
    bool is_too_long; /* to compile, so that the formula is followed to the letter */
    bool never_fails; /* so that a heap that wins needs no more moves */
    uint16_t count;
    ng_heap_instruction instructions[NG_HEAP_MOST_INSTRUCTIONS];
} ng_heap_program;

/* For heaps up to `limit`. The caller frees it. NULL if memory ran out. */
ng_heap_program *ng_heap_compile(const ng_formula *formula, uint64_t limit);

#endif
