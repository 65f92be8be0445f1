#include "core/formula/fraction.h"

#include "base/compiler.h"

static ng_fault reduce(ng_wide top, ng_wide bottom, ng_fraction *value) {
    if (!bottom) return NG_DIVIDES_BY_0;
    if (bottom != 1) {
        ng_wide common = bottom;
        for (ng_wide rest = top % bottom; rest;) {
            const ng_wide next = common % rest;
            common = rest;
            rest = next;
        }
        if ((common < 0) != (bottom < 0)) common = -common;
        top /= common;
        bottom /= common;
    }
    *value = (ng_fraction){(int64_t)top, (int64_t)bottom};
    return value->top == top && value->bottom == bottom ? NG_FINE : NG_OVERFLOW;
}

static ng_wide round_down(ng_wide top, ng_wide bottom) {
    return top / bottom - (top % bottom && (top < 0) != (bottom < 0));
}

static ng_fault power(ng_fraction base, ng_fraction exponent, ng_fraction *value) {
    if (exponent.bottom != 1) return NG_NOT_WHOLE;
    if (exponent.top < 0) NG_UNLESS_FAULT(reduce(base.bottom, base.top, &base));
    /* Only -1, 0 and 1 have so high a power, and theirs repeat. */
    const int64_t times = exponent.top == INT64_MIN ? 64 : labs(exponent.top);
    NG_UNLESS_FAULT(ng_whole_apply(NULL, NG_OP_POWER, 0, base.top, times, &value->top));
    return ng_whole_apply(NULL, NG_OP_POWER, 0, base.bottom, times, &value->bottom);
}

static ng_fault apply(ng_scratch *scratch, const ng_step *step, ng_fraction x, ng_fraction y,
                      ng_fraction *value) {
    const ng_wide a = (ng_wide)x.top * y.bottom;
    const ng_wide b = (ng_wide)y.top * x.bottom;
    const ng_wide bottom = (ng_wide)x.bottom * y.bottom;
    switch (step->operation) {
    case NG_OP_NEGATE: return reduce(-a, bottom, value);
    case NG_OP_ABS: return reduce(a < 0 ? -a : a, bottom, value);
    case NG_OP_FLOOR: return reduce(round_down(a, bottom), 1, value);
    case NG_OP_CEIL: return reduce(-round_down(-a, bottom), 1, value);
    case NG_OP_ADD: return reduce(a + b, bottom, value);
    case NG_OP_SUBTRACT: return reduce(a - b, bottom, value);
    case NG_OP_MULTIPLY: return reduce((ng_wide)x.top * y.top, bottom, value);
    case NG_OP_DIVIDE: return reduce(a, b, value);
    case NG_OP_MODULO: return b ? reduce(a - round_down(a, b) * b, bottom, value) : NG_DIVIDES_BY_0;
    case NG_OP_POWER: return power(x, y, value);
    case NG_OP_MIN: return reduce(a < b ? a : b, bottom, value);
    case NG_OP_MAX: return reduce(a > b ? a : b, bottom, value);
    case NG_OP_LESS: return reduce(a < b, 1, value);
    case NG_OP_AT_MOST: return reduce(a <= b, 1, value);
    case NG_OP_EQUAL: return reduce(a == b, 1, value);
    case NG_OP_UNEQUAL: return reduce(a != b, 1, value);
    case NG_OP_NOT: return reduce(!a, 1, value);
    default:
        value->bottom = 1;
        if (bottom != 1) return NG_NOT_WHOLE;
        return ng_whole_apply(scratch, step->operation, step->folded, x.top, y.top, &value->top);
    }
}

static ng_fault operate(const ng_scope *scope, const ng_step *step, ng_fraction *value) {
    const ng_formula *const formula = scope->formula;
    NG_UNLESS_FAULT(ng_fraction_of(scope, ng_operand(formula, step, 0), value));
    if (step->operation == NG_OP_CONDITIONAL)
        return ng_fraction_of(scope, ng_operand(formula, step, value->top ? 1 : 2), value);
    if (step->operation == NG_OP_AND || step->operation == NG_OP_OR) {
        const bool is_settled = (value->top != 0) == (step->operation == NG_OP_OR);
        return is_settled ? NG_FINE : ng_fraction_of(scope, ng_operand(formula, step, 1), value);
    }
    ng_fraction second = {0, 1};
    if (step->operand_count > 1)
        NG_UNLESS_FAULT(ng_fraction_of(scope, ng_operand(formula, step, 1), &second));
    return apply(scope->scratch, step, *value, second, value);
}

ng_fault ng_fraction_of(const ng_scope *scope, const ng_step *step, ng_fraction *value) {
    if (step->operand_count) return operate(scope, step, value);
    *value = step->operation == NG_OP_NUMBER ? step->number
                                             : (ng_fraction){scope->variables[step->slot], 1};
    return value->bottom ? NG_FINE : NG_OVERFLOW;
}

ng_fault ng_whole_of(const ng_scope *scope, const ng_step *step, int64_t *value) {
    ng_fraction found;
    NG_UNLESS_FAULT(ng_fraction_of(scope, step, &found));
    *value = found.top;
    return found.bottom == 1 ? NG_FINE : NG_NOT_WHOLE;
}
