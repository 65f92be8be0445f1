/* Compiles a formula's steps. A fraction becomes two columns, which are never reduced, and for a
 * whole number the second is the constant 1, which costs nothing. */
#include "base/compiler.h"
#include "core/heap/formula/assembler.h"

#include <math.h>

typedef ng_heap_column column;

typedef struct {
    column top, bottom; /* which is positive */
} fraction;

typedef struct {
    ng_heap_assembler code;
    const ng_formula *formula;
    column variables[NG_SPARE_SLOT + 1];
} compiler;

static fraction compile_value(compiler *in, const ng_step *step);
static void compile_moves(compiler *in, const ng_step *step);

static fraction whole(column value) { return (fraction){value, NG_HEAP_ONE}; }

static column apply(compiler *in, ng_operation operation, column a, column b) {
    return ng_heap_apply(&in->code, operation, a, b);
}

static column times(compiler *in, column a, column b) { return apply(in, NG_OP_MULTIPLY, a, b); }
static column minus(compiler *in, column a) { return apply(in, NG_OP_SUBTRACT, NG_HEAP_ZERO, a); }

static column exactly(compiler *in, fraction x) {
    return ng_heap_emit(&in->code, (ng_heap_instruction){.code = NG_HEAP_EXACT}, x.top, x.bottom);
}

static column compile_whole(compiler *in, const ng_step *step, size_t operand) {
    if (operand >= step->operand_count) return NG_HEAP_ZERO;
    return exactly(in, compile_value(in, ng_operand(in->formula, step, operand)));
}

static ng_heap_bounds bounds_of(const compiler *in, column value) {
    return in->code.facts[value].bounds;
}

static void note_divisor(compiler *in, column divisor, column multiple) {
    if (divisor == multiple || in->code.program->is_too_long) return;
    in->code.facts[divisor].divides = multiple;
    in->code.facts[divisor].cofactor = NG_HEAP_ZERO;
    in->code.facts[divisor].bounds.least = fmax(bounds_of(in, divisor).least, 1);
}

/* For a divisor of a positive x. */
static column cofactor(compiler *in, column x, column divisor) {
    const ng_heap_column_facts known = in->code.facts[divisor];
    if (known.divides == x && known.cofactor) return known.cofactor;
    const column guard = in->code.guard;
    in->code.guard = NG_HEAP_ONE; /* since it cannot fail */
    const column quotient = apply(in, NG_OP_DIVIDE, x, divisor);
    in->code.guard = guard;
    note_divisor(in, quotient, x);
    if (in->code.facts[quotient].divides == x) in->code.facts[quotient].cofactor = divisor;
    return quotient;
}

static fraction divide(compiler *in, fraction x, fraction y) {
    const bool are_whole = x.bottom == NG_HEAP_ONE && y.bottom == NG_HEAP_ONE;
    if (are_whole && x.top && in->code.facts[y.top].divides == x.top)
        return whole(cofactor(in, x.top, y.top));
    const fraction ratio = {times(in, x.top, y.bottom), times(in, x.bottom, y.top)};
    if (bounds_of(in, ratio.bottom).least >= 1) return ratio;
    const column size = apply(in, NG_OP_ABS, ratio.bottom, NG_HEAP_ZERO);
    return (fraction){times(in, ratio.top, exactly(in, (fraction){ratio.bottom, size})), size};
}

static column power(compiler *in, column base, column exponent) {
    const ng_heap_instruction *const count = &in->code.program->instructions[exponent];
    if (count->code != NG_HEAP_CONSTANT || count->constant < 2 || count->constant > 3)
        return base == NG_HEAP_ONE ? base : apply(in, NG_OP_POWER, base, exponent);
    const column square = times(in, base, base);
    return count->constant == 2 ? square : times(in, square, base);
}

/* Only for the rows in which `condition` has this truth. */
static fraction compile_if(compiler *in, const ng_step *step, column condition, bool truth) {
    const column guard = in->code.guard;
    in->code.guard = ng_heap_select(&in->code, condition, truth ? guard : NG_HEAP_ZERO,
                                    truth ? NG_HEAP_ZERO : guard);
    const fraction value = compile_value(in, step);
    in->code.guard = guard;
    return value;
}

static fraction compile_branches(compiler *in, const ng_step *step, fraction condition) {
    const ng_step *const second = ng_operand(in->formula, step, 1);
    const ng_step *const last = ng_operand(in->formula, step, step->operand_count - 1U);
    const fraction a =
        step->operation == NG_OP_OR ? condition : compile_if(in, second, condition.top, true);
    const fraction b =
        step->operation == NG_OP_AND ? condition : compile_if(in, last, condition.top, false);
    return (fraction){ng_heap_select(&in->code, condition.top, a.top, b.top),
                      ng_heap_select(&in->code, condition.top, a.bottom, b.bottom)};
}

static fraction combine(compiler *in, ng_operation operation, fraction x, fraction y) {
    if (operation == NG_OP_DIVIDE) return divide(in, x, y);
    if (operation == NG_OP_MULTIPLY)
        return (fraction){times(in, x.top, y.top), times(in, x.bottom, y.bottom)};
    if (operation == NG_OP_POWER) {
        const column exponent = exactly(in, y);
        return (fraction){power(in, x.top, exponent), power(in, x.bottom, exponent)};
    }
    const column left = times(in, x.top, y.bottom);
    const column top = apply(in, operation, left, times(in, y.top, x.bottom));
    return operation >= NG_OP_LESS ? whole(top) : (fraction){top, times(in, x.bottom, y.bottom)};
}

static fraction compile_value(compiler *in, const ng_step *step) {
    const ng_operation operation = step->operation;
    if (operation == NG_OP_VARIABLE)
        return whole(step->slot ? in->variables[step->slot] : in->code.heap);
    if (operation == NG_OP_NUMBER) {
        const fraction number = {ng_heap_constant(&in->code, step->number.top),
                                 ng_heap_constant(&in->code, step->number.bottom)};
        return step->number.bottom ? number : whole(exactly(in, number)); /* which fails */
    }
    if (operation >= NG_OP_FACTORIAL && operation <= NG_OP_LARGEST) {
        const ng_heap_instruction call = {
            .code = NG_HEAP_APPLY, .operation = operation, .folded = step->folded};
        const column first = compile_whole(in, step, 0);
        return whole(ng_heap_emit(&in->code, call, first, compile_whole(in, step, 1)));
    }
    const fraction x = compile_value(in, ng_operand(in->formula, step, 0));
    switch (operation) {
    case NG_OP_NEGATE: return (fraction){minus(in, x.top), x.bottom};
    case NG_OP_ABS: return (fraction){apply(in, NG_OP_ABS, x.top, NG_HEAP_ZERO), x.bottom};
    case NG_OP_FLOOR: return whole(apply(in, NG_OP_DIVIDE, x.top, x.bottom));
    case NG_OP_CEIL:
        if (x.bottom == NG_HEAP_ONE) return x;
        return whole(minus(in, apply(in, NG_OP_DIVIDE, minus(in, x.top), x.bottom)));
    case NG_OP_NOT: return whole(apply(in, NG_OP_EQUAL, x.top, NG_HEAP_ZERO));
    case NG_OP_AND:
    case NG_OP_OR:
    case NG_OP_CONDITIONAL: return compile_branches(in, step, x);
    default: return combine(in, operation, x, compile_value(in, ng_operand(in->formula, step, 1)));
    }
}

/* A move of fewer heaps than the program's width repeats its last. */
static void compile_offer(compiler *in, const ng_step *step) {
    const bool is_choice = step->operation == NG_OP_TUPLE;
    column left[NG_WIDEST_TUPLE] = {0};
    for (size_t i = 0; i < in->code.program->width; i++) {
        const column heap =
            is_choice ? compile_whole(in, step, 0) : exactly(in, compile_value(in, step));
        left[i] = ng_heap_emit(&in->code, (ng_heap_instruction){.code = NG_HEAP_BELOW}, heap,
                               in->code.heap);
        if (is_choice && step->size > 1) step = ng_rest_of(in->formula, step);
    }
    ng_heap_emit_offer(&in->code, left);
}

static void compile_body(compiler *in, const ng_step *loop, column last_variable) {
    in->variables[loop->slot + loop->size - 1] = last_variable;
    compile_moves(in, ng_operand(in->formula, loop, 1));
}

/* Opens a loop over some divisors of x, from `least` to `most`. An outermost one is over the
 * heap's. */
static column open_divisors(compiler *in, ng_heap_instruction loop, double least, double most) {
    const bool is_outermost = loop.code < NG_HEAP_FILTER;
    const ng_heap_bounds x = is_outermost ? in->code.heap_bounds : bounds_of(in, loop.operands[0]);
    ng_heap_bounds items = ng_heap_between(least, fmax(least, fmin(most, x.most)), x.excess);
    items.least = least;
    items.may_fail |= x.least < 1;
    const column divisor = ng_heap_open_loop(&in->code, loop, items);
    note_divisor(in, divisor, is_outermost ? in->code.heap : loop.operands[0]);
    return divisor;
}

/* Opens a loop over the divisors of x from `least` on that can be the smallest of so many factors.
 * With no loop open, x is the heap and they are sieved. */
static column open_small_divisors(compiler *in, column x, column least, int64_t factors) {
    const double lowest = bounds_of(in, least).least;
    const ng_heap_instruction sieve = {.code = NG_HEAP_SIEVE_DIVISORS, .constant = (int64_t)lowest};
    const ng_heap_instruction search = {
        .code = NG_HEAP_DIVISORS, .operands = {x, least}, .constant = factors > 2 ? 3 : 2};
    const double most = in->code.loop ? bounds_of(in, x).most : in->code.heap_bounds.most;
    return open_divisors(in, in->code.loop ? search : sieve, lowest, ceil(sqrt(fmax(most, 1))));
}

static void compile_sieved_triples(compiler *in, const ng_step *loop) {
    const double most = in->code.heap_bounds.most;
    const column product = open_divisors(in, (ng_heap_instruction){.code = NG_HEAP_SIEVE_TRIPLES},
                                         4, ceil(cbrt(most * most)));
    const column a = ng_heap_more_items(&in->code, ng_heap_between(2, ceil(cbrt(most)), -1));
    in->variables[loop->slot] = a;
    in->variables[loop->slot + 1] = cofactor(in, product, a);
    note_divisor(in, a, in->code.heap);
    note_divisor(in, in->variables[loop->slot + 1], in->code.heap);
    compile_body(in, loop, cofactor(in, in->code.heap, product));
    ng_heap_close_loop(&in->code);
}

static void compile_factorizations(compiler *in, const ng_step *loop, column x) {
    column factor = ng_heap_constant(&in->code, 2);
    for (uint16_t i = 0; i + 1 < loop->size; i++) {
        const bool is_outermost = !in->code.loop;
        factor = in->variables[loop->slot + i] = open_small_divisors(in, x, factor, loop->size - i);
        x = cofactor(in, is_outermost ? in->code.heap : x, factor);
    }
    compile_body(in, loop, x);
    for (uint16_t i = 0; i + 1 < loop->size; i++) ng_heap_close_loop(&in->code);
}

/* Divisors come in pairs, so the body is compiled for each of the two. A square's root comes twice,
 * which changes no game. */
static void compile_divisors(compiler *in, const ng_step *loop, column x) {
    const bool is_outermost = !in->code.loop;
    const column small = open_small_divisors(in, x, NG_HEAP_ONE, 2);
    compile_body(in, loop, cofactor(in, is_outermost ? in->code.heap : x, small));
    compile_body(in, loop, small);
    ng_heap_close_loop(&in->code);
}

static column open_list(compiler *in, ng_operation list, column a, column b) {
    ng_heap_instruction loop = {.code = NG_HEAP_LIST, .operation = list, .operands = {a, b}};
    if (list == NG_OP_PRIMES) {
        if (!in->code.loop) loop.code = NG_HEAP_SIEVE_PRIMES;
        return open_divisors(in, loop, 2, INFINITY);
    }
    const ng_heap_bounds x = bounds_of(in, a);
    const ng_heap_bounds y = bounds_of(in, b);
    ng_heap_bounds items = ng_heap_between(0, y.most, x.excess);
    items.may_fail |= x.least < 0 || y.least < 2;
    if (list == NG_OP_RANGE) {
        loop.code = NG_HEAP_RANGE;
        items = ng_heap_between(x.least, fmax(x.least, y.most), y.excess);
        items.may_fail |= y.most - x.least >= NG_LONGEST_RANGE;
    }
    return ng_heap_open_loop(&in->code, loop, items);
}

static void compile_loop(compiler *in, const ng_step *loop) {
    const ng_step *list = ng_operand(in->formula, loop, 0);
    if (list->operation >= NG_OP_LIST) {
        for (; list; list = ng_rest_of(in->formula, list))
            compile_body(in, loop, compile_whole(in, list, 0));
        return;
    }
    const column x = in->code.loop ? compile_whole(in, list, 0) : NG_HEAP_ZERO;
    if (loop->size == 3 && !in->code.loop) {
        compile_sieved_triples(in, loop);
    } else if (list->operation == NG_OP_FACTORIZATIONS) {
        compile_factorizations(in, loop, x);
    } else if (list->operation == NG_OP_DIVISORS) {
        compile_divisors(in, loop, x);
    } else {
        compile_body(in, loop, open_list(in, list->operation, x, compile_whole(in, list, 1)));
        ng_heap_close_loop(&in->code);
    }
}

/* Whether it loops over the heap's own divisors, primes or factors. The sieve for three tries about
 * n^(2/3) products for each block, which for large heaps costs more than searching their divisors.
 */
static bool is_sieved(const compiler *in, const ng_step *step) {
    const ng_formula *const formula = in->formula;
    const size_t most_factors = in->code.heap_bounds.most < 0x1p34 ? 3 : 2;
    if (step->operation != NG_OP_FOR || step->size > most_factors) return false;
    const ng_step *const list = ng_operand(formula, step, 0);
    const ng_step *const x = ng_operand(formula, list, 0);
    return ng_needs_factors(list->operation) && x->operation == NG_OP_VARIABLE && !x->slot;
}

static void compile_inside(compiler *in, const ng_step *step, ng_heap_instruction loop) {
    ng_heap_open_loop(&in->code, loop, (ng_heap_bounds){0});
    compile_moves(in, step);
    ng_heap_close_loop(&in->code);
}

static void compile_moves(compiler *in, const ng_step *step) {
    if (in->code.program->is_too_long) return;
    if (step->operation == NG_OP_BOTH) {
        compile_moves(in, ng_operand(in->formula, step, 0));
        compile_moves(in, ng_operand(in->formula, step, 1));
    } else if (!in->code.loop && !is_sieved(in, step)) {
        compile_inside(in, step, (ng_heap_instruction){.code = NG_HEAP_EACH_HEAP});
    } else if (step->operation == NG_OP_FOR) {
        compile_loop(in, step);
    } else if (step->operation == NG_OP_IF) {
        const column condition = compile_value(in, ng_operand(in->formula, step, 0)).top;
        compile_inside(in, ng_operand(in->formula, step, 1),
                       (ng_heap_instruction){.code = NG_HEAP_FILTER, .operands = {condition}});
    } else {
        compile_offer(in, step);
    }
}

ng_heap_program *ng_heap_compile(const ng_formula *formula, uint64_t limit) {
    ng_heap_program *const program = calloc(1, sizeof *program);
    compiler *const in = calloc(1, sizeof *in);
    if (program && in) {
        in->formula = formula;
        program->width = (uint32_t)ng_max(formula->widest_choice, 1);
        ng_heap_assembler_begin(&in->code, program, limit);
        compile_moves(in, ng_formula_root(formula));
        ng_heap_assembler_finish(&in->code);
    }
    const bool is_made = program && in;
    free(in);
    if (is_made) return program;
    free(program);
    return NULL;
}
