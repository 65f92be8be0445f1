#include "core/heap/formula/columns.h"

#include "base/compiler.h"

#include <math.h>
#include <string.h>

typedef struct {
    int64_t *restrict out;
    const int64_t *restrict a, *restrict b;
    size_t rows;
} operands;

/* Few processors convert whole vectors of 64-bit integers, but below 2^52 a double has the same low
 * bits. */
static const double two_to_52 = 0x1p52;
static const int64_t its_bits = INT64_C(0x4330000000000000);

NG_INLINE double to_double(int64_t x) {
    double raised = 0;
    memcpy(&raised, &(int64_t){x | its_bits}, sizeof raised);
    return raised - two_to_52;
}

NG_INLINE int64_t to_whole(double x) {
    int64_t raised = 0;
    memcpy(&raised, &(double){x + two_to_52}, sizeof raised);
    return raised ^ its_bits;
}

typedef enum { QUOTIENT, REMAINDER, EXACT_QUOTIENT } division;

/* While a + b is below 2^53, rounding cannot carry a / b up to the next whole number. */
NG_INLINE bool divide(operands in, division wanted) {
    int64_t all_bits = 0;
    int64_t all_remainders = 0;
    for (size_t i = 0; i < in.rows; i++) {
        const double a = to_double(in.a[i]);
        const double b = to_double(in.b[i]);
        const double quotient = floor(a / b);
        const int64_t remainder = to_whole(a - quotient * b);
        in.out[i] = wanted == REMAINDER ? remainder : to_whole(quotient);
        all_bits |= in.a[i] | in.b[i] | (int64_t)((uint64_t)in.b[i] - 1);
        all_remainders |= remainder;
    }
    return !(all_bits >> 52) && (wanted != EXACT_QUOTIENT || !all_remainders);
}

NG_INLINE bool add(operands in, bool subtracts) {
    uint64_t overflows = 0; /* in its sign */
    for (size_t i = 0; i < in.rows; i++) {
        const uint64_t a = (uint64_t)in.a[i];
        const uint64_t b = subtracts ? ~(uint64_t)in.b[i] : (uint64_t)in.b[i];
        const uint64_t sum = a + b + subtracts;
        overflows |= (a ^ sum) & (b ^ sum);
        in.out[i] = (int64_t)sum;
    }
    return !(overflows >> 63);
}

NG_INLINE bool multiply(operands in) {
    bool overflows = false;
    for (size_t i = 0; i < in.rows; i++)
        overflows |= __builtin_mul_overflow(in.a[i], in.b[i], &in.out[i]);
    return !overflows;
}

NG_INLINE bool require_below(operands in) {
    int64_t fails = 0;
    for (size_t i = 0; i < in.rows; i++) fails |= (in.out[i] = in.a[i]) >= in.b[i];
    return !fails;
}

NG_INLINE bool apply(operands in, ng_operation operation, bool may_fail) {
#define EACH_ROW(value)                                                                            \
    for (size_t i = 0; i < in.rows; i++) in.out[i] = (value);                                      \
    return true
    switch (operation) {
    case NG_OP_ADD:
        if (may_fail) return add(in, false);
        EACH_ROW(in.a[i] + in.b[i]);
    case NG_OP_SUBTRACT:
        if (may_fail) return add(in, true);
        EACH_ROW(in.a[i] - in.b[i]);
    case NG_OP_MULTIPLY: return multiply(in);
    case NG_OP_DIVIDE: return divide(in, QUOTIENT);
    case NG_OP_MODULO: return divide(in, REMAINDER);
    case NG_OP_MIN: EACH_ROW(in.a[i] < in.b[i] ? in.a[i] : in.b[i]);
    case NG_OP_MAX: EACH_ROW(in.a[i] > in.b[i] ? in.a[i] : in.b[i]);
    case NG_OP_LESS: EACH_ROW(in.a[i] < in.b[i]);
    case NG_OP_AT_MOST: EACH_ROW(in.a[i] <= in.b[i]);
    case NG_OP_EQUAL: EACH_ROW(in.a[i] == in.b[i]);
    case NG_OP_UNEQUAL: EACH_ROW(in.a[i] != in.b[i]);
    default: return false;
    }
}

NG_INLINE bool choose(operands in, const int64_t *restrict otherwise) {
    EACH_ROW(in.b[i] ^ ((in.b[i] ^ otherwise[i]) & -(int64_t)(in.a[i] == 0)));
}

NG_CLONED_FOR(NG_X86_V4, NG_X86_V3)
bool ng_heap_fill_column(const ng_heap_program *program, ng_heap_numbers *columns, size_t at,
                         size_t rows) {
    const ng_heap_instruction *const instruction = &program->instructions[at];
    const operands in = {.out = columns[at].rows,
                         .a = columns[instruction->operands[0]].rows,
                         .b = columns[instruction->operands[1]].rows,
                         .rows = rows};
    switch (instruction->code) {
    case NG_HEAP_APPLY: return apply(in, instruction->operation, instruction->may_fail);
    case NG_HEAP_EXACT: return divide(in, EXACT_QUOTIENT);
    case NG_HEAP_BELOW: return require_below(in);
    case NG_HEAP_SELECT: return choose(in, columns[instruction->operands[2]].rows);
    case NG_HEAP_GATHER: EACH_ROW(in.a[in.b[i]]);
    default: return false;
    }
}
