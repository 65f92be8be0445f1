#include "drivers/cli/input/set_file.h"

#include "base/compiler.h"
#include "drivers/cli/input/forms/plain_list.h"
#include "drivers/cli/input/forms/printed_list.h"
#include "numgames/subtraction.h"

enum { BYTES_FOR_A_NUMBER = 40 }; /* here and in the library's copies */

static ng_status add_set(set_file *sets, text_file *file, const sequence *terms, ng_error *error) {
    const ng_list *const members = &terms->values;
    for (size_t i = 0; i < members->count; i++) {
        if (term_is_negative(terms, i) || members->items[i] > NG_SUB_LIMIT)
            return NG_FAIL(error, NG_BAD_INPUT, "'%.*s' is not a number from 0 to 10^18",
                           SHOWN(term_text(terms, i)));
        sets->largest = ng_max(sets->largest, members->items[i]);
    }
    NG_TRY(text_file_claim(file, (members->count + 1) * BYTES_FOR_A_NUMBER, error));
    ng_list_add_all(&sets->members, members->items, members->count);
    ng_list_add(&sets->counts, members->count);
    sets->most_members = ng_max(sets->most_members, members->count);
    return sets->members.out_of_memory || sets->counts.out_of_memory ? NG_OUT_OF_MEMORY(error)
                                                                     : NG_OK;
}

/* A spreadsheet or pandas quotes a cell that holds a whole set. */
static const char *without_quotes(char *line) {
    char *const last = strrchr(line, '"');
    if (*line != '"' || last == line || strchr(line + 1, '"') != last) return line;
    if (last[1 + strspn(last + 1, " \t,;")]) return line;
    *last = 0;
    return line + 1;
}

/* Under several headings, some of the numbers might not be moves. */
static ng_status read_line(set_file *sets, text_file *file, char *line, ng_error *error) {
    const span text = {line, strlen(line)};
    const title cells = describe_title(text);
    if (!cells.cells) return NG_OK;
    if (!sets->counts.count && !cells.numbers && !opens_list(line)) {
        if (cells.has_commas || strpbrk(line, "\t;"))
            return NG_FAIL(error, NG_BAD_INPUT,
                           "this names columns, but a line must hold one set's moves and nothing "
                           "else. If each does, remove this one or start it with #");
        note_skipped(&(sequence){.file = *file}, "the title", text);
        return NG_OK;
    }
    sequence terms;
    ng_status status = sequence_from_list(&terms, without_quotes(line), error);
    if (status == NG_OK) status = add_set(sets, file, &terms, error);
    sequence_free(&terms);
    return status;
}

ng_status set_file_read(set_file *sets, const char *path, const ng_run *run, ng_error *error) {
    *sets = (set_file){0};
    text_file file;
    ng_status status = text_file_open(&file, path, run, error);
    for (char *line; status == NG_OK && (line = text_file_next_line(&file));) {
        status = read_line(sets, &file, line, error);
        if (status == NG_BAD_INPUT) status = text_file_blame(&file, status, error);
    }
    if (status == NG_OK && !sets->counts.count)
        status = NG_FAIL(error, NG_BAD_INPUT, "%s holds no sets", file.name);
    text_file_close(&file);
    return status;
}

void set_file_free(set_file *sets) {
    ng_list_free(&sets->members);
    ng_list_free(&sets->counts);
}
