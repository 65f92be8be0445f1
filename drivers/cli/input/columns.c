#include "drivers/cli/input/columns.h"

#include "drivers/cli/input/number.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum {
    LINES_FOR_A_CLAIM = 4096,
    MOST_COLUMNS = 32 /* that are read */,
    HEADER_LINES = 1000 /* that may be one */
};

static bool is_in_word(char c) { return isalnum((unsigned char)c) || c == '_'; }

static bool has_word(const char *line, size_t length, const char *word) {
    for (size_t at = 0, end = 0; at < length; at = end + 1) {
        for (end = at; is_in_word(line[end]);) end++;
        if (end - at == strlen(word) && !strncasecmp(line + at, word, end - at)) return true;
    }
    return false;
}

bool has_column(const text_file *file, const char *name) {
    const char *line = file->rest;
    for (uint32_t tried = 0; *line && tried < HEADER_LINES; line += *line == '\n') {
        const size_t length = strcspn(line, "#\n");
        if (has_word(line, length, name) && has_word(line, length, "n")) return true;
        tried += length > 0;
        line = strchrnul(line + length, '\n');
    }
    return false;
}

/* Cuts the next cell out of a line; NULL after the last. */
static char *next_cell(char **line, char separator) {
    if (!*line) return NULL;
    char *cell = *line + strspn(*line, " ");
    char *end = cell;
    for (bool quoted = false; *end && (quoted || *end != separator); end++) quoted ^= *end == '"';
    *line = *end ? end + 1 : NULL;
    while (end > cell && strchr(" \t\"", end[-1])) end--;
    *end = 0;
    return cell + strspn(cell, " \t\"'");
}

typedef struct {
    char separator;
    size_t places[MOST_COLUMNS]; /* from 1; 0 if the column is not there */
} header;

static header read_header(char *line, const char *const *names, size_t count) {
    const char *const separator = strpbrk(line, ",;\t");
    header found = {.separator = (char)(separator ? *separator : ' ')};
    size_t place = 0;
    for (const char *cell; place++, (cell = next_cell(&line, found.separator));)
        for (size_t i = 0; i < count; i++)
            if (!strcasecmp(cell, names[i])) found.places[i] = found.places[i] ? SIZE_MAX : place;
    return found;
}

static ng_status read_cell(const char *cell, const char *name, ng_list *column, ng_error *error) {
    uint64_t value = !strcasecmp(cell, "true") || !strcasecmp(cell, "yes");
    if (!*cell) return NG_FAIL(error, NG_BAD_INPUT, "the column '%s' is empty", name);
    if (!value && strcasecmp(cell, "false") != 0 && strcasecmp(cell, "no") != 0)
        NG_TRY(parse_number(cell, &value, error));
    ng_list_add(column, value);
    return column->out_of_memory ? NG_OUT_OF_MEMORY(error) : NG_OK;
}

static ng_status read_row(char *line, const header *layout, const char *const *names, size_t count,
                          ng_list *columns, ng_error *error) {
    size_t place = 0;
    for (const char *cell; (cell = next_cell(&line, layout->separator));) {
        place++;
        for (size_t i = 0; i < count; i++)
            if (layout->places[i] == place) NG_TRY(read_cell(cell, names[i], &columns[i], error));
    }
    for (size_t i = 0; i < count; i++)
        if (layout->places[i] > place)
            return NG_FAIL(error, NG_BAD_INPUT,
                           layout->places[i] == SIZE_MAX ? "two columns are called '%s'"
                                                         : "this row has no '%s'",
                           names[i]);
    return NG_OK;
}

ng_status read_columns(text_file *file, const char *const *names, size_t count, ng_list *columns,
                       ng_error *error) {
    header layout = {0};
    for (char *line; (line = text_file_next_line(file));) {
        if (file->line % LINES_FOR_A_CLAIM == 0)
            NG_TRY(text_file_claim(file, LINES_FOR_A_CLAIM * count * sizeof(uint64_t), error));
        if (!line[strspn(line, " \t,;\"")]) continue;
        if (!layout.places[0] || !layout.places[1]) layout = read_header(line, names, count);
        else
            NG_TRY(text_file_blame(file, read_row(line, &layout, names, count, columns, error),
                                   error));
    }
    if (columns[0].count) return NG_OK;
    return NG_FAIL(error, NG_BAD_INPUT, "%s has no rows under a header with '%s' and '%s'",
                   file->name, names[0], names[1]);
}
