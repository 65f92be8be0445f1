#include "core/subtraction/sets/growth.h"

#include <math.h>

typedef ng_sub_growth growth;
typedef ng_sub_rate rate;

static const rate level = {0, 0};

/* A lower bound is cut down to this, so that only a missing bound is ever infinite. */
static const long double huge = 1e1000L;

static bool is_at_least(rate a, rate b) {
    return a.constant >= b.constant && a.per_log >= b.per_log;
}
static long double times(long double a, long double b) { return a == 0 || b == 0 ? 0 : a * b; }
static rate scale(rate a, long double by) { return (rate){times(a.constant, by), a.per_log * by}; }
static rate plus(rate a, rate b) { return (rate){a.constant + b.constant, a.per_log + b.per_log}; }

static bool is_constant(growth f) { return f.least_step == 0 && f.most_step == 0; }
static bool rises_from(growth f, long double least) {
    return f.value >= least && f.least_step >= 0;
}

growth ng_sub_any_growth(long double value, long double log_size) {
    return (growth){value,
                    log_size,
                    .least_step = -INFINITY,
                    .most_step = INFINITY,
                    .least_rate.constant = -INFINITY,
                    .most_rate.constant = INFINITY};
}

static growth negate(growth f) {
    const long double least_step = -f.most_step;
    f.most_step = -f.least_step;
    f.least_step = least_step;
    f.value = -f.value;
    return f;
}

growth ng_sub_tighten_growth(growth f) {
    if (isnan(f.least_step)) f.least_step = -INFINITY;
    if (isnan(f.most_step)) f.most_step = INFINITY;
    if (f.value < 0) return negate(ng_sub_tighten_growth(negate(f)));
    f.keeps_sign |= f.value > 0 && f.least_step >= 0;
    if (f.keeps_sign && f.least_step >= 0 && !is_at_least(f.least_rate, level))
        f.least_rate = level;
    if (f.keeps_sign && is_at_least(f.least_rate, level))
        f.least_step = fmaxl(f.least_step, times(f.value, expm1l(f.least_rate.constant)));
    if (is_at_least(level, f.most_rate)) {
        f.least_step = fmaxl(f.least_step, -2 * f.value);
        f.most_step = fminl(f.most_step, 2 * f.value);
    }
    f.least_step = fminl(f.least_step, huge);
    f.most_step = fmaxl(f.most_step, -huge);
    f.least_rate.constant = fminl(f.least_rate.constant, huge);
    f.most_rate.constant = fmaxl(f.most_rate.constant, -huge);
    return f;
}

static growth add(growth sum, growth f, growth g) {
    if (f.log_size < g.log_size) return add(sum, g, f);
    sum.least_step = f.least_step + g.least_step;
    sum.most_step = f.most_step + g.most_step;
    const bool keep_signs = f.keeps_sign && g.keeps_sign;
    const bool agree = keep_signs && (f.value > 0) == (g.value > 0);
    const long double share = expl(g.log_size - f.log_size);
    if (share < 1 && is_at_least(f.least_rate, g.most_rate)) {
        /* The sum is f (1 + g/f), and |g/f| never grows. */
        const long double slack =
            (agree ? 0 : -log1pl(-share)) + (agree || !keep_signs ? log1pl(share) : 0);
        sum.keeps_sign = f.keeps_sign;
        sum.least_rate = plus(f.least_rate, (rate){keep_signs && !agree ? 0 : -slack, 0});
        sum.most_rate = plus(f.most_rate, (rate){agree ? 0 : slack, 0});
    } else if (agree) {
        sum.keeps_sign = true;
        sum.least_rate = (rate){fminl(f.least_rate.constant, g.least_rate.constant),
                                fminl(f.least_rate.per_log, g.least_rate.per_log)};
        sum.most_rate = (rate){fmaxl(f.most_rate.constant, g.most_rate.constant),
                               fmaxl(f.most_rate.per_log, g.most_rate.per_log)};
    }
    return sum;
}

static growth multiply(growth product, growth f, growth g) {
    if (is_constant(f) && !is_constant(g)) return multiply(product, g, f);
    if (g.value < 0) return multiply(product, negate(f), negate(g));
    product.keeps_sign = f.keeps_sign && g.keeps_sign;
    product.least_rate = plus(f.least_rate, g.least_rate);
    product.most_rate = plus(f.most_rate, g.most_rate);
    if (is_constant(g) && isnormal(g.value)) {
        product.least_step = f.least_step * g.value;
        product.most_step = f.most_step * g.value;
    } else if (rises_from(f, 0) && rises_from(g, 0)) {
        product.least_step = times(f.least_step, g.value) + times(g.least_step, f.value);
    }
    return product;
}

/* To a power that does not change. */
static growth raise_to(growth power, growth base, long double exponent) {
    power.keeps_sign = base.keeps_sign;
    power.least_rate = scale(exponent < 0 ? base.most_rate : base.least_rate, exponent);
    power.most_rate = scale(exponent < 0 ? base.least_rate : base.most_rate, exponent);
    if (is_constant(base)) power.least_step = power.most_step = 0;
    else if (exponent >= 1 && rises_from(base, 1))
        power.least_step = times(base.least_step, powl(base.value, exponent - 1));
    return power;
}

static growth divide(growth quotient, growth f, growth g) {
    return multiply(quotient, f, raise_to(ng_sub_any_growth(1 / g.value, -g.log_size), g, -1));
}

/* For a function whose logarithm gains from `least` to `most` when x gains 1. */
static growth follow(growth f, growth x, long double least, long double most) {
    f.keeps_sign = true;
    f.least_rate.constant = times(x.least_step, least);
    f.most_rate.constant = times(x.most_step, most);
    return f;
}

static growth exponentiate(growth power, growth base, growth x) {
    if (is_constant(x)) return isfinite(x.value) ? raise_to(power, base, x.value) : power;
    if (is_constant(base) && base.keeps_sign) {
        const long double gain = fabsl(base.log_size);
        power = follow(power, base.log_size < 0 ? negate(x) : x, gain, gain);
        power.keeps_sign = base.value > 0;
        return power;
    }
    return rises_from(base, 1) && rises_from(x, 0) ? follow(power, x, base.log_size, INFINITY)
                                                   : power;
}

static growth factorial(growth f, growth x, uint64_t k) {
    if (!rises_from(x, 0)) return f;
    const long double slope = x.least_step;
    if (slope != x.most_step) return follow(f, x, log1pl(x.value), INFINITY);
    /* Each of its new factors x + i, times K / n, lies between its value at K and slope * K. */
    f = follow(f, x, logl(fminl(slope * k, x.value + 1)), logl(fmaxl(slope * k, x.value + slope)));
    f.least_rate.per_log = f.most_rate.per_log = slope;
    return f;
}

static growth binomial(growth f, growth top, growth bottom, uint64_t k) {
    /* Past 2^53, these values are not exact enough to subtract. */
    if (top.value > 0x1p52L && !is_constant(bottom)) return f;
    const long double difference = top.value - bottom.value;
    const growth rest =
        add(ng_sub_any_growth(difference, logl(fabsl(difference))), top, negate(bottom));
    if (!rises_from(bottom, 0) || !rises_from(rest, 0)) return f;
    const growth any = ng_sub_any_growth(1, 0);
    f = divide(f, factorial(any, top, k),
               multiply(any, factorial(any, bottom, k), factorial(any, rest, k)));
    f.least_step = 0; /* by Pascal's rule */
    return f;
}

/* Neighbouring odd primes are at least 2 apart, and from 29 on within a fifth (Nagura, 1952). */
static growth prime(growth f, growth index) {
    if (!rises_from(index, 2)) return f;
    f = follow(f, index, 0, index.value < 10 ? INFINITY : logl(1.2L));
    f.least_step = 2 * index.least_step;
    return f;
}

static growth with_steps(growth f, long double least, long double most) {
    f.least_step = least;
    f.most_step = most;
    return f;
}

static growth absolute(growth f, growth x) {
    if (x.value < 0) x = negate(x);
    if (x.keeps_sign || x.least_step >= 0) return x;
    const long double largest = fmaxl(-x.least_step, x.most_step);
    return with_steps(f, -largest, largest);
}

/* For a remainder or a gcd, which lies between 0 and its second operand. */
static growth bounded_by(growth f, growth bound) {
    const long double size = fabsl(bound.value);
    return is_constant(bound) && size > 0 ? with_steps(f, -size, size) : f;
}

/* A root gains no more than its argument does, over twice the root. */
static growth whole_root(growth f, growth x) {
    return rises_from(x, 1)
               ? with_steps(f, 0, ceill(x.most_step / (2 * sqrtl(fminl(x.value, huge)))))
               : f;
}

static growth apply(growth f, ng_operation operation, const growth *operands, uint64_t k) {
    switch (operation) {
    case NG_OP_NEGATE: return negate(operands[0]);
    case NG_OP_FACTORIAL: return factorial(f, operands[0], k);
    case NG_OP_PRIME: return prime(f, operands[0]);
    case NG_OP_FIBONACCI:
        return rises_from(operands[0], 10) ? follow(f, operands[0], logl(1.617L), logl(1.619L)) : f;
    case NG_OP_ADD: return add(f, operands[0], operands[1]);
    case NG_OP_SUBTRACT: return add(f, operands[0], negate(operands[1]));
    case NG_OP_MULTIPLY: return multiply(f, operands[0], operands[1]);
    case NG_OP_DIVIDE: return divide(f, operands[0], operands[1]);
    case NG_OP_POWER: return exponentiate(f, operands[0], operands[1]);
    case NG_OP_BINOMIAL: return binomial(f, operands[0], operands[1], k);
    case NG_OP_ABS: return absolute(f, operands[0]);
    case NG_OP_FLOOR:
    case NG_OP_CEIL:
        return with_steps(f, floorl(operands[0].least_step), ceill(operands[0].most_step));
    case NG_OP_MIN:
    case NG_OP_MAX:
        return with_steps(f, fminl(operands[0].least_step, operands[1].least_step),
                          fmaxl(operands[0].most_step, operands[1].most_step));
    case NG_OP_GCD: return bounded_by(f, operands[is_constant(operands[1])]);
    case NG_OP_MODULO: return bounded_by(f, operands[1]);
    case NG_OP_ISQRT: return whole_root(f, operands[0]);
    case NG_OP_ISPRIME: return with_steps(f, -1, 1);
    default: return f;
    }
}

growth ng_sub_growth_of(growth result, ng_operation operation, const growth *operands, uint64_t k) {
    return ng_sub_tighten_growth(apply(result, operation, operands, k));
}
