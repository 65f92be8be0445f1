#include "core/heap/formula/literal.h"

#include "core/formula/fraction.h"
#include "core/heap/window/moves.h"

typedef struct {
    ng_scope scope;
    ng_heap_moves *moves;
} reading;

static ng_fault offer(reading *in, const ng_step *step);

static ng_fault offer_choice(const reading *in, const ng_step *step) {
    const ng_formula *const formula = in->scope.formula;
    const bool is_choice = step->operation == NG_OP_TUPLE;
    uint64_t left[NG_WIDEST_TUPLE];
    size_t count = 0;
    bool is_move = true;
    for (; step; step = is_choice ? ng_rest_of(formula, step) : NULL) {
        int64_t heap = 0;
        NG_UNLESS_FAULT(
            ng_whole_of(&in->scope, is_choice ? ng_operand(formula, step, 0) : step, &heap));
        if (heap >= in->scope.variables[0]) ng_heap_offer(in->moves, (uint64_t)heap); /* fails */
        is_move &= heap >= 0;
        left[count++] = (uint64_t)heap;
    }
    if (is_move && is_choice) ng_heap_offer_choice(in->moves, left, count);
    else if (is_move) ng_heap_offer(in->moves, *left);
    return NG_FINE;
}

static ng_fault offer_with(reading *in, const ng_step *loop, int64_t last_variable) {
    in->scope.variables[loop->slot + loop->size - 1] = last_variable;
    return offer(in, ng_operand(in->scope.formula, loop, 1));
}

/* Sets the variables from `slot` on to factors of `rest`, in rising order from `least`. Those are
 * among the items from `first` to before `end`. */
static ng_fault offer_factorizations(reading *in, const ng_step *loop, size_t slot, int64_t rest,
                                     int64_t least, size_t first, size_t end) {
    if (slot + 1 == (size_t)loop->slot + loop->size) return offer_with(in, loop, rest);
    const int64_t most = (int64_t)ng_isqrt((uint64_t)rest);
    for (size_t i = first; i < end && ng_heap_may_go_on(in->moves, NG_HEAP_SLOW_WORK); i++) {
        const int64_t factor = (int64_t)in->scope.scratch->items.items[i];
        if (factor < least || factor > most || rest % factor) continue;
        in->scope.variables[slot] = factor;
        NG_UNLESS_FAULT(
            offer_factorizations(in, loop, slot + 1, rest / factor, factor, first, end));
    }
    return NG_FINE;
}

static ng_fault offer_for_function(reading *in, const ng_step *loop, ng_operation list, int64_t x,
                                   int64_t base) {
    ng_list *const items = &in->scope.scratch->items;
    const size_t first = items->count;
    const bool factorizes = list == NG_OP_FACTORIZATIONS;
    NG_UNLESS_FAULT(ng_whole_list(in->scope.scratch, factorizes ? NG_OP_DIVISORS : list, x, base));
    const size_t end = items->count;
    if (factorizes) NG_UNLESS_FAULT(offer_factorizations(in, loop, loop->slot, x, 2, first, end));
    for (size_t i = first;
         !factorizes && i < end && ng_heap_may_go_on(in->moves, NG_HEAP_SLOW_WORK); i++)
        NG_UNLESS_FAULT(offer_with(in, loop, (int64_t)items->items[i]));
    items->count = first;
    return NG_FINE;
}

static ng_fault offer_for_range(reading *in, const ng_step *loop, int64_t first, int64_t last) {
    if (ng_is_long_range(first, last)) return NG_LONG_RANGE;
    for (int64_t i = 0;
         first <= last && i <= last - first && ng_heap_may_go_on(in->moves, NG_HEAP_SLOW_WORK); i++)
        NG_UNLESS_FAULT(offer_with(in, loop, first + i));
    return NG_FINE;
}

static ng_fault offer_for_each(reading *in, const ng_step *loop) {
    const ng_formula *const formula = in->scope.formula;
    const ng_step *list = ng_operand(formula, loop, 0);
    int64_t operands[2] = {0};
    if (list->operation >= NG_OP_LIST) {
        for (; list && ng_heap_may_go_on(in->moves, NG_HEAP_SLOW_WORK);
             list = ng_rest_of(formula, list)) {
            NG_UNLESS_FAULT(ng_whole_of(&in->scope, ng_operand(formula, list, 0), operands));
            NG_UNLESS_FAULT(offer_with(in, loop, *operands));
        }
        return NG_FINE;
    }
    for (size_t i = 0; i < list->operand_count; i++)
        NG_UNLESS_FAULT(ng_whole_of(&in->scope, ng_operand(formula, list, i), &operands[i]));
    if (list->operation == NG_OP_RANGE) return offer_for_range(in, loop, operands[0], operands[1]);
    return offer_for_function(in, loop, list->operation, operands[0], operands[1]);
}

static ng_fault offer(reading *in, const ng_step *step) {
    const ng_formula *const formula = in->scope.formula;
    ng_fraction condition = {1, 1};
    switch (step->operation) {
    case NG_OP_FOR: return offer_for_each(in, step);
    case NG_OP_BOTH: NG_UNLESS_FAULT(offer(in, ng_operand(formula, step, 0))); break;
    case NG_OP_IF:
        NG_UNLESS_FAULT(ng_fraction_of(&in->scope, ng_operand(formula, step, 0), &condition));
        break;
    default: return offer_choice(in, step);
    }
    return condition.top ? offer(in, ng_operand(formula, step, 1)) : NG_FINE;
}

void ng_heap_offer_formula(void *context, const ng_heap *heap, ng_heap_moves *moves) {
    ng_scratch *const scratch = &moves->scratch;
    reading in = {{.formula = context, .scratch = scratch, .variables = {(int64_t)heap->n}}, moves};
    scratch->items.count = 0;
    scratch->factored = heap->prime_count ? (int64_t)heap->n : 0;
    scratch->factors.count = heap->prime_count;
    for (size_t i = 0; i < heap->prime_count; i++) {
        scratch->factors.primes[i] = heap->primes[i];
        scratch->factors.exponents[i] = heap->exponents[i];
    }
    const ng_fault fault = offer(&in, ng_formula_root(context));
    if (fault == NG_FINE) return;
    ng_error reason;
    ng_describe(&reason, "it %s", ng_fault_text(fault));
    ng_heap_fail(moves, reason.message);
    if (fault == NG_LACKS_MEMORY) moves->status = NG_OUT_OF_MEMORY(&moves->error);
}
