#include "core/heap/formula/assembler.h"

#include <math.h>

typedef ng_heap_column column;

static column add(ng_heap_assembler *code, ng_heap_instruction instruction, ng_heap_bounds bounds) {
    ng_heap_program *const program = code->program;
    program->is_too_long |= program->count == NG_HEAP_MOST_INSTRUCTIONS;
    if (program->is_too_long) return NG_HEAP_ZERO;
    const column added = program->count++;
    program->never_fails &= !bounds.may_fail;
    instruction.may_fail = bounds.may_fail;
    bounds.may_fail = false;
    program->instructions[added] = instruction;
    code->facts[added] =
        (ng_heap_column_facts){.value = added, .loop = code->loop, .bounds = bounds};
    return added;
}

static bool is_constant(const ng_heap_assembler *code, column value) {
    return code->program->instructions[value].code == NG_HEAP_CONSTANT;
}

static bool is_in_reach(const ng_heap_assembler *code, size_t at) {
    return !code->program->instructions[code->facts[at].loop].end;
}

column ng_heap_constant(ng_heap_assembler *code, int64_t number) {
    for (column at = 0; at < code->program->count; at++)
        if (is_constant(code, at) && code->program->instructions[at].constant == number) return at;
    ng_heap_bounds bounds = ng_heap_between((double)number, (double)number, INFINITY);
    bounds.may_fail = false;
    return add(code, (ng_heap_instruction){.code = NG_HEAP_CONSTANT, .constant = number}, bounds);
}

void ng_heap_assembler_begin(ng_heap_assembler *code, ng_heap_program *program, uint64_t limit) {
    code->program = program;
    code->guard = NG_HEAP_ONE;
    code->heap_bounds = ng_heap_between(1, fmax((double)limit, 2), 0);
    program->never_fails = true;
    ng_heap_constant(code, 0);
    ng_heap_constant(code, 1);
}

static column gather(ng_heap_assembler *code, column from, column rows) {
    return add(code, (ng_heap_instruction){.code = NG_HEAP_GATHER, .operands = {from, rows}},
               (ng_heap_bounds){0});
}

/* The column that has a value for the rows of the open loop. It comes from the nearest copy. */
static column bring_in(ng_heap_assembler *code, column value) {
    if (is_constant(code, value) || code->program->is_too_long) return value;
    column copy = (column)(code->program->count - 1);
    while (code->facts[copy].value != value || !is_in_reach(code, copy)) copy--;
    if (code->facts[copy].loop == code->loop) return copy;
    column rows = code->loop;
    for (column loop = code->facts[code->loop].outer; loop != code->facts[copy].loop;
         loop = code->facts[loop].outer)
        rows = gather(code, loop, rows);
    const column brought = gather(code, copy, rows);
    if (brought) code->facts[brought].value = value;
    return brought;
}

static column add_once(ng_heap_assembler *code, ng_heap_instruction wanted, const column values[3],
                       ng_heap_bounds bounds) {
    for (column at = 0; at < code->program->count; at++) {
        const ng_heap_instruction *const known = &code->program->instructions[at];
        if (known->code == wanted.code && known->operation == wanted.operation &&
            known->folded == wanted.folded && is_in_reach(code, at) &&
            !memcmp(code->facts[at].operands, values, sizeof code->facts->operands))
            return at;
    }
    for (size_t i = 0; i < 3; i++) wanted.operands[i] = bring_in(code, values[i]);
    wanted.heaps = bring_in(code, code->heap);
    const column added = add(code, wanted, bounds);
    if (added) memcpy(code->facts[added].operands, values, sizeof code->facts->operands);
    return added;
}

column ng_heap_select(ng_heap_assembler *code, column condition, column if_true, column if_false) {
    if (if_true == if_false) return if_true;
    if (is_constant(code, condition)) return condition == NG_HEAP_ZERO ? if_false : if_true;
    return add_once(code, (ng_heap_instruction){.code = NG_HEAP_SELECT},
                    (column[]){condition, if_true, if_false},
                    ng_heap_either(code->facts[if_true].bounds, code->facts[if_false].bounds));
}

/* Whether the result is known without an instruction. */
static bool folds(ng_heap_assembler *code, const ng_heap_instruction *operation, column a, column b,
                  column *result) {
    const bool multiplies = operation->operation == NG_OP_MULTIPLY;
    const bool divides = operation->operation == NG_OP_DIVIDE || operation->code == NG_HEAP_EXACT;
    *result = multiplies && a == NG_HEAP_ONE ? b : a;
    if ((multiplies && a == NG_HEAP_ONE) || ((multiplies || divides) && b == NG_HEAP_ONE))
        return true;
    if (operation->code == NG_HEAP_BELOW) return code->facts[a].bounds.excess < 0;
    int64_t number = 0;
    if (operation->code != NG_HEAP_APPLY || !is_constant(code, a) || !is_constant(code, b) ||
        ng_whole_apply(&code->scratch, operation->operation, operation->folded,
                       code->program->instructions[a].constant,
                       code->program->instructions[b].constant, &number) != NG_FINE)
        return false;
    *result = ng_heap_constant(code, number);
    return true;
}

column ng_heap_emit(ng_heap_assembler *code, ng_heap_instruction operation, column a, column b) {
    column result = NG_HEAP_ZERO;
    if (folds(code, &operation, a, b, &result)) return result;
    const ng_heap_bounds bounds =
        operation.code == NG_HEAP_APPLY
            ? ng_heap_bounds_of(operation.operation, code->facts[a].bounds, code->facts[b].bounds)
            : ng_heap_unbounded();
    /* Nothing fails on 2 and 2. */
    if (bounds.may_fail && code->guard != NG_HEAP_ONE) {
        const column two = ng_heap_constant(code, 2);
        a = ng_heap_select(code, code->guard, a, two);
        b = ng_heap_select(code, code->guard, b, two);
    }
    return add_once(code, operation, (column[]){a, b, NG_HEAP_ZERO}, bounds);
}

void ng_heap_emit_offer(ng_heap_assembler *code, const column *left) {
    ng_heap_instruction offer = {.code = NG_HEAP_OFFER, .heaps = bring_in(code, code->heap)};
    for (size_t i = 0; i < code->program->width; i++) offer.operands[i] = bring_in(code, left[i]);
    add(code, offer, (ng_heap_bounds){0});
}

column ng_heap_more_items(ng_heap_assembler *code, ng_heap_bounds items) {
    return add(code, (ng_heap_instruction){.code = NG_HEAP_ITEMS}, items);
}

column ng_heap_open_loop(ng_heap_assembler *code, ng_heap_instruction loop, ng_heap_bounds items) {
    const bool is_outermost = loop.code < NG_HEAP_FILTER;
    for (size_t i = 0; i < 2; i++) loop.operands[i] = bring_in(code, loop.operands[i]);
    if (!is_outermost) loop.heaps = bring_in(code, code->heap);
    const column opened = add(code, loop, code->heap_bounds);
    if (!opened) return NG_HEAP_ZERO;
    code->facts[opened].outer = code->loop;
    code->facts[opened].loop = code->loop = opened;
    if (is_outermost) code->heap = opened;
    return ng_heap_more_items(code, items);
}

void ng_heap_close_loop(ng_heap_assembler *code) {
    if (code->program->is_too_long) return;
    code->program->instructions[code->loop].end = code->program->count;
    code->loop = code->facts[code->loop].outer;
}

void ng_heap_assembler_finish(ng_heap_assembler *code) {
    bool is_used[NG_HEAP_MOST_INSTRUCTIONS] = {false};
    for (size_t at = code->program->count; at-- > 0;) {
        ng_heap_instruction *const instruction = &code->program->instructions[at];
        const bool is_value =
            instruction->code > NG_HEAP_ITEMS && instruction->code < NG_HEAP_OFFER;
        if (is_value && !is_used[at] && !instruction->may_fail) {
            instruction->code = NG_HEAP_UNUSED;
            continue;
        }
        is_used[instruction->heaps] = true;
        for (size_t i = 0; i < NG_WIDEST_TUPLE; i++) is_used[instruction->operands[i]] = true;
    }
    ng_scratch_free(&code->scratch);
}
