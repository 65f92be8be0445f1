#include "core/formula/functions.h"

#include "base/compiler.h"

#include <string.h>

typedef struct {
    const char *name;
    ng_operation operation;
    uint16_t fewest, most; /* arguments */
} function;

enum { ANY = UINT16_MAX };

/* With the other names that the OEIS and PARI/GP have for them. */
static const function functions[] = {{"abs", NG_OP_ABS, 1, 1},
                                     {"binomial", NG_OP_BINOMIAL, 2, 2},
                                     {"ceil", NG_OP_CEIL, 1, 1},
                                     {"ceiling", NG_OP_CEIL, 1, 1},
                                     {"digits", NG_OP_DIGITS, 1, 2},
                                     {"divisors", NG_OP_DIVISORS, 1, 1},
                                     {"eulerphi", NG_OP_PHI, 1, 1},
                                     {"factorial", NG_OP_FACTORIAL, 1, 1},
                                     {"factorizations", NG_OP_FACTORIZATIONS, 1, 1},
                                     {"fibonacci", NG_OP_FIBONACCI, 1, 1},
                                     {"floor", NG_OP_FLOOR, 1, 1},
                                     {"gcd", NG_OP_GCD, 2, ANY},
                                     {"isprime", NG_OP_ISPRIME, 1, 1},
                                     {"isqrt", NG_OP_ISQRT, 1, 1},
                                     {"len", NG_OP_LEN, 1, 1},
                                     {"max", NG_OP_MAX, 1, ANY},
                                     {"min", NG_OP_MIN, 1, ANY},
                                     {"numdiv", NG_OP_TAU, 1, 1},
                                     {"phi", NG_OP_PHI, 1, 1},
                                     {"prime", NG_OP_PRIME, 1, 1},
                                     {"primes", NG_OP_PRIMES, 1, 1},
                                     {"range", NG_OP_RANGE, 1, 2},
                                     {"sigma", NG_OP_SIGMA, 1, 1},
                                     {"sqrt", NG_OP_SQRT, 1, 1},
                                     {"sum", NG_OP_SUM, 1, 1},
                                     {"tau", NG_OP_TAU, 1, 1}};

static const function *take_function(ng_parser *parser) {
    for (size_t i = 0; i < NG_LENGTH(functions); i++)
        if (ng_parser_take(parser, functions[i].name)) return &functions[i];
    return NULL;
}

static ng_step take_variable(ng_parser *parser) {
    const uint16_t length = (uint16_t)ng_parser_word(parser);
    const ng_step variable = {.operation = NG_OP_VARIABLE,
                              .slot = length == 1 && *parser->at == 'n' ? 0 : NG_UNBOUND,
                              .start = (uint16_t)(parser->at - parser->formula->text),
                              .length = length};
    parser->at += length;
    return variable;
}

static ng_status refuse_name(const ng_parser *parser, const ng_step *name) {
    return NG_FAIL(
        parser->error, NG_BAD_INPUT,
        "the formula does not know '%.*s'. It has n, the variables of a 'for' in the same "
        "move, and the functions abs, binomial, ceil, digits, divisors, factorizations, "
        "fibonacci, floor, gcd, isprime, isqrt, len, max, min, phi, prime, primes, range, "
        "sigma, sum and tau",
        (int)ng_min(name->length, 40), parser->formula->text + name->start);
}

static ng_status fold(const ng_parser *parser, const function *called, ng_operation operation) {
    ng_step *const list = ng_parser_last_step(parser);
    if (list->operation < NG_OP_DIVISORS || list->operation > NG_OP_DIGITS)
        return NG_FAIL(parser->error, NG_BAD_INPUT,
                       "%s takes divisors(x), primes(x) or digits(x)%s", called->name,
                       called->most == ANY ? ", or else several numbers" : "");
    list->folded = list->operation;
    list->operation = operation;
    return NG_OK;
}

/* As in Python, the last step is one past the end. */
static ng_status finish_range(ng_parser *parser, uint16_t first) {
    const uint16_t end = ng_parser_last(parser);
    NG_TRY(ng_parser_add_whole(parser, 1));
    NG_TRY(ng_parser_combine(parser, NG_OP_SUBTRACT, end));
    if (first != end) return ng_parser_combine(parser, NG_OP_RANGE, first);
    const uint16_t last = ng_parser_last(parser);
    NG_TRY(ng_parser_add_whole(parser, 0));
    return ng_parser_add(parser, (ng_step){.operation = NG_OP_RANGE,
                                           .operands = {ng_parser_last(parser), last},
                                           .operand_count = 2});
}

static ng_status finish_with_one_argument(ng_parser *parser, const function *called) {
    const uint16_t argument = ng_parser_last(parser);
    switch (called->operation) {
    case NG_OP_MIN: return fold(parser, called, NG_OP_LEAST);
    case NG_OP_MAX: return fold(parser, called, NG_OP_LARGEST);
    case NG_OP_SUM:
    case NG_OP_LEN: return fold(parser, called, called->operation);
    case NG_OP_RANGE: return finish_range(parser, argument);
    case NG_OP_DIGITS:
        NG_TRY(ng_parser_add_whole(parser, 10));
        return ng_parser_combine(parser, NG_OP_DIGITS, argument);
    case NG_OP_ISQRT:
        NG_TRY(ng_parser_apply(parser, NG_OP_SQRT));
        return ng_parser_apply(parser, NG_OP_FLOOR);
    default: return ng_parser_apply(parser, called->operation);
    }
}

ng_status ng_parse_name(ng_parser *parser, ng_status (*parse_argument)(ng_parser *parser)) {
    const function *const called = take_function(parser);
    if (!called) {
        const ng_step variable = take_variable(parser);
        const bool is_call = variable.length > 1 && *parser->at == '(';
        return is_call ? refuse_name(parser, &variable) : ng_parser_add(parser, variable);
    }
    NG_TRY(ng_parser_expect(parser, "("));
    NG_TRY(ng_parser_nest(parser, parse_argument));
    uint16_t count = 1;
    for (; count < called->most && ng_parser_take(parser, ","); count++) {
        const uint16_t left = ng_parser_last(parser);
        NG_TRY(ng_parser_nest(parser, parse_argument));
        NG_TRY(called->operation == NG_OP_RANGE
                   ? finish_range(parser, left)
                   : ng_parser_combine(parser, called->operation, left));
    }
    if (count < called->fewest) return ng_parser_needs(parser, "a comma and a second argument");
    if (ng_parser_peek(parser) == ',')
        return NG_FAIL(parser->error, NG_BAD_INPUT, "%s takes at most %s", called->name,
                       count == 1 ? "one argument" : "two arguments");
    NG_TRY(ng_parser_expect(parser, ")"));
    return count == 1 ? finish_with_one_argument(parser, called) : NG_OK;
}

ng_status ng_parse_variables(ng_parser *parser, ng_step *loop, ng_step names[NG_WIDEST_TUPLE]) {
    const bool has_brackets = ng_parser_take(parser, "(");
    loop->slot = parser->slots;
    do {
        ng_parser ahead = *parser;
        if (!ng_parser_is_at_name(parser) || take_function(&ahead) || !take_variable(&ahead).slot)
            return ng_parser_needs(parser, "a new variable");
        if (loop->size == NG_WIDEST_TUPLE || parser->slots == NG_MOST_VARIABLES)
            return NG_FAIL(parser->error, NG_TOO_LARGE,
                           "a formula may have up to %d variables, and one 'for' up to %d",
                           NG_MOST_VARIABLES, NG_WIDEST_TUPLE);
        names[loop->size] = take_variable(parser);
        names[loop->size++].slot = parser->slots++;
    } while (ng_parser_take(parser, ","));
    return has_brackets ? ng_parser_expect(parser, ")") : NG_OK;
}

void ng_bind_variable(ng_formula *formula, uint16_t root, const ng_step *name) {
    ng_step *const step = &formula->steps[root];
    for (size_t i = 0; i < step->operand_count; i++)
        ng_bind_variable(formula, step->operands[i], name);
    if (step->slot == NG_UNBOUND && step->length == name->length &&
        !strncmp(formula->text + step->start, formula->text + name->start, name->length))
        step->slot = name->slot;
}

ng_status ng_require_known_names(const ng_parser *parser) {
    const ng_formula *const formula = parser->formula;
    for (const ng_step *step = formula->steps; step <= ng_formula_root(formula); step++)
        if (step->slot == NG_UNBOUND) return refuse_name(parser, step);
    return NG_OK;
}
