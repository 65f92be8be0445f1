#include "drivers/cli/verify/file.h"

#include "base/compiler.h"
#include "drivers/cli/input/sequence.h"
#include "drivers/cli/verify/oeis.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const double default_seconds = 60;
static const char digits[] = "0123456789";

void list_sequences(row_writer *rows) {
    for (const oeis_entry *each = oeis_entries; each->id; each++)
        if (rows->format == FORMAT_TEXT)
            output_print(&rows->out, "%s  %s\n", each->id, each->description);
        else
            write_row(rows, json_pack("{sssIss}", "sequence", each->id, "offset",
                                      (json_int_t)each->offset, "description", each->description));
}

/* The first word that is one of `letters` and six digits, as a number; or 0. */
static uint64_t find_a_number(const char *text, const char *letters) {
    for (const char *at = text; (at = strpbrk(at, letters)); at++)
        if ((at == text || !isalnum((unsigned char)at[-1])) && strspn(at + 1, digits) == 6)
            return strtoull(at + 1, NULL, 10);
    return 0;
}

static ng_status identify(const request *asked, const text_file *file, const oeis_entry **entry,
                          ng_error *error) {
    const char *const given = asked->values[OPTION_AS];
    const char *const slash = strrchr(asked->arguments[0], '/');
    uint64_t number = find_a_number(slash ? slash + 1 : asked->arguments[0], "aAbB");
    if (!number) number = find_a_number(file->text, "A");
    if (given) {
        const char *const rest = given + (*given && strchr("aAbB", *given));
        if (!*rest || rest[strspn(rest, digits)])
            return NG_FAIL(error, NG_BAD_INPUT,
                           "--as needs an A-number such as A208980, not '%.40s'", given);
        number = strtoull(rest, NULL, 10);
    } else if (!number) {
        return NG_FAIL(error, NG_BAD_INPUT,
                       "neither the name nor the header of %s says which sequence it is.\nName it "
                       "with --as, such as --as A208980; see numgames verify --list",
                       file->name);
    }
    for (*entry = oeis_entries; (*entry)->id; ++*entry)
        if (strtoull((*entry)->id + 1, NULL, 10) == number) return NG_OK;
    return NG_FAIL(
        error, NG_BAD_INPUT,
        "A%06" PRIu64 " is not a sequence that can be checked; see numgames verify --list", number);
}

typedef struct {
    term_reader reader;
    const oeis_entry *entry;
    const sequence *terms;
    uint64_t skipped; /* terms before the file's first */
    size_t agreed;
    char ours[401]; /* at the first difference, as much as a message shows; or empty */
} comparison;

static bool compare(term_reader *reader, const char *ours) {
    comparison *const c = (comparison *)reader;
    if (reader->given < c->skipped) return true;
    const uint64_t theirs = c->terms->values.items[c->agreed];
    const char *const text = cell_text(&c->terms->sheet, c->agreed);
    const bool same = theirs < UINT64_MAX ? strtoull(ours, NULL, 10) == theirs
                                          : !strcmp(text + strspn(text, "+0"), ours);
    if (!same || (*text == '-' && theirs)) {
        snprintf(c->ours, sizeof c->ours, "%s", ours);
        return false;
    }
    c->agreed++;
    return true;
}

static ng_status prepare(comparison *c, sequence *terms, ng_error *error) {
    const oeis_entry *const entry = c->entry;
    const int64_t first = terms->has_indices ? terms->first_index : entry->offset;
    if (first < entry->offset)
        return REFUSE_CELL(&terms->sheet, 0, error,
                           "the index is %" PRId64 ", but %s starts at %" PRId64, first, entry->id,
                           entry->offset);
    c->skipped = (uint64_t)(first - entry->offset);
    c->reader.count = c->skipped + terms->values.count;
    for (size_t i = 0; i < terms->values.count; i++) {
        c->reader.last = ng_max(c->reader.last, terms->values.items[i]);
        if (terms->values.items[i] < UINT64_MAX) continue;
        const char *const text = cell_text(&terms->sheet, i);
        if (text[strspn(text, "+-0123456789")])
            return REFUSE_CELL(&terms->sheet, i, error, "write all the digits of '%.40s'", text);
    }
    /* Room to find our own term, where the file's last is too small. */
    if (c->reader.last < UINT64_MAX / 2) c->reader.last += c->reader.last / 1000 + 1000;
    return NG_OK;
}

static ng_status report(row_writer *rows, const comparison *c, ng_status status, ng_error *error) {
    const sequence *const terms = c->terms;
    const char *const id = c->entry->id;
    const int64_t first = c->entry->offset + (int64_t)c->skipped;
    const int64_t next = first + (int64_t)c->agreed;
    const bool whole = c->agreed == terms->values.count;
    const bool differs = !whole && (*c->ours || status == NG_OK);
    if (rows->format != FORMAT_TEXT)
        write_row(rows, json_pack("{sssssososo}", "sequence", id, "verdict",
                                  whole     ? "confirmed"
                                  : differs ? "DIFFERS"
                                            : "unfinished",
                                  "terms", json_count(terms->values.count), "agreed",
                                  json_count(c->agreed), "first_difference",
                                  differs ? json_integer(next) : json_null()));
    else if (whole)
        output_print(&rows->out,
                     "%s: all %zu terms agree, from index %" PRId64 " to %" PRId64 ".\n", id,
                     terms->values.count, first, next - 1);
    else
        output_print(&rows->out, "%s: the first %zu of %zu terms agree. Index %" PRId64 " %s.\n",
                     id, c->agreed, terms->values.count, next,
                     differs ? "differs" : "and those after it were not checked");
    if (whole) return NG_OK;
    if (!differs) return status;
    const sheet *const in = &terms->sheet;
    return name_line(
        in, cells_of(in)[c->agreed].line,
        NG_FAIL(error, NG_MISMATCH, "at index %" PRId64 " the file has %.400s, but %s has %.400s",
                next, cell_text(in, c->agreed), id, *c->ours ? c->ours : "no term that small"),
        error);
}

static ng_status check_terms(request *asked, sequence *terms, comparison *c, ng_error *error) {
    NG_TRY(text_file_open(&terms->sheet.file, asked->arguments[0], &asked->run, error));
    NG_TRY(identify(asked, &terms->sheet.file, &c->entry, error));
    NG_TRY(sheet_split(&terms->sheet, error));
    const sequence_wanted wanted = {.column = asked->values[OPTION_COLUMN],
                                    .usual = {"value", "score"},
                                    .needs_indices = true,
                                    .takes_negative = true,
                                    .is_bfile = find_a_number(asked->arguments[0], "b")};
    NG_TRY(sequence_from_sheet(terms, &wanted, error));
    NG_TRY(prepare(c, terms, error));
    if (asked->run.time_limit <= 0) asked->run.time_limit = default_seconds;
    for (const char *at = c->entry->before; *at; at++) give_digits(&c->reader, (char[]){*at, 0});
    c->reader.detail = c->entry->base;
    ng_status status = read_terms(&c->reader, c->entry->list, c->entry->set, error);
    if (status == NG_STOPPED && !asked->values[OPTION_TIME_LIMIT] && !*asked->run.stop)
        status =
            NG_FAIL(error, status, "stopped after a minute; give a --time-limit to check more");
    return report(&asked->rows, c, status, error);
}

ng_status verify_file(request *asked, ng_error *error) {
    sequence terms = {0};
    comparison c = {.reader = {.run = &asked->run, .take = compare}, .terms = &terms};
    const ng_status status = check_terms(asked, &terms, &c, error);
    sequence_free(&terms);
    return status;
}
