#include "drivers/cli/verify/oeis.h"

#include "base/compiler.h"
#include "numgames/subtraction.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>

struct oeis_entry {
    const char *id;
    int64_t offset;
    const char *description, *command;
    const char *before; /* the one-digit terms, 0 or a repeat, that come before a set's members */
    command_function *run; /* in place of the command's own, if no command prints the sequence */
};

typedef struct {
    row_writer *rows;
    uint64_t base, power;
    int64_t exponent;
} power_counter;

static bool count_member(void *context, uint64_t before, const char *digits) {
    power_counter *const at = context;
    for (const uint64_t member = strtoull(digits, NULL, 10); member > at->power;
         at->power *= at->base)
        write_term(at->rows, at->exponent++, before);
    return output_ok(&at->rows->out);
}

static ng_status count_to_powers(request *job, uint64_t base, ng_error *error) {
    ng_sub_set *set = NULL;
    NG_TRY(ng_sub_set_named(&set, job->arguments[0], error));
    power_counter counter = {.rows = &job->rows, .base = base, .power = 1};
    const ng_status status =
        ng_sub_members(set, 0, NG_NO_LIMIT, &job->run, count_member, &counter, error);
    ng_sub_set_free(set);
    return status;
}

static ng_status count_to_powers_of_2(request *job, ng_error *error) {
    return count_to_powers(job, 2, error);
}

static ng_status count_to_powers_of_10(request *job, ng_error *error) {
    return count_to_powers(job, 10, error);
}

static const oeis_entry entries[] = {
    {"A000040", 1, "Primes", .command = "numgames sub members primes"},
    {"A000045", 0, "Fibonacci numbers", .command = "numgames sub members fibonacci",
     .before = "01"},
    {"A000079", 0, "Powers of two", .command = "numgames sub members powers-of-2"},
    {"A000084", 1, "Series-parallel networks", .command = "numgames sub members series-parallel"},
    {"A000085", 0, "Involutions", .command = "numgames sub members telephone", .before = "1"},
    {"A000142", 0, "Factorials", .command = "numgames sub members factorials", .before = "1"},
    {"A000217", 0, "Triangular numbers", .command = "numgames sub members triangular",
     .before = "0"},
    {"A000290", 0, "Squares", .command = "numgames sub members squares", .before = "0"},
    {"A000578", 0, "Cubes", .command = "numgames sub members cubes", .before = "0"},
    {"A003422", 0, "Left factorials", .command = "numgames sub members left-factorials",
     .before = "0"},
    {"A005153", 1, "Practical numbers", .command = "numgames sub members practical"},
    {"A005408", 0, "Cold heaps for proper-divisors: the odd numbers",
     .command = "numgames heap cold proper-divisors"},
    {"A006093", 1, "One less than a prime", .command = "numgames sub members primes-minus-1"},
    {"A007814", 1, "Nim-values for proper-divisors: the power of 2 in n",
     .command = "numgames heap nim proper-divisors"},
    {"A014586", 0, "Nim-values for squares", .command = "numgames sub nim squares"},
    {"A014588", 0, "Nim-values for Fibonacci numbers", .command = "numgames sub nim fibonacci"},
    {"A014589", 0, "Nim-values for primes", .command = "numgames sub nim primes"},
    {"A019307", 0, "First heap of each nim-value, for Fibonacci numbers",
     .command = "numgames sub nim fibonacci --records"},
    {"A019312", 1, "Taxman's best scores", .command = "numgames taxman solve"},
    {"A025043", 1, "Cold positions for primes", .command = "numgames sub cold primes"},
    {"A025487", 1, "Least number of each prime signature",
     .command = "numgames sub members hardy-ramanujan"},
    {"A030193", 0, "Cold positions for squares", .command = "numgames sub cold squares"},
    {"A208980", 1, "Factor Subtractor's winners", .command = "numgames fs list"},
    {"A209237", 0, "Practical numbers up to 2^n", .command = "numgames sub members practical",
     .run = count_to_powers_of_2},
    {"A224839", 1, "Cold positions for squares, in misere play",
     .command = "numgames sub cold squares --misere"},
    {"A275432", 0, "Cold positions of subpract", .command = "numgames sub cold practical"},
    /* The only move to 0 is from 4, so that starts as cold. */
    {"A285304", 1, "Cold heaps for sum-from-product, with no move to 0",
     .command = "numgames heap cold sum-from-product --start 0,0,0,0"},
    {"A297963", 0, "First heap of each nim-value, for squares",
     .command = "numgames sub nim squares --records"},
    {"A322257", 0, "Practical numbers up to 10^n", .command = "numgames sub members practical",
     .run = count_to_powers_of_10},
    {"A355556", 0, "First heap of each nim-value, for factorials",
     .command = "numgames sub nim factorials --records"},
    {"A355557", 0, "First heap of each nim-value, for primes",
     .command = "numgames sub nim primes --records"},
    {"A389689", 1, "Longest outcome period with largest move n", .command = "numgames sub longest"},
    {"A389690", 1, "Longest nim-value period with largest move n",
     .command = "numgames sub longest --nim"},
};

ng_status list_entries(request *asked, ng_error *error) {
    (void)error;
    row_writer *const rows = &asked->rows;
    for (const oeis_entry *each = entries; each < entries + NG_LENGTH(entries); each++)
        if (rows->format == FORMAT_TEXT)
            output_print(&rows->out, "%s  %s\n", each->id, each->description);
        else
            write_row(rows, json_pack("{sssIss}", "sequence", each->id, "offset",
                                      (json_int_t)each->offset, "description", each->description));
    return NG_OK;
}

static const char digits[] = "0123456789";

/* The first word that is one of `letters` and six digits, as a number; or 0. */
static uint64_t find_a_number(const char *text, const char *letters) {
    for (const char *at = text; (at = strpbrk(at, letters)); at++)
        if ((at == text || !isalnum((unsigned char)at[-1])) && strspn(at + 1, digits) == 6)
            return strtoull(at + 1, NULL, 10);
    return 0;
}

bool is_named_bfile(const char *path) { return find_a_number(path, "b"); }

ng_status find_entry(const char *given, const text_file *file, bool has_header,
                     const oeis_entry **entry, ng_error *error) {
    uint64_t number = find_a_number(basename(file->name), "aAbB");
    if (has_header && strcspn(basename(file->name), ".") != strlen("A000000")) number = 0;
    if (!has_header && !number) number = find_a_number(file->text, "A");
    if (given) {
        const char *const rest = given + (*given && strchr("aAbB", *given));
        if (!*rest || rest[strspn(rest, digits)])
            return NG_FAIL(error, NG_BAD_INPUT,
                           "--as needs an A-number such as A208980, not '%.40s'", given);
        number = strtoull(rest, NULL, 10);
    } else if (!number) {
        return NG_FAIL(
            error, NG_BAD_INPUT,
            "%s has no header from --header, and no A-number, to say what it holds.\n"
            "Name it with --as, such as --as A208980, or give it to a command's --compare",
            file->name);
    }
    for (*entry = entries; *entry < entries + NG_LENGTH(entries); ++*entry)
        if (strtoull((*entry)->id + 1, NULL, 10) == number) return NG_OK;
    return NG_FAIL(error, NG_BAD_INPUT,
                   "A%06" PRIu64
                   " is not in numgames verify --list.\nGive the file to --compare, on the "
                   "command that prints its sequence",
                   number);
}

ng_status compare_with_entry(request *asked, const sequence *terms, const oeis_entry *entry,
                             ng_error *error) {
    char offset[24];
    snprintf(offset, sizeof offset, "%" PRId64,
             entry->offset + (entry->before ? (int64_t)strlen(entry->before) : 0));
    request *job = NULL;
    ng_status status = job_from_text(&job, asked, entry->command, error);
    if (status == NG_OK) {
        job->values[OPTION_OFFSET] = offset;
        const term_source ours = {.job = job,
                                  .run = entry->run ? entry->run : job->command->run,
                                  .id = entry->id,
                                  .before = entry->before,
                                  .offset = entry->offset};
        status = compare_terms(&asked->rows, terms, ours, error);
    }
    free(job);
    return status;
}
