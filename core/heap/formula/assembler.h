/* Adds instructions to a program. Its callers name a value by the column in which it was first
 * worked out. It works none out twice, brings each into the loop that needs it, and folds
 * constants. */
#ifndef NG_HEAP_ASSEMBLER_H
#define NG_HEAP_ASSEMBLER_H

#include "core/formula/whole.h"
#include "core/heap/formula/bounds.h"
#include "core/heap/formula/program.h"

typedef uint16_t ng_heap_column;

enum { NG_HEAP_ZERO, NG_HEAP_ONE }; /* the first two columns of every program */

typedef struct {
    ng_heap_column value;       /* that it is a copy of; or itself */
    ng_heap_column operands[3]; /* as values */
    ng_heap_column loop;        /* whose rows it has */
    ng_heap_column outer;       /* for a loop, the one around it */
    ng_heap_column divides;     /* a value that is a multiple of it; or else the one that is 0 */
    ng_heap_column cofactor;    /* that multiple over it, if that is known; or else 0 too */
    ng_heap_bounds bounds;
} ng_heap_column_facts;

typedef struct {
    ng_heap_program *program;
    ng_heap_column loop;  /* the innermost that is open, or 0 */
    ng_heap_column heap;  /* n */
    ng_heap_column guard; /* 0 in the rows where what is being compiled would not be worked out */
    ng_heap_bounds heap_bounds;
    ng_scratch scratch;
    ng_heap_column_facts facts[NG_HEAP_MOST_INSTRUCTIONS];
} ng_heap_assembler;

/* Both start as all zero. Once the program is too long, every value is 0. */
void ng_heap_assembler_begin(ng_heap_assembler *code, ng_heap_program *program, uint64_t limit);

ng_heap_column ng_heap_constant(ng_heap_assembler *code, int64_t number);

/* For NG_HEAP_APPLY, NG_HEAP_EXACT or NG_HEAP_BELOW. */
ng_heap_column ng_heap_emit(ng_heap_assembler *code, ng_heap_instruction operation,
                            ng_heap_column a, ng_heap_column b);

static inline ng_heap_column ng_heap_apply(ng_heap_assembler *code, ng_operation operation,
                                           ng_heap_column a, ng_heap_column b) {
    return ng_heap_emit(code, (ng_heap_instruction){.code = NG_HEAP_APPLY, .operation = operation},
                        a, b);
}

ng_heap_column ng_heap_select(ng_heap_assembler *code, ng_heap_column condition,
                              ng_heap_column if_true, ng_heap_column if_false);

void ng_heap_emit_offer(ng_heap_assembler *code, const ng_heap_column *left);

/* Gives its items, which have these bounds. An outermost loop has no operands. */
ng_heap_column ng_heap_open_loop(ng_heap_assembler *code, ng_heap_instruction loop,
                                 ng_heap_bounds items);
/* For an outermost loop that has just been opened, and has two columns of items. */
ng_heap_column ng_heap_more_items(ng_heap_assembler *code, ng_heap_bounds items);

void ng_heap_close_loop(ng_heap_assembler *code);

/* Drops what nothing uses, unless it may fail. */
void ng_heap_assembler_finish(ng_heap_assembler *code);

#endif
