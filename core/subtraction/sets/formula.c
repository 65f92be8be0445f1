/* Parses a formula by recursive descent. From the loosest to the tightest, its operators are + and
 * -, * and /, a sign, ^ (which groups to the right), and !. */
#include "core/subtraction/sets/formula.h"

#include "base/compiler.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

static const struct {
    const char *name;
    ng_sub_operation operation;
} functions[] = {
    {"prime", NG_SUB_PRIME}, {"fibonacci", NG_SUB_FIBONACCI}, {"binomial", NG_SUB_BINOMIAL}};

typedef struct {
    ng_sub_formula *formula;
    const char *at;
    uint32_t depth;
    bool has_n;
    ng_error *error;
} parser;

static char peek(parser *reading) {
    reading->at += strspn(reading->at, " \t\r\n");
    return *reading->at;
}

static bool take(parser *reading, const char *symbol) {
    peek(reading);
    if (strncmp(reading->at, symbol, strlen(symbol)) != 0) return false;
    reading->at += strlen(symbol);
    return true;
}

static ng_status expected(parser *reading, const char *what) {
    if (!peek(reading))
        return NG_FAIL(reading->error, NG_BAD_INPUT, "the formula ends where it needs %s", what);
    return NG_FAIL(reading->error, NG_BAD_INPUT, "the formula needs %s at '%.20s'", what,
                   reading->at);
}

/* Each step stands for a character of the text or more, so there is room. */
static ng_status emit(const parser *reading, ng_sub_operation operation) {
    reading->formula->steps[reading->formula->count++] = (ng_sub_step){.operation = operation};
    return NG_OK;
}

static ng_status parse_sum(parser *reading);

static ng_status expect_after_value(parser *reading, const char *symbol, const char *what) {
    if (*symbol ? take(reading, symbol) : !peek(reading)) return NG_OK;
    const bool is_factor = isalnum((unsigned char)peek(reading)) || peek(reading) == '(';
    return expected(reading, is_factor ? "an operator such as *" : what);
}

static ng_status parse_arguments(parser *reading, ng_sub_operation operation) {
    if (!take(reading, "(")) return expected(reading, "a (");
    NG_TRY(parse_sum(reading));
    if (operation == NG_SUB_BINOMIAL) {
        NG_TRY(expect_after_value(reading, ",", "a comma and a second argument"));
        NG_TRY(parse_sum(reading));
    }
    NG_TRY(expect_after_value(reading, ")", "a )"));
    return emit(reading, operation);
}

static ng_status parse_name(parser *reading) {
    const char *const name = reading->at;
    while (isalpha((unsigned char)*reading->at)) reading->at++;
    const size_t length = (size_t)(reading->at - name);
    if (length == 1 && tolower((unsigned char)*name) == 'n') {
        reading->has_n = true;
        return emit(reading, NG_SUB_PUSH_N);
    }
    for (size_t i = 0; i < NG_LENGTH(functions); i++)
        if (length == strlen(functions[i].name) && !strncasecmp(name, functions[i].name, length))
            return parse_arguments(reading, functions[i].operation);
    return NG_FAIL(reading->error, NG_BAD_INPUT,
                   "a formula knows n, prime, fibonacci and binomial, but not '%.*s'",
                   (int)ng_min(length, 40), name);
}

static ng_status parse_digits(parser *reading) {
    ng_sub_formula *const formula = reading->formula;
    const size_t length = strspn(reading->at, "0123456789");
    formula->steps[formula->count++] = (ng_sub_step){
        NG_SUB_PUSH_NUMBER, (uint16_t)(reading->at - formula->text), (uint16_t)length};
    reading->at += length;
    if (*reading->at != '.' && tolower((unsigned char)*reading->at) != 'e') return NG_OK;
    return NG_FAIL(reading->error, NG_BAD_INPUT,
                   "a formula's numbers are plain digits; write 3/2 for 1.5, and 10^6 for 1e6");
}

static ng_status parse_value(parser *reading) {
    if (isdigit((unsigned char)peek(reading))) return parse_digits(reading);
    if (isalpha((unsigned char)peek(reading))) return parse_name(reading);
    if (!take(reading, "(")) return expected(reading, "a number, n or a (");
    NG_TRY(parse_sum(reading));
    return expect_after_value(reading, ")", "a )");
}

static ng_status parse_signed(parser *reading);

static ng_status parse_power(parser *reading) {
    NG_TRY(parse_value(reading));
    if (take(reading, "!")) emit(reading, NG_SUB_FACTORIAL);
    if (peek(reading) == '!')
        return NG_FAIL(reading->error, NG_BAD_INPUT,
                       "a formula has no double factorial; for a factorial's own, write (n!)!");
    if (!take(reading, "^") && !take(reading, "**")) return NG_OK;
    NG_TRY(parse_signed(reading));
    return emit(reading, NG_SUB_POWER);
}

/* Every kind of nesting comes through here. */
static ng_status parse_signed(parser *reading) {
    if (reading->depth++ > NG_SUB_FORMULA_NESTING)
        return NG_FAIL(reading->error, NG_TOO_LARGE,
                       "a formula may nest brackets, signs and powers only %d deep",
                       NG_SUB_FORMULA_NESTING);
    const bool is_negative = take(reading, "-");
    NG_TRY(is_negative ? parse_signed(reading) : parse_power(reading));
    reading->depth--;
    return is_negative ? emit(reading, NG_SUB_NEGATE) : NG_OK;
}

static ng_status parse_product(parser *reading) {
    NG_TRY(parse_signed(reading));
    while (peek(reading) == '*' || peek(reading) == '/') {
        const ng_sub_operation operation = *reading->at++ == '*' ? NG_SUB_MULTIPLY : NG_SUB_DIVIDE;
        NG_TRY(parse_signed(reading));
        emit(reading, operation);
    }
    return NG_OK;
}

static ng_status parse_sum(parser *reading) {
    NG_TRY(parse_product(reading));
    while (peek(reading) == '+' || peek(reading) == '-') {
        const ng_sub_operation operation = *reading->at++ == '+' ? NG_SUB_ADD : NG_SUB_SUBTRACT;
        NG_TRY(parse_product(reading));
        emit(reading, operation);
    }
    return NG_OK;
}

ng_status ng_sub_formula_parse(ng_sub_formula *formula, const char *text, ng_error *error) {
    const size_t length = strnlen(text, NG_SUB_FORMULA_LENGTH + 1);
    if (length > NG_SUB_FORMULA_LENGTH)
        return NG_FAIL(error, NG_TOO_LARGE, "a formula may have up to %d characters",
                       NG_SUB_FORMULA_LENGTH);
    memcpy(formula->text, text, length + 1);
    formula->count = 0;
    parser reading = {.formula = formula, .at = formula->text, .error = error};
    NG_TRY(parse_sum(&reading));
    NG_TRY(expect_after_value(&reading, "", "one of + - * / ^ !"));
    return reading.has_n ? NG_OK : NG_FAIL(error, NG_BAD_INPUT, "the formula has no n");
}

static bool is_one(const ng_sub_formula *formula, size_t index) {
    const ng_sub_step step = formula->steps[index];
    return step.operation == NG_SUB_PUSH_NUMBER && step.length == 1 &&
           formula->text[step.start] == '1';
}

bool ng_sub_formula_shifts_primes(const ng_sub_formula *formula, int32_t *shift) {
    if (formula->count != 2 && formula->count != 4) return false;
    const bool one_leads = formula->count == 4 && is_one(formula, 0);
    const ng_sub_step *const prime = formula->steps + one_leads;
    if (prime[0].operation != NG_SUB_PUSH_N || prime[1].operation != NG_SUB_PRIME) return false;
    *shift = 0;
    if (formula->count == 2) return true;
    const ng_sub_operation last = formula->steps[3].operation;
    *shift = last == NG_SUB_ADD ? 1 : -1;
    if (one_leads) return last == NG_SUB_ADD;
    return is_one(formula, 2) && (last == NG_SUB_ADD || last == NG_SUB_SUBTRACT);
}
