/* Parses a formula by recursive descent. From the loosest to the tightest, it has commas, `for` and
 * `if`, `or`, `and`, `not`, comparisons, .., + and -, products, a sign, ^ and !. */
#include "base/compiler.h"
#include "core/formula/functions.h"
#include "core/formula/text.h"

#include <ctype.h>
#include <string.h>

static ng_status parse_brackets(ng_parser *parser);
static ng_status parse_expression(ng_parser *parser);
static ng_status parse_signed(ng_parser *parser);

/* Parses a right operand, and combines it with the last step. */
static ng_status parse_operand(ng_parser *parser, ng_operation operation,
                               ng_status (*parse)(ng_parser *parser)) {
    const uint16_t left = ng_parser_last(parser);
    NG_TRY(parse(parser));
    return ng_parser_combine(parser, operation, left);
}

static ng_status parse_value(ng_parser *parser) {
    const char next = ng_parser_peek(parser);
    if (isdigit((uint8_t)next) || (next == '.' && isdigit((uint8_t)parser->at[1])))
        return ng_parser_number(parser);
    if (ng_parser_is_at_name(parser)) return ng_parse_name(parser, parse_expression);
    if (next && strchr("([{", next)) return ng_parser_nest(parser, parse_brackets);
    return ng_parser_needs(parser, "a number, n or a (");
}

static ng_status parse_power(ng_parser *parser) {
    NG_TRY(parse_value(parser));
    if (ng_parser_peek(parser) == '!' && parser->at[1] != '=') {
        if (*++parser->at == '!')
            return NG_FAIL(parser->error, NG_BAD_INPUT,
                           "a formula has no double factorial; for a factorial's own, write (n!)!");
        NG_TRY(ng_parser_apply(parser, NG_OP_FACTORIAL));
    }
    if (!ng_parser_take(parser, "^") && !ng_parser_take(parser, "**")) return NG_OK;
    const uint16_t base = ng_parser_last(parser);
    NG_TRY(ng_parser_nest(parser, parse_signed));
    if (isdigit((uint8_t)parser->at[-1]) && ng_parser_is_at_name(parser))
        return NG_FAIL(parser->error, NG_BAD_INPUT,
                       "a power such as 3^2n can be read two ways; write 3^(2n) or 3^2*n");
    return ng_parser_combine(parser, NG_OP_POWER, base);
}

static ng_status parse_signed(ng_parser *parser) {
    if (ng_parser_take(parser, "+")) return ng_parser_nest(parser, parse_signed);
    if (!ng_parser_take(parser, "-")) return parse_power(parser);
    NG_TRY(ng_parser_nest(parser, parse_signed));
    return ng_parser_apply(parser, NG_OP_NEGATE);
}

static ng_status allow_implied_product(ng_parser *parser, ng_operation before) {
    if (parser->is_rule && parser->at[-1] == ' ')
        return ng_parser_needs(parser, "a comma between moves, or a * between factors,");
    if (before == NG_OP_MULTIPLY) return NG_OK;
    return NG_FAIL(parser->error, NG_BAD_INPUT,
                   "a quotient such as 6/2n can be read two ways; write 6/(2n) or 6/2*n");
}

static ng_status parse_product(ng_parser *parser) {
    NG_TRY(parse_signed(parser));
    for (ng_operation operation = NG_OP_MULTIPLY;;) {
        const bool rounds_down = ng_parser_take(parser, "//");
        if (rounds_down || ng_parser_take(parser, "/")) operation = NG_OP_DIVIDE;
        else if (ng_parser_take(parser, "%") || ng_parser_take(parser, "mod"))
            operation = NG_OP_MODULO;
        else if (ng_parser_take(parser, "*")) operation = NG_OP_MULTIPLY;
        else if (ng_parser_peek(parser) != '(' && !ng_parser_is_at_name(parser)) return NG_OK;
        else NG_TRY(allow_implied_product(parser, operation));
        NG_TRY(parse_operand(parser, operation, parse_signed));
        if (rounds_down) NG_TRY(ng_parser_apply(parser, NG_OP_FLOOR));
    }
}

static ng_status parse_sum(ng_parser *parser) {
    NG_TRY(parse_product(parser));
    while (ng_parser_peek(parser) == '+' || ng_parser_peek(parser) == '-')
        NG_TRY(parse_operand(parser, *parser->at++ == '+' ? NG_OP_ADD : NG_OP_SUBTRACT,
                             parse_product));
    return NG_OK;
}

/* A range has the whole numbers between its ends, which may be fractions. */
static ng_status parse_range(ng_parser *parser) {
    NG_TRY(parse_sum(parser));
    if (!ng_parser_take(parser, "..")) return NG_OK;
    if (ng_parser_peek(parser) == '.') return ng_parser_needs(parser, "the end of a range");
    NG_TRY(ng_parser_apply(parser, NG_OP_CEIL));
    const uint16_t first = ng_parser_last(parser);
    NG_TRY(parse_sum(parser));
    NG_TRY(ng_parser_apply(parser, NG_OP_FLOOR));
    return ng_parser_combine(parser, NG_OP_RANGE, first);
}

typedef struct {
    const char *symbol;
    ng_operation operation;
    bool is_reversed;
} relation;

static const relation *take_relation(ng_parser *parser) {
    static const relation relations[] = {
        {"<=", NG_OP_AT_MOST, false}, {">=", NG_OP_AT_MOST, true}, {"<", NG_OP_LESS, false},
        {">", NG_OP_LESS, true},      {"==", NG_OP_EQUAL, false},  {"!=", NG_OP_UNEQUAL, false}};
    for (size_t i = 0; i < NG_LENGTH(relations); i++)
        if (ng_parser_take(parser, relations[i].symbol)) return &relations[i];
    return NULL;
}

/* a < b < c is a < b and b < c. Its b is parsed twice, so that the steps stay a tree. */
static ng_status parse_comparison(ng_parser *parser) {
    NG_TRY(parse_range(parser));
    const relation *const found = take_relation(parser);
    if (!found) return NG_OK;
    const char *const middle = parser->at;
    ng_step step = {.operation = found->operation, .operand_count = 2};
    step.operands[found->is_reversed] = ng_parser_last(parser);
    NG_TRY(parse_range(parser));
    step.operands[!found->is_reversed] = ng_parser_last(parser);
    NG_TRY(ng_parser_add(parser, step));
    if (!take_relation(parser)) return NG_OK;
    const uint16_t first = ng_parser_last(parser);
    parser->at = middle;
    NG_TRY(ng_parser_nest(parser, parse_comparison));
    return ng_parser_combine(parser, NG_OP_AND, first);
}

static ng_status parse_not(ng_parser *parser) {
    if (!ng_parser_take(parser, "not")) return parse_comparison(parser);
    NG_TRY(ng_parser_nest(parser, parse_not));
    return ng_parser_apply(parser, NG_OP_NOT);
}

static ng_status parse_and(ng_parser *parser) {
    NG_TRY(parse_not(parser));
    while (ng_parser_take(parser, "and")) NG_TRY(parse_operand(parser, NG_OP_AND, parse_not));
    return NG_OK;
}

static ng_status parse_or(ng_parser *parser) {
    NG_TRY(parse_and(parser));
    while (ng_parser_take(parser, "or")) NG_TRY(parse_operand(parser, NG_OP_OR, parse_and));
    return NG_OK;
}

/* Whether an `else` comes before the end of the brackets, the move or the clause. */
static bool has_else(ng_parser ahead) {
    for (int32_t depth = 0; ng_parser_peek(&ahead);) {
        if (!depth && ng_parser_take(&ahead, "else")) return true;
        if (!depth && (strchr(",)]}", *ahead.at) || ng_parser_is_at_clause(ahead))) break;
        depth += (strchr("([{", *ahead.at) != NULL) - (strchr(")]}", *ahead.at) != NULL);
        const size_t word = ng_parser_word(&ahead);
        ahead.at += ng_max(word, 1);
    }
    return false;
}

static ng_status parse_expression(ng_parser *parser) {
    NG_TRY(parse_or(parser));
    ng_parser ahead = *parser;
    if (!ng_parser_take(&ahead, "if") || !has_else(ahead)) return NG_OK;
    *parser = ahead;
    ng_step step = {.operation = NG_OP_CONDITIONAL, .operand_count = 3};
    step.operands[1] = ng_parser_last(parser);
    NG_TRY(parse_or(parser));
    step.operands[0] = ng_parser_last(parser);
    NG_TRY(ng_parser_expect(parser, "else"));
    NG_TRY(ng_parser_nest(parser, parse_expression));
    step.operands[2] = ng_parser_last(parser);
    return ng_parser_add(parser, step);
}

/* Makes the last step moves. A list, such as 0..n-1, has a move to each of its heaps. */
static ng_status make_moves(ng_parser *parser) {
    const uint16_t last = ng_parser_last(parser);
    const ng_step *const step = ng_parser_last_step(parser);
    if (step->operation == NG_OP_LIST || step->operation == NG_OP_FACTORIZATIONS)
        return NG_FAIL(parser->error, NG_BAD_INPUT,
                       "write a rule's moves with no brackets, as in 'n - 1, n // 2', and the "
                       "opponent's choice in round ones, as in '(n - 1, n // 2)'");
    if (step->operation >= NG_OP_LESS && step->operation <= NG_OP_OR)
        return NG_FAIL(parser->error, NG_BAD_INPUT,
                       "a move is a heap, and not a condition. Put commas between moves, as in "
                       "'n - 1, n - 2', and a condition after 'if'");
    if (step->operation == NG_OP_TUPLE && step->size > NG_WIDEST_TUPLE)
        return NG_FAIL(parser->error, NG_TOO_LARGE, "a choice may have up to %d heaps",
                       NG_WIDEST_TUPLE);
    if (step->operation == NG_OP_TUPLE && step->size > parser->formula->widest_choice)
        parser->formula->widest_choice = step->size;
    if (step->operation >= NG_OP_TUPLE && step->operation <= NG_OP_BOTH) return NG_OK;
    if (step->operation < NG_OP_DIVISORS || step->operation > NG_OP_RANGE)
        return ng_parser_require_value(parser, last);
    /* No clause can be inside this one, so all such lists share the spare slot. */
    NG_TRY(ng_parser_add(parser, (ng_step){.operation = NG_OP_VARIABLE, .slot = NG_SPARE_SLOT}));
    return ng_parser_add(parser, (ng_step){.operation = NG_OP_FOR,
                                           .operands = {last, ng_parser_last(parser)},
                                           .operand_count = 2,
                                           .slot = NG_SPARE_SLOT,
                                           .size = 1});
}

static ng_status parse_loop(ng_parser *parser, ng_step *loop, ng_step *names) {
    NG_TRY(ng_parse_variables(parser, loop, names));
    NG_TRY(ng_parser_expect(parser, "in"));
    NG_TRY(parse_or(parser));
    const ng_operation list = ng_parser_last_step(parser)->operation;
    if (list < NG_OP_DIVISORS || list > NG_OP_TUPLE)
        return NG_FAIL(parser->error, NG_BAD_INPUT,
                       "'for' needs a list, such as 1..n, divisors(n), primes(n) or [1, 4, 9]");
    if ((list == NG_OP_FACTORIZATIONS) == (loop->size > 1)) return NG_OK;
    return NG_FAIL(parser->error, NG_BAD_INPUT,
                   "factorizations, and no other list, sets two variables or more, as in 'for a, b "
                   "in factorizations(n)'");
}

/* The first clause is the outermost, and `moves` go inside the last. */
static ng_status parse_clauses(ng_parser *parser, uint16_t moves, uint32_t count) {
    ng_step names[NG_WIDEST_TUPLE];
    ng_step clause = {.operation = NG_OP_IF, .operand_count = 2};
    if (count == NG_FORMULA_NESTING)
        return NG_FAIL(parser->error, NG_TOO_LARGE, "a move may have up to %d clauses",
                       NG_FORMULA_NESTING);
    if (ng_parser_take(parser, "for")) {
        clause.operation = NG_OP_FOR;
        NG_TRY(parse_loop(parser, &clause, names));
    } else {
        NG_TRY(ng_parser_expect(parser, "if"));
        NG_TRY(parse_or(parser));
        NG_TRY(ng_parser_require_value(parser, ng_parser_last(parser)));
    }
    clause.operands[0] = ng_parser_last(parser);
    clause.operands[1] = moves;
    if (ng_parser_is_at_clause(*parser)) {
        NG_TRY(parse_clauses(parser, moves, count + 1));
        clause.operands[1] = ng_parser_last(parser);
    }
    for (size_t i = 0; i < clause.size; i++)
        ng_bind_variable(parser->formula, clause.operands[1], &names[i]);
    return ng_parser_add(parser, clause);
}

static ng_status parse_element(ng_parser *parser) {
    NG_TRY(parse_expression(parser));
    if (!ng_parser_is_at_clause(*parser)) return NG_OK;
    NG_TRY(make_moves(parser));
    return parse_clauses(parser, ng_parser_last(parser), 0);
}

static bool take_comma_before_more(ng_parser *parser) {
    return ng_parser_take(parser, ",") && !strchr(")]}", ng_parser_peek(parser));
}

/* Makes the last step the first value of a list, and parses the rest. */
static ng_status parse_rest(ng_parser *parser, ng_operation kind) {
    ng_step list = {.operation = kind, .operands = {ng_parser_last(parser)}, .operand_count = 1};
    NG_TRY(ng_parser_require_value(parser, list.operands[0]));
    if (take_comma_before_more(parser)) {
        NG_TRY(parse_element(parser));
        NG_TRY(parse_rest(parser, kind));
        list.operands[list.operand_count++] = ng_parser_last(parser);
        list.size = ng_parser_last_step(parser)->size;
    }
    list.size++;
    return ng_parser_add(parser, list);
}

static ng_status parse_brackets(ng_parser *parser) {
    const char opening = *parser->at++;
    NG_TRY(parse_element(parser));
    const ng_operation first = ng_parser_last_step(parser)->operation;
    const bool is_whole_list = first >= NG_OP_FOR || first == NG_OP_RANGE;
    if (ng_parser_peek(parser) == ',' || (opening != '(' && !is_whole_list))
        NG_TRY(parse_rest(parser, opening == '(' ? NG_OP_TUPLE : NG_OP_LIST));
    return ng_parser_expect(parser, opening == '(' ? ")" : opening == '[' ? "]" : "}");
}

static ng_status parse_moves(ng_parser *parser) {
    parser->is_rule = true;
    NG_TRY(parse_element(parser));
    NG_TRY(make_moves(parser));
    const uint16_t first = ng_parser_last(parser);
    if (!take_comma_before_more(parser)) return NG_OK;
    NG_TRY(parse_moves(parser));
    return ng_parser_combine(parser, NG_OP_BOTH, first);
}

static ng_status parse_all(ng_formula *formula, const char *text,
                           ng_status (*parse)(ng_parser *parser), ng_error *error) {
    NG_TRY(ng_formula_tidy(formula->text, text, error));
    formula->count = formula->widest_choice = 0;
    ng_parser parser = {.formula = formula, .at = formula->text, .slots = 1, .error = error};
    NG_TRY(parse(&parser));
    NG_TRY(ng_parser_expect(&parser, ""));
    return ng_require_known_names(&parser);
}

static ng_status parse_arithmetic(ng_parser *parser) {
    NG_TRY(parse_element(parser));
    if (ng_formula_has(parser->formula, NG_OP_LESS, NG_OP_CONDITIONAL) ||
        ng_formula_has(parser->formula, NG_OP_FOR, NG_OP_BOTH))
        return NG_FAIL(parser->error, NG_BAD_INPUT, "only a heap rule has conditions, or 'for'");
    return ng_parser_require_value(parser, ng_parser_last(parser));
}

ng_status ng_formula_parse_value(ng_formula *formula, const char *text, ng_error *error) {
    return parse_all(formula, text, parse_arithmetic, error);
}

ng_status ng_formula_parse_moves(ng_formula *formula, const char *text, ng_error *error) {
    return parse_all(formula, text, parse_moves, error);
}
