/* The parser's state, its words and symbols, and how it adds a step. Each function that parses
 * something leaves that as the formula's last step. */
#ifndef NG_FORMULA_PARSER_H
#define NG_FORMULA_PARSER_H

#include "core/formula/formula.h"

typedef struct {
    ng_formula *formula;
    const char *at;
    bool is_rule;
    uint32_t depth;
    uint16_t slots; /* that variables have taken */
    ng_error *error;
} ng_parser;

enum { NG_UNBOUND = UINT16_MAX /* the slot of a variable whose `for` is still to come */ };

static inline uint16_t ng_parser_last(const ng_parser *parser) {
    return (uint16_t)(parser->formula->count - 1);
}

static inline ng_step *ng_parser_last_step(const ng_parser *parser) {
    return &parser->formula->steps[ng_parser_last(parser)];
}

/* The next character that is not a space. */
char ng_parser_peek(ng_parser *parser);

/* The length of the word that comes next, which is 0 if none does. */
size_t ng_parser_word(ng_parser *parser);

/* Goes past a symbol or a whole word, if that comes next. */
bool ng_parser_take(ng_parser *parser, const char *symbol);

/* Whether a name comes next, and not a keyword. */
bool ng_parser_is_at_name(ng_parser *parser);

static inline bool ng_parser_is_at_clause(ng_parser ahead) {
    return ng_parser_take(&ahead, "for") || ng_parser_take(&ahead, "if");
}

/* These fail with a message that says what was needed, and where. */
ng_status ng_parser_needs(ng_parser *parser, const char *what);
ng_status ng_parser_expect(ng_parser *parser, const char *symbol);

/* Parses something one level deeper. */
ng_status ng_parser_nest(ng_parser *parser, ng_status (*parse)(ng_parser *parser));

/* Refuses a step that is a list or moves. */
ng_status ng_parser_require_value(const ng_parser *parser, uint16_t step);

/* Adds a step, whose operands must be values unless it is a list of them, or moves. */
ng_status ng_parser_add(ng_parser *parser, ng_step step);

/* Add an operation on the last step; on `left` and the last step; or a whole number. */
ng_status ng_parser_apply(ng_parser *parser, ng_operation operation);
ng_status ng_parser_combine(ng_parser *parser, ng_operation operation, uint16_t left);
ng_status ng_parser_add_whole(ng_parser *parser, int64_t value);

/* Parses a number, such as 12, 1_000, 1.5 or 2.5e9. */
ng_status ng_parser_number(ng_parser *parser);

#endif
