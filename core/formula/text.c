#include "core/formula/text.h"

#include "base/compiler.h"
#include "base/digest.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* Not Unicode's compatibility forms, which turn n² into n2. */
static const char *const spellings[][2] = {
    {"\t", " "},     {"\r", " "},    {"\n", " "},    {"\u00a0", " "}, {"\u2009", " "},
    {"\u202f", " "}, {"\u200b", ""}, {"\ufeff", ""}, {"−", "-"},      {"–", "-"},
    {"×", "*"},      {"·", "*"},     {"⋅", "*"},     {"∗", "*"},      {"÷", "/"},
    {"≤", "<="},     {"≥", ">="},    {"≠", "!="},    {"⌊", "floor("}, {"⌋", ")"},
    {"⌈", "ceil("},  {"⌉", ")"},     {"φ", "phi"},   {"σ", "sigma"},  {"τ", "tau"},
    {"&&", " and "}, {"||", " or "}, {"⁰", "^(0)"},  {"¹", "^(1)"},   {"²", "^(2)"},
    {"³", "^(3)"},   {"⁴", "^(4)"},  {"⁵", "^(5)"},  {"⁶", "^(6)"},   {"⁷", "^(7)"},
    {"⁸", "^(8)"},   {"⁹", "^(9)"},  {"ⁿ", "^(n)"},  {"⁺", "^(+)"},   {"⁻", "^(-)"}};

enum { LONGEST_SPELLING = 9 };

/* Moves past one character, and gives its spelling; or NULL, if that is itself. */
static const char *take_spelling(const char **at, bool is_in_word) {
    if (!is_in_word && !strncmp(*at, "C(", 2)) {
        ++*at;
        return "binomial";
    }
    for (size_t i = 0; !isalnum((unsigned char)**at) && i < NG_LENGTH(spellings); i++) {
        if (strncmp(*at, spellings[i][0], strlen(spellings[i][0])) != 0) continue;
        *at += strlen(spellings[i][0]);
        return spellings[i][1];
    }
    ++*at;
    return NULL;
}

/* n⌊x⌋ is no one name. */
static char *append(const char *plain, char *end, const char *spelling) {
    if (end > plain && isalpha((uint8_t)end[-1]) && isalpha((uint8_t)*spelling)) *end++ = '*';
    return stpcpy(end, spelling);
}

static void respell(char *plain, const char *text) {
    bool is_raised = false;
    char *end = plain;
    for (const char *at = text; *at;) {
        const char *const spelling = take_spelling(&at, at > text && isalpha((uint8_t)at[-1]));
        const bool raises = spelling && *spelling == '^';
        /* Raised signs make one exponent. */
        if (raises && is_raised) end = stpcpy(end - 1, spelling + 2);
        else if (spelling) end = append(plain, end, spelling);
        else *end++ = (char)(at[-1] >= 'A' && at[-1] <= 'Z' ? at[-1] - 'A' + 'a' : at[-1]);
        is_raised = raises;
    }
    *end = '\0';
}

static const char *after_definition(const char *text) {
    int length = 0;
    sscanf(text, " %*[a-z0-9_] ( n ) %n", &length);
    const char *const sign = text + length + (text[length] == ':');
    return length && *sign == '=' && sign[1] != '=' ? sign + 1 : text;
}

ng_status ng_formula_tidy(char tidy[NG_FORMULA_LENGTH + 1], const char *text, ng_error *error) {
    char plain[LONGEST_SPELLING * NG_FORMULA_LENGTH];
    const bool is_short = strnlen(text, NG_FORMULA_LENGTH + 1) <= NG_FORMULA_LENGTH;
    respell(plain, is_short ? text : "");
    const char *const formula = strchr(plain, '=') ? after_definition(plain) : plain;
    size_t length = strlen(formula);
    while (length && formula[length - 1] == ' ') length--;
    if (length && strchr(".;", formula[length - 1]) && strchr(formula, 'n')) length--;
    if (!is_short || length > NG_FORMULA_LENGTH)
        return NG_FAIL(error, NG_TOO_LARGE, "a formula may have up to %d characters",
                       NG_FORMULA_LENGTH);
    memcpy(tidy, formula, length);
    tidy[length] = '\0';
    return NG_OK;
}

void ng_formula_name(const ng_formula *formula, char *name, size_t room) {
    char plain[NG_FORMULA_LENGTH + 1] = "";
    size_t length = 0;
    for (const char *at = formula->text; *at; at++) {
        const bool parts_words =
            length && isalnum((uint8_t)plain[length - 1]) && isalnum((uint8_t)at[1]);
        if (*at != ' ' || parts_words) plain[length++] = *at;
    }
    if (length < room) memcpy(name, plain, length + 1);
    else snprintf(name, room, "formula %016" PRIx64, ng_hash(plain, length));
}
