#include "core/formula/parser.h"

#include "base/compiler.h"
#include "core/formula/exact.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_SCALE = 10000 };

static const char digits[] = "0123456789";

char ng_parser_peek(ng_parser *parser) {
    parser->at += strspn(parser->at, " ");
    return *parser->at;
}

size_t ng_parser_word(ng_parser *parser) {
    const char first = ng_parser_peek(parser);
    if (first < 'a' || first > 'z') return 0;
    return strspn(parser->at, "abcdefghijklmnopqrstuvwxyz0123456789_");
}

bool ng_parser_take(ng_parser *parser, const char *symbol) {
    if (ng_parser_peek(parser) != *symbol) return false;
    const size_t length = strlen(symbol);
    if (strncmp(parser->at, symbol, length) != 0 || ng_parser_word(parser) > length) return false;
    parser->at += length;
    return true;
}

bool ng_parser_is_at_name(ng_parser *parser) {
    static const char *const keywords[] = {"for", "in", "if", "else", "and", "or", "not", "mod"};
    if (!ng_parser_word(parser)) return false;
    ng_parser ahead = *parser;
    for (size_t i = 0; i < NG_LENGTH(keywords); i++)
        if (ng_parser_take(&ahead, keywords[i])) return false;
    return true;
}

ng_status ng_parser_needs(ng_parser *parser, const char *what) {
    if (!ng_parser_peek(parser))
        return NG_FAIL(parser->error, NG_BAD_INPUT, "the formula ends where it needs %s", what);
    int length = (int)strnlen(parser->at, 20);
    while ((parser->at[length] & 0xc0) == 0x80 && length < 24) length++; /* whole characters */
    return NG_FAIL(parser->error, NG_BAD_INPUT, "the formula needs %s at '%.*s'%s", what, length,
                   parser->at, *parser->at == '=' ? "; to compare, write ==" : "");
}

ng_status ng_parser_expect(ng_parser *parser, const char *symbol) {
    if (*symbol ? ng_parser_take(parser, symbol) : !ng_parser_peek(parser)) return NG_OK;
    ng_error what;
    ng_describe(&what, "'%s'", symbol);
    const bool lacks_operator = !*symbol || isdigit((uint8_t)ng_parser_peek(parser));
    return ng_parser_needs(parser,
                           lacks_operator ? "an operator such as *, or its end," : what.message);
}

ng_status ng_parser_nest(ng_parser *parser, ng_status (*parse)(ng_parser *parser)) {
    if (parser->depth == NG_FORMULA_NESTING)
        return NG_FAIL(parser->error, NG_TOO_LARGE,
                       "a formula may nest brackets, signs, powers and clauses only %d deep",
                       NG_FORMULA_NESTING);
    parser->depth++;
    const ng_status status = parse(parser);
    parser->depth--;
    return status;
}

ng_status ng_parser_require_value(const ng_parser *parser, uint16_t step) {
    const ng_operation operation = parser->formula->steps[step].operation;
    if (operation <= NG_OP_CONDITIONAL) return NG_OK;
    if (operation == NG_OP_SQRT)
        return NG_FAIL(parser->error, NG_BAD_INPUT,
                       "a formula is exact, so it has sqrt only as floor(sqrt(x)), or isqrt(x)");
    return NG_FAIL(parser->error, NG_BAD_INPUT,
                   "the formula has a list where it needs a number. A rule goes through a list as "
                   "in 'n - d for d in divisors(n)', and sum, len, min and max take divisors(x), "
                   "primes(x) or digits(x)");
}

ng_status ng_parser_add(ng_parser *parser, ng_step step) {
    const bool takes_lists = step.operation >= NG_OP_LIST && step.operation <= NG_OP_BOTH;
    for (size_t i = 0; !takes_lists && i < step.operand_count; i++)
        NG_TRY(ng_parser_require_value(parser, step.operands[i]));
    if (parser->formula->count == NG_MOST_STEPS)
        return NG_FAIL(parser->error, NG_TOO_LARGE, "a formula may have up to %d operations",
                       NG_MOST_STEPS);
    parser->formula->steps[parser->formula->count++] = step;
    return NG_OK;
}

ng_status ng_parser_apply(ng_parser *parser, ng_operation operation) {
    ng_step *const last = ng_parser_last_step(parser);
    if (operation == NG_OP_FLOOR && last->operation == NG_OP_SQRT) {
        last->operation = NG_OP_FLOOR;
        operation = NG_OP_ISQRT;
    }
    return ng_parser_add(parser, (ng_step){.operation = operation,
                                           .operands = {ng_parser_last(parser)},
                                           .operand_count = 1});
}

ng_status ng_parser_combine(ng_parser *parser, ng_operation operation, uint16_t left) {
    return ng_parser_add(parser, (ng_step){.operation = operation,
                                           .operands = {left, ng_parser_last(parser)},
                                           .operand_count = 2});
}

ng_status ng_parser_add_whole(ng_parser *parser, int64_t value) {
    return ng_parser_add(parser, (ng_step){.operation = NG_OP_NUMBER, .number = {value, 1}});
}

/* Gives how many digits it went past. */
static int32_t skip_digits(ng_parser *parser) {
    int32_t count = 0;
    for (; isdigit((uint8_t)*parser->at); count++)
        parser->at += 1 + (parser->at[1] == '_' && isdigit((uint8_t)parser->at[2]));
    return count;
}

static int32_t take_exponent(ng_parser *parser) {
    if (*parser->at != 'e') return 0;
    const char *const size = parser->at + 1 + (parser->at[1] == '+' || parser->at[1] == '-');
    if (!isdigit((uint8_t)*size)) return 0;
    const int32_t exponent = (int32_t)ng_min(strtoull(size, NULL, 10), 2 * (uint64_t)LARGEST_SCALE);
    parser->at = size + strspn(size, digits);
    return size[-1] == '-' ? -exponent : exponent;
}

/* In brackets, binomial(300,100) and [1,4,100] are too usual to refuse. */
static bool may_be_thousands(const ng_parser *parser) {
    const char *const at = parser->at;
    return at - parser->formula->text >= 2 && at[-1] == ',' && isdigit((uint8_t)at[-2]) &&
           strspn(at, digits) == 3 && (*at == '0' || !parser->depth);
}

ng_status ng_parser_number(ng_parser *parser) {
    if (may_be_thousands(parser))
        return NG_FAIL(parser->error, NG_BAD_INPUT,
                       "a comma as in 1,000 can be read two ways; write 1000 for one number, or "
                       "put a space after the comma");
    const char *const first = parser->at;
    ng_step step = {.operation = NG_OP_NUMBER, .start = (uint16_t)(first - parser->formula->text)};
    skip_digits(parser);
    if (*parser->at == '.' && parser->at[1] != '.') {
        parser->at++;
        step.scale = -skip_digits(parser);
    }
    step.length = (uint16_t)(parser->at - first);
    step.scale += take_exponent(parser);
    if (abs(step.scale) > LARGEST_SCALE)
        return NG_FAIL(parser->error, step.scale > 0 ? NG_TOO_LARGE : NG_BAD_INPUT,
                       "a number's power of ten may be from -%d to %d", LARGEST_SCALE,
                       LARGEST_SCALE);
    mpq_t value;
    mpq_init(value);
    ng_exact_number(value, parser->formula, &step);
    if (mpz_fits_slong_p(mpq_numref(value)) && mpz_fits_slong_p(mpq_denref(value)))
        step.number = (ng_fraction){mpz_get_si(mpq_numref(value)), mpz_get_si(mpq_denref(value))};
    mpq_clear(value);
    return ng_parser_add(parser, step);
}
