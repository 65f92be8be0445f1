/* A file may number the right terms in another way. So beside its own indices, a few *shifts* of
 * them are followed as the terms come, each until it first differs. */
#include "drivers/cli/verify/terms.h"

#include "base/compiler.h"
#include "drivers/cli/plan/dry_run.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    SHIFTS = 2 + 2 * MOST_SHIFT, /* none, that which lines up the first terms, and the small ones */
    FEWEST_SHIFTED = 3,          /* terms that must agree, if they are all that the file has */
    CLEAR_LEAD = 10,             /* or else how many more than with no shift */
};

typedef struct {
    int64_t shift;  /* what turns the file's index into ours */
    size_t lacking; /* terms of the file that then come before our first */
    size_t agreed;
    bool differs;
    char ours[401]; /* at the difference, as much as a message shows */
} alignment;

typedef struct {
    tally tally;
    const sequence *terms;
    term_source source;
    bool has_begun;
    int64_t their_first, our_first;
    alignment tried[SHIFTS]; /* the first has no shift */
} comparison;

ng_status read_terms(sequence *terms, const char *column, bool is_bfile, ng_error *error) {
    const sequence_wanted wanted = {.column = column,
                                    .usual = {"value", "score", "margin", "period"},
                                    .needs_indices = true,
                                    .takes_negative = true,
                                    .is_bfile = is_bfile};
    NG_TRY(sequence_from_sheet(terms, &wanted, error));
    for (size_t i = 0; i < terms->values.count; i++) {
        const char *const text = cell_text(&terms->sheet, i);
        if (terms->values.items[i] == UINT64_MAX && text[strspn(text, "+-0123456789")])
            return REFUSE_CELL(&terms->sheet, i, error, "write all the digits of '%.40s'", text);
    }
    return NG_OK;
}

static bool is_same_term(const sequence *terms, size_t place, const char *ours) {
    const uint64_t size = terms->values.items[place];
    const char *const text = cell_text(&terms->sheet, place);
    if ((*text == '-' && size) != (*ours == '-')) return false;
    ours += *ours == '-';
    return size < UINT64_MAX ? strtoull(ours, NULL, 10) == size
                             : !strcmp(text + strspn(text, "+-0"), ours);
}

static size_t next_place(const alignment *way) { return way->lacking + way->agreed; }

static bool is_complete(const comparison *c, const alignment *way) {
    return way->agreed && next_place(way) == c->terms->values.count;
}

static void begin_alignments(comparison *c, int64_t index) {
    c->has_begun = true;
    c->our_first = index;
    if (!c->terms->has_indices) c->their_first = index;
    c->tried[1].shift = index - c->their_first;
    for (int64_t i = 2; i < SHIFTS; i++) c->tried[i].shift = i % 2 ? -(i / 2) : i / 2;
    for (alignment *way = c->tried; way < c->tried + SHIFTS; way++) {
        const int64_t early = index - (c->their_first + way->shift);
        way->lacking = early > 0 ? (size_t)early : 0;
        const bool is_chosen = way == c->tried && c->source.is_bounded;
        way->differs =
            way->lacking >= c->terms->values.count || (way->lacking > MOST_SHIFT && !is_chosen);
    }
}

/* The way of numbering that explains the file best. It has no shift unless the evidence is clear.
 */
static const alignment *best_alignment(const comparison *c) {
    const alignment *best = c->tried;
    for (const alignment *way = c->tried + 1; c->tried->differs && way < c->tried + SHIFTS; way++) {
        const bool is_clear = (is_complete(c, way) && way->agreed >= FEWEST_SHIFTED) ||
                              way->agreed >= c->tried->agreed + CLEAR_LEAD;
        if (is_clear && way->agreed > best->agreed) best = way;
    }
    return best;
}

static bool take_term(comparison *c, int64_t index, const char *digits) {
    if (!c->has_begun) begin_alignments(c, index);
    bool is_undecided = false;
    for (alignment *way = c->tried; way < c->tried + SHIFTS; way++) {
        if (way->differs || is_complete(c, way)) continue;
        if (index >= c->their_first + way->shift) {
            way->differs = !is_same_term(c->terms, next_place(way), digits);
            if (way->differs) snprintf(way->ours, sizeof way->ours, "%s", digits);
            else way->agreed++;
        }
        const bool matters = way == c->tried || c->terms->values.count >= FEWEST_SHIFTED;
        is_undecided |= matters && !way->differs && !is_complete(c, way);
    }
    c->tally.agreed = c->tried->agreed;
    return is_undecided && !is_complete(c, best_alignment(c));
}

static bool take_line(line_reader *reader, char *line) {
    const int64_t index = strtoll(line, &line, 10);
    return take_term((comparison *)reader, index, line + 1);
}

static const char *our_name(const comparison *c) {
    return c->source.id ? c->source.id : "the command";
}

static ng_error describe_shift(const comparison *c, const alignment *way) {
    const int64_t index = c->their_first + (int64_t)way->lacking;
    ng_error text;
    if (way->shift)
        ng_describe(&text, "the file's index %" PRId64 " is index %" PRId64 " of %s", index,
                    index + way->shift, our_name(c));
    else
        ng_describe(&text, "the file starts at index %" PRId64 ", and %s at %" PRId64,
                    c->their_first, our_name(c), c->our_first);
    return text;
}

static ng_status refuse_offset(const comparison *c, const alignment *way, ng_error *error) {
    ng_error advice = {""};
    if (way->lacking && way->shift) ng_describe(&advice, ", which has no term before that");
    else if (way->shift && c->terms->has_indices && !c->source.id && !c->source.is_bounded)
        ng_describe(&advice, ".\nTo number the terms as the file does, give --offset %" PRId64,
                    c->our_first - way->shift);
    return NG_FAIL(error, NG_MISMATCH, "only the offset differs: %.200s%.200s",
                   describe_shift(c, way).message, advice.message);
}

static ng_status refuse_term(const comparison *c, const alignment *way, ng_error *error) {
    const sheet *const in = &c->terms->sheet;
    const size_t place = way->agreed || *way->ours ? next_place(way) : 0;
    const int64_t index = c->their_first + (int64_t)place;
    const char *const lack =
        c->has_begun && index < c->our_first ? "no term with that index" : "no term that small";
    const bool is_shifted = way->shift || (way->lacking && !c->source.is_bounded);
    ng_describe(error, "at index %" PRId64 " the file has %.400s, but %s has %.400s%s%.100s", index,
                cell_text(in, place), our_name(c), *way->ours ? way->ours : lack,
                is_shifted ? ".\nIts offset differs too: " : "",
                is_shifted ? describe_shift(c, way).message : "");
    return name_line(in, cells_of(in)[place].line, NG_MISMATCH, error);
}

/* `status` is how the job ended. */
static ng_status judge(comparison *c, ng_status status, ng_error *error) {
    const bool is_bounded = c->source.is_bounded;
    for (alignment *each = c->tried; each < c->tried + SHIFTS; each++)
        each->differs |= status == NG_OK && !is_bounded && !is_complete(c, each);
    const uint64_t listed_to = c->source.job->compared.listed_to;
    if (status == NG_OK && listed_to && c->tried->agreed && !is_complete(c, c->tried))
        c->tried->differs |= c->terms->values.items[next_place(c->tried)] <= listed_to;
    const alignment *const way = best_alignment(c);
    const bool has_compared = way->agreed || *way->ours;
    const size_t skipped = has_compared ? way->lacking : 0;
    c->tally.agreed = way->agreed;
    c->tally.first_index = c->their_first + (int64_t)skipped;
    if (is_bounded && !has_compared && status == NG_OK)
        return NG_FAIL(error, NG_BAD_INPUT,
                       "no term of %s lies in that range. Leave the range out, to compare them all",
                       c->terms->sheet.file.name);
    c->tally.only_offset = !way->differs && (way->shift || (skipped && !is_bounded));
    if (c->tally.only_offset) return refuse_offset(c, way, error);
    c->tally.total -= skipped;
    return way->differs ? refuse_term(c, way, error) : status;
}

static term_span span_of(const sequence *terms) {
    term_span span = {.has_indices = terms->has_indices,
                      .first_index = terms->first_index,
                      .count = terms->values.count};
    for (size_t i = 0; i < terms->values.count; i++)
        span.largest = ng_max(span.largest, terms->values.items[i]);
    return span;
}

ng_status compare_terms(row_writer *rows, const sequence *terms, term_source ours,
                        ng_error *error) {
    comparison c = {.tally = {.reader = {take_line, describe_share},
                              .subject = ours.id ? ours.id : terms->sheet.file.name,
                              .total = terms->values.count},
                    .terms = terms,
                    .source = ours,
                    .their_first = terms->has_indices ? terms->first_index : ours.offset};
    bool goes_on = true;
    for (int64_t i = 0; goes_on && ours.before && ours.before[i]; i++)
        goes_on = take_term(&c, ours.offset + i, (char[]){ours.before[i], 0});
    ours.job->compared = span_of(terms);
    ours.job->may_fall_short = true;
    ours.job->rows.format = FORMAT_BFILE;
    ours.job->rows.is_data_line = false;
    const ng_status status = goes_on ? rerun(ours.job, ours.run, &c.tally.reader, error) : NG_OK;
    return report_tally(rows, &c.tally, judge(&c, status, error));
}

static ng_status compare_with(request *asked, sequence *terms, ng_error *error) {
    const char *const *const given = asked->values;
    NG_TRY(sheet_read(&terms->sheet, given[OPTION_COMPARE], &asked->run, error));
    NG_TRY(read_terms(terms, given[OPTION_COLUMN], true, error));
    request job = *asked;
    job.values[OPTION_COLUMN] = job.values[OPTION_HEADER] = NULL;
    if (is_dry_run(asked)) {
        job.compared = span_of(terms);
        const ng_status status = job.command->run(&job, error);
        asked->rows = job.rows;
        return status;
    }
    const term_source ours = {.job = &job,
                              .run = job.command->run,
                              .offset = 1,
                              .is_bounded = given[OPTION_TERMS] ||
                                            job.argument_count == job.command->most_arguments};
    return compare_terms(&asked->rows, terms, ours, error);
}

ng_status run_compare(request *asked, ng_error *error) {
    sequence terms = {0};
    const ng_status status = compare_with(asked, &terms, error);
    sequence_free(&terms);
    return status;
}
