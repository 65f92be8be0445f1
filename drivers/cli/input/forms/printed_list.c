#include "drivers/cli/input/forms/printed_list.h"

#include "base/compiler.h"

#include <ctype.h>
#include <stdio.h>

enum { NUMPY_DIGITS = 9, R_DIGITS = 7, A_NUMBER_LENGTH = 7 };

static const char spaces[] = " \t\n";

/* Only these are known to leave their contents as they are, unlike range or seq. */
static const char *const containers[] = {
    "array",       "tensor", "Index", "Int64Index", "set",  "frozenset", "deque", "dict_keys",
    "dict_values", "c",      "Vec",   "Vecsmall",   "List", "Set",       "Mat"};
static const char *const scalars[] = {"int64", "uint64", "int32",   "uint32", "int16",  "uint16",
                                      "int8",  "uint8",  "float64", "mpz",    "Integer"};

static size_t name_length(const char *text) {
    size_t length = 0;
    while (isalpha((unsigned char)*text) &&
           (isalnum((unsigned char)text[length]) || text[length] == '_' || text[length] == '.'))
        length++;
    return length;
}

/* The length of one of the names with its bracket, as in "np.array("; or 0. */
static size_t call_length(const char *text, const char *const *names, size_t count) {
    const size_t length = name_length(text);
    if (!length || text[length] != '(') return 0;
    const char *const dot = memrchr(text, '.', length);
    const char *const name = dot ? dot + 1 : text;
    const size_t size = (size_t)(text + length - name);
    for (size_t i = 0; i < count; i++)
        if (strlen(names[i]) == size && !strncmp(name, names[i], size)) return length + 1;
    return 0;
}

static size_t opener_length(const char *text) {
    return *text && strchr("[({", *text) ? 1 : call_length(text, containers, NG_LENGTH(containers));
}

static size_t scalar_length(const char *text) {
    return call_length(text, scalars, NG_LENGTH(scalars));
}

bool opens_list(const char *text) {
    text += strspn(text, spaces);
    if (!opener_length(text)) return false;
    for (size_t length; (length = opener_length(text));)
        text += length + strspn(text + length, spaces);
    return starts_like_number(text + (*text == '"' || *text == '\'')) || scalar_length(text);
}

typedef struct {
    sequence *terms;
    const char *at;
    uint32_t depth, lists; /* brackets that are open; those of them that are not a call's */
    bool starts_row, after_comma, after_break;
    bool has_commas, is_nested;
    const char *bare_break; /* the first term that follows only a line break */
} list_reader;

static ng_status refuse(const list_reader *in, const char *problem, ng_error *error) {
    const span word = {in->at, strcspn(in->at, spaces)};
    return blame_place(in->terms, in->at,
                       NG_FAIL(error, NG_BAD_INPUT, "'%.*s' %s", SHOWN(word), problem), error);
}

/* Such as dtype=int64 or shape=(3,), up to the call's closing bracket. */
static void skip_keywords(list_reader *in) {
    const char *const start = in->at;
    for (uint32_t depth = 0; *in->at && (depth || *in->at != ')'); in->at++)
        depth = depth + (*in->at == '(') - (*in->at == ')');
    note_skipped(in->terms, "the setting", (span){start, (size_t)(in->at - start)});
}

static ng_status read_item(list_reader *in, ng_error *error) {
    const size_t call = scalar_length(in->at);
    const bool quoted = *in->at == '"' || *in->at == '\'';
    span cell = {in->at + call + quoted, 0};
    cell.length = strcspn(cell.start, quoted ? "\"'\n" : " \t\n,;[](){}");
    const char *const end = cell.start + cell.length;
    if (!cell.length || (call && *end != ')') || (quoted && *end != *in->at))
        return refuse(in, "is not a number", error);
    cell.length -= end[-1] == 'L' && cell.length > 1; /* R's mark of an integer */
    if (!in->starts_row) in->has_commas |= in->after_comma;
    if (!in->starts_row && !in->after_comma && in->after_break && !in->bare_break)
        in->bare_break = in->at;
    NG_TRY(add_cell(in->terms, cell, in->starts_row, error));
    in->at = end + (call || quoted);
    in->starts_row = in->after_comma = in->after_break = false;
    return NG_OK;
}

static ng_status read_token(list_reader *in, ng_error *error) {
    const char next = *in->at;
    const size_t opener = opener_length(in->at);
    if (opener) {
        in->depth++;
        in->lists += opener == 1;
        in->is_nested |= in->lists > 1;
        in->starts_row = true;
        in->at += opener;
    } else if (in->depth && strchr("])}", next)) {
        in->depth--;
        in->lists -= in->lists > 0;
        in->starts_row = true;
        in->at++;
    } else if (strchr(" \t\n,;", next) || (next == '>' && in->at[-1] == '\n') ||
               (!in->depth && strchr("~.", next))) {
        /* Mathematica starts a continued line with >, and PARI/GP ends a column with ~. */
        in->after_comma |= next == ',';
        in->after_break |= next == '\n';
        in->starts_row |= next == ';';
        in->at++;
    } else if (!in->depth) {
        return refuse(in, "follows the end of the list. If it is a remark, start it with #", error);
    } else if (!in->lists && in->starts_row && name_length(in->at) &&
               in->at[name_length(in->at)] == '=') {
        skip_keywords(in);
    } else {
        return read_item(in, error);
    }
    return NG_OK;
}

ng_status read_bracketed(sequence *terms, const char *text, bool *is_nested, ng_error *error) {
    list_reader in = {.terms = terms, .at = text + strspn(text, spaces)};
    terms->printed_digits = *in.at == 'c' ? R_DIGITS : NUMPY_DIGITS;
    while (*in.at) NG_TRY(read_token(&in, error));
    *is_nested = in.is_nested;
    if (in.depth)
        return blame_place(terms, text,
                           NG_FAIL(error, NG_BAD_INPUT,
                                   "this list's bracket is never closed, so it may be cut short"),
                           error);
    if (!in.has_commas || !in.bare_break) return NG_OK;
    in.at = in.bare_break;
    return refuse(&in, "has no comma before it, so it may be the rest of the number above", error);
}

static ng_status add_cells(sequence *terms, span line, ng_error *error) {
    for (span cell; next_cell(&line, &cell);)
        NG_TRY(add_cell(terms, cell, !terms->values.count, error));
    return NG_OK;
}

/* The line after its label, if that is the given index; else an empty span with no start. */
static span after_r_label(span line, size_t index) {
    char label[32];
    const size_t length = (size_t)snprintf(label, sizeof label, "[%zu] ", index);
    const size_t indent = strspn(line.start, " \t");
    if (strncmp(line.start + indent, label, length) != 0) return (span){0};
    return (span){line.start + indent + length, line.length - indent - length};
}

bool is_r_line(span line) {
    const span rest = after_r_label(line, 1);
    return rest.start && !strchr("[\n", rest.start[strspn(rest.start, " \t")]);
}

ng_status read_r_vector(sequence *terms, const char *text, ng_error *error) {
    terms->printed_digits = R_DIGITS;
    for (span line; next_line(&text, &line);) {
        if (strspn(line.start, " \t") == line.length) continue;
        const span rest = after_r_label(line, terms->values.count + 1);
        if (!rest.start)
            return blame_place(terms, line.start,
                               NG_FAIL(error, NG_BAD_INPUT,
                                       "in a vector from R, this line would start with [%zu]",
                                       terms->values.count + 1),
                               error);
        NG_TRY(add_cells(terms, rest, error));
    }
    return NG_OK;
}

bool is_oeis_entry(const char *text) { return !strncmp(text, "%S ", 3) || strstr(text, "\n%S "); }

static bool starts_with_a_number(const char *text) {
    return *text == 'A' && strspn(text + 1, "0123456789") == A_NUMBER_LENGTH - 1;
}

static ng_status refuse_second_sequence(const sequence *terms, span line, ng_error *error) {
    return blame_place(terms, line.start,
                       NG_FAIL(error, NG_BAD_INPUT,
                               "more follows the first sequence here; keep just the one you want"),
                       error);
}

/* In an old entry with negative terms, %S has their sizes, and %V the terms themselves. */
ng_status read_oeis_entry(sequence *terms, const char *text, ng_error *error) {
    const char *const kinds = strstr(text, "\n%V ") ? "VWX" : "STU";
    for (span line; next_line(&text, &line);) {
        if (line.length < 3 || line.start[0] != '%' || line.start[2] != ' ') {
            if (terms->values.count && starts_like_number(line.start + strspn(line.start, " \t,")))
                return blame_place(terms, line.start,
                                   NG_FAIL(error, NG_BAD_INPUT,
                                           "a line of an OEIS entry must start with such as %%T"),
                                   error);
            continue;
        }
        const char kind = line.start[1];
        const size_t head = 3 + (starts_with_a_number(line.start + 3) ? A_NUMBER_LENGTH : 0);
        if (kind == *kinds && terms->values.count)
            return refuse_second_sequence(terms, line, error);
        if (strchr(kinds, kind))
            NG_TRY(add_cells(terms, (span){line.start + head, line.length - head}, error));
        if (kind != 'O') continue;
        terms->has_indices = true;
        terms->first_index = (int32_t)strtol(line.start + head, NULL, 10);
    }
    terms->may_go_on = true;
    return NG_OK;
}

bool is_stripped_line(span line) {
    return starts_with_a_number(line.start) && !strncmp(line.start + A_NUMBER_LENGTH, " ,", 2);
}

ng_status read_stripped(sequence *terms, const char *text, ng_error *error) {
    terms->may_go_on = true;
    text += A_NUMBER_LENGTH;
    bool after_comma = true;
    for (span line; next_line(&text, &line);) {
        while (line.length && strchr(" \t", line.start[line.length - 1])) line.length--;
        if (!line.length) continue;
        if (is_stripped_line(line) || (!after_comma && *line.start != ','))
            return refuse_second_sequence(terms, line, error);
        NG_TRY(add_cells(terms, line, error));
        after_comma = line.start[line.length - 1] == ',';
    }
    return NG_OK;
}
