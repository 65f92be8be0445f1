/* What is no cell is overwritten with spaces, so that lines keep their numbers. What says that a
 * list starts or goes on leaves a ; or a > for split_lists. */
#include "base/compiler.h"
#include "drivers/cli/input/forms/forms.h"

#include <errno.h>
#include <fnmatch.h>
#include <regex.h>

enum { GOES_ON = 1, OFFSET = 2, SERIES = 4, LABEL = 8, AFTER_A_START = 16, MOST_GROUPS = 6 };

#define MODULE "\\<([a-z]+\\.)?"

static const struct rule {
    const char *pattern;
    uint32_t kept; /* the group that stays; 0 for none */
    char mark;
    uint32_t flags;
} rules[] = {
    /* The OEIS's internal format, and its file `stripped`. */
    {"^%S( A[0-9]{6})? |^A[0-9]{6} ,", .mark = ';', .flags = GOES_ON},
    {"^%[TU]( A[0-9]{6})? ", .mark = '>'},
    {"^%O( A[0-9]{6})? ([-0-9]).*", .flags = OFFSET},
    {"^%[A-RYZa-z]( .*|$)", .kept = 0},
    /* R starts each line of a vector with the index of its first term, and numbers a list's. */
    {"^\\[1\\] +([-0-9])", .kept = 1, .mark = ';'},
    {"^\\[[0-9]+\\] +([-0-9])", .kept = 1, .mark = '>', .flags = AFTER_A_START},
    {"^\\[\\[[0-9]+\\]\\] *$", .kept = 0},
    /* Only these calls are known to leave their contents as they are, unlike range or seq. */
    {MODULE "(u?int[0-9]+|float64|mpz|Integer)\\(([^()]*)\\)", .kept = 3},
    {MODULE "(array|tensor|(Int64)?Index|(frozen)?set|deque|dict_keys|dict_values|c|list|Vec|"
            "Vecsmall|List|Set|Mat|Matrix)(\\()",
     .kept = 5},
    {"\\<(dtype|shape|name|length)=(\\([^)]*\\)|[^,)]*)", .kept = 0},
    /* Our header, once a spreadsheet has quoted it. */
    {"^\"# (numgames |(command|input|digest|checked): ).*", .kept = 0},
    /* What pandas and numgames print under a table, empty rows, and Markdown's rules. */
    {"^((Name|Length): .*, )?dtype: .*", .flags = SERIES},
    {"^(\\[[0-9]+ rows x|(First p|P)layer [0-9]+, (taxman|second)|Board [0-9]+: score|```).*",
     .kept = 0},
    {"^(n|score|share of (board|bound)|upper bound): [0-9.]+$", .kept = 0},
    {"^[-:=+|\" \t,;]{3,}$|^[,;|]+ *$", .kept = 0},
    /* Such as the "S =" of "S = {1, 4}" or of "S = 1, 4". */
    {"^[^[({\",;][^=:{\",;\t]*(:?=|:|<-) *([[({][[({ ]*[-0-9'\"])", .kept = 2, .mark = ';',
     .flags = LABEL},
    {"^[^[({\",;][^=:{\",;\t]*= *([0-9]+(,| +[0-9]))", .kept = 1, .mark = ';', .flags = LABEL},
};

static void apply_rule(sheet *in, const struct rule *rule, const regex_t *pattern, char *line,
                       uint32_t number) {
    if (rule->flags & AFTER_A_START && !in->labels) return;
    const regoff_t length = (regoff_t)strlen(line);
    for (regmatch_t found[MOST_GROUPS] = {{0, length}};
         !regexec(pattern, line, MOST_GROUPS, found, REG_STARTEND);
         found[0] = (regmatch_t){found[0].rm_eo, length}) {
        const regmatch_t kept =
            rule->kept ? found[rule->kept] : (regmatch_t){found->rm_eo, found->rm_eo};
        if (rule->flags & LABEL && !in->labels)
            note_skipped(in, number, "label", line, (size_t)kept.rm_so);
        if (rule->flags & OFFSET) in->offset = (int32_t)strtol(line + found[2].rm_so, NULL, 10);
        in->has_offset |= rule->flags & OFFSET;
        in->goes_on |= rule->flags & GOES_ON;
        in->is_series |= rule->flags & SERIES;
        in->labels += rule->mark == ';';
        memset(line + found->rm_so, ' ', (size_t)(kept.rm_so - found->rm_so));
        memset(line + kept.rm_eo, ' ', (size_t)(found->rm_eo - kept.rm_eo));
        if (rule->mark) line[kept.rm_so - 1] = rule->mark;
        if (*rule->pattern == '^') return;
    }
}

/* A # is no comment inside quotes, at the start of a cell, or in a spreadsheet's error. */
static void blank_comment(char *line) {
    bool is_quoted = false;
    for (const char *at = line; *line != '#' && (at = strchr(at, '"')); at++)
        is_quoted = !is_quoted;
    for (char *at = line; (at = strpbrk(at, "#\"")); at++) {
        is_quoted ^= *at == '"';
        const size_t capitals = strspn(at + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ/0");
        const bool is_error = !strncmp(at, "#N/A", 4) || !fnmatch("#NV", at, 0) ||
                              (capitals && strchr("!?", at[1 + capitals] ? at[1 + capitals] : ' '));
        const bool starts_cell = at > line && strchr(",;", at[-1]) && !strchr(" \t", at[1]);
        if (*at == '#' && !is_quoted && !is_error && !starts_cell) memset(at, ' ', strlen(at));
    }
}

/* Mathematica breaks a line with a backslash, even inside a number. */
static void mend_broken_lines(char *text) {
    char *kept = text = strchrnul(text, '\\');
    while (*text)
        if (!strncmp(text, "\\\n", 2)) text += 2 + strspn(text + 2, " \n>");
        else *kept++ = *text++;
    *kept = 0;
}

/* The patterns are compiled when a line first needs them, and are kept. */
static ng_status apply_rules(sheet *in, char *line, uint32_t number, ng_error *error) {
    static regex_t patterns[NG_LENGTH(rules)];
    static size_t compiled;
    for (; compiled < NG_LENGTH(rules); compiled++)
        if (regcomp(&patterns[compiled], rules[compiled].pattern, REG_EXTENDED))
            return NG_OUT_OF_MEMORY(error);
    errno = 0;
    for (size_t i = 0; i < NG_LENGTH(rules); i++)
        apply_rule(in, &rules[i], &patterns[i], line, number);
    return errno == ENOMEM ? NG_OUT_OF_MEMORY(error) : NG_OK;
}

ng_status tidy_text(sheet *in, ng_error *error) {
    enum { LINES_FOR_A_POLL = 1 << 12 };
    mend_broken_lines(in->file.text);
    uint32_t number = 0;
    for (char *line, *rest = in->file.text; (line = strsep(&rest, "\n"));) {
        if (++number % LINES_FOR_A_POLL == 0) NG_TRY(text_file_claim(&in->file, 0, error));
        line += strspn(line, " \t");
        if (strchr(line, '#')) blank_comment(line);
        const bool is_plain = starts_like_number(line) && !line[strspn(line, "0123456789 \t,;.+e")];
        if (!is_plain && line[strspn(line, " ")]) NG_TRY(apply_rules(in, line, number, error));
        if (rest) rest[-1] = '\n';
    }
    return NG_OK;
}
