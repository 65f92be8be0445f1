#include "drivers/cli/command_line.h"

#include "base/compiler.h"
#include "drivers/cli/commands.h"
#include "drivers/cli/games/taxman/games.h"
#include "drivers/cli/input/suggest.h"
#include "numgames/subtraction.h"
#include "numgames/team.h"

#include <fnmatch.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { WORD = 1, LONG_OPTION = 256 };

/* The leading - keeps words in order. Digits are options with an optional argument, so that -5
 * comes through whole and gets a message about negative numbers. */
static const char letters_start[] = "-:0::1::2::3::4::5::6::7::8::9::";

static void describe_to_getopt(struct option *longs, char *letters) {
    letters = stpcpy(letters, letters_start);
    for (int id = 0; id < OPTION_COUNT; id++) {
        longs[id] =
            (struct option){options[id].name, options[id].argument != NULL, NULL, LONG_OPTION + id};
        if (options[id].letter) *letters++ = options[id].letter;
        if (options[id].letter && options[id].argument) *letters++ = ':';
    }
}

static option_id find_option(int code) {
    option_id id = 0;
    while (id < OPTION_COUNT && code != LONG_OPTION + (int)id &&
           (!code || code != options[id].letter))
        id++;
    return id;
}

typedef struct {
    int code, option; /* from getopt, and its optopt */
    const char *word; /* NULL if no option was misused */
} misuse;

static bool is_negative_formula(const char *word) {
    return word[0] == '-' && word[1] != '-' && (word[1] == 'n' || strpbrk(word + 1, " +-*/^(!"));
}

/* `chosen` may be NULL. */
static ng_status misused_option(misuse fault, const command *chosen, ng_error *error) {
    const option_id id = find_option(fault.option);
    if (is_negative_formula(fault.word))
        return NG_FAIL(error, NG_BAD_INPUT,
                       "%.60s is no option. If it is a formula that starts with a minus, put the "
                       "options first, and then -- before it",
                       fault.word);
    if (id < OPTION_COUNT)
        return NG_FAIL(error, NG_BAD_INPUT, "--%s %s", options[id].name,
                       fault.code == ':' ? "needs a value" : "takes no value");
    if (fault.option)
        return NG_FAIL(error, NG_BAD_INPUT, "there is no option -%c; see numgames --help",
                       fault.option);
    const char *fitting[2] = {0};
    for (option_id i = 0; i < OPTION_COUNT; i++)
        if (!strncmp(options[i].name, fault.word + 2, strcspn(fault.word + 2, "=")))
            fitting[fitting[0] != NULL] = options[i].name;
    if (fitting[1])
        return NG_FAIL(error, NG_BAD_INPUT, "%s could be --%s or --%s; write more of it",
                       fault.word, fitting[0], fitting[1]);
    suggestion nearest = {.word = fault.word};
    for (option_id i = 0; i < OPTION_COUNT; i++) {
        char name[32];
        snprintf(name, sizeof name, "--%s", options[i].name);
        if (takes_option(chosen, i)) suggest(&nearest, name, name);
    }
    return NG_FAIL(error, NG_BAD_INPUT, "there is no option %s; see numgames --help.%s", fault.word,
                   nearest.text);
}

ng_status request_read(request *asked, int argc, char **argv, ng_error *error) {
    struct option longs[OPTION_COUNT + 1] = {0};
    char letters[sizeof letters_start + 2 * (size_t)OPTION_COUNT] = {0};
    describe_to_getopt(longs, letters);
    optind = 0;
    misuse fault = {0};
    for (int code, at = 1; (code = getopt_long(argc, argv, letters, longs, NULL)) != -1;
         at = optind) {
        const option_id id = find_option(code);
        if (id < OPTION_COUNT) asked->values[id] = optarg ? optarg : "";
        else if (code == WORD || (code >= '0' && code <= '9'))
            asked->words[asked->word_count++] = argv[optind - 1];
        else if (!fault.word) fault = (misuse){.code = code, .option = optopt, .word = argv[at]};
    }
    while (optind < argc) asked->words[asked->word_count++] = argv[optind++];
    if (asked->word_count && !strcmp(asked->words[0], "help")) {
        asked->values[OPTION_HELP] = "";
        memmove(asked->words, asked->words + 1, --asked->word_count * sizeof *asked->words);
    }
    asked->command = find_command(asked->words, asked->word_count);
    const size_t name_length = !asked->command ? 0 : asked->command->game ? 2 : 1;
    asked->arguments = asked->words + name_length;
    asked->argument_count = asked->word_count - name_length;
    return fault.word ? misused_option(fault, asked->command, error) : NG_OK;
}

static ng_status option_duration(const request *asked, option_id option, double *seconds,
                                 ng_error *error) {
    const char *const text = asked->values[option];
    return text ? name_option(option, parse_duration(text, seconds, error), error) : NG_OK;
}

static ng_status read_run(request *asked, ng_error *error) {
    ng_run *const run = &asked->run;
    uint64_t threads = 0;
    NG_TRY(option_number(asked, OPTION_THREADS, 1, NG_MOST_THREADS, &threads, error));
    run->threads = (uint32_t)threads;
    const char *kernels[NG_KERNEL_AVX512 + 1];
    for (size_t i = 0; i < NG_LENGTH(kernels); i++) kernels[i] = ng_kernel_name((ng_kernel)i);
    size_t kernel = NG_KERNEL_AUTO;
    NG_TRY(option_choice(asked, OPTION_KERNEL, kernels, NG_LENGTH(kernels), &kernel, error));
    run->kernel = (ng_kernel)kernel;
    if (asked->values[OPTION_MEMORY])
        NG_TRY(name_option(OPTION_MEMORY,
                           parse_size(asked->values[OPTION_MEMORY], &run->memory, error), error));
    run->checkpoint = asked->values[OPTION_CHECKPOINT];
    run->double_check = asked->values[OPTION_DOUBLE_CHECK];
    if (asked->values[OPTION_CHECKPOINT_EVERY] && !run->checkpoint && !certifies_to_folder(asked))
        return NG_FAIL(error, NG_BAD_INPUT,
                       "--checkpoint-every needs --checkpoint DIR, to say where to save");
    NG_TRY(option_duration(asked, OPTION_CHECKPOINT_EVERY, &run->checkpoint_every, error));
    return option_duration(asked, OPTION_TIME_LIMIT, &run->time_limit, error);
}

static bool may_name_a_file(const command *chosen, const char *argument) {
    for (size_t i = 0; strstr(chosen->arguments, "SET") && ng_sub_built_in(i); i++)
        if (!strcasecmp(argument, ng_sub_built_in(i)->name)) return false;
    return !strstr(chosen->arguments, "NAME") && !strstr(chosen->arguments, "RULE") &&
           parse_range(argument, &(range){0}, NULL) != NG_OK;
}

static bool is_read_from(const char *out, const char *input) {
    return is_same_file(out, input && !strcmp(input, "-") ? "/dev/stdin" : input);
}

/* Whether a path, or what it links to, is named like 5.proof or 1..9.range. */
static bool is_certificates_name(const char *path) {
    static const char pattern[] = "?(*/)+([0-9])@(.proof|..+([0-9]).range)";
    char followed[PATH_MAX];
    return !fnmatch(pattern, path, FNM_EXTMATCH) ||
           (realpath(path, followed) && !fnmatch(pattern, followed, FNM_EXTMATCH));
}

/* Only a game may replace the game that it started from. */
static ng_status protect_inputs(const request *asked, ng_error *error) {
    const char *const *const given = asked->values;
    const char *const out = given[OPTION_OUTPUT];
    const bool prints_game = asked->rows.format == FORMAT_JSON && !given[OPTION_COMPARE] &&
                             !given[OPTION_OPENINGS] && takes_option(asked->command, OPTION_AFTER);
    bool clash = false;
    for (option_id id = 0; id < OPTION_COUNT; id++)
        if (FILE_OPTIONS >> id & 1)
            clash |= is_read_from(given[OPTION_CERTIFICATE], given[id]) ||
                     (is_read_from(out, given[id]) && !(id == OPTION_START && prints_game));
    for (size_t i = 0; i < asked->argument_count; i++)
        clash |= is_read_from(out, asked->arguments[i]) &&
                 may_name_a_file(asked->command, asked->arguments[i]);
    if (clash)
        return NG_FAIL(error, NG_BAD_INPUT,
                       "the output would replace a file that this command reads; name another");
    if (!out || !is_certificates_name(out)) return NG_OK;
    return NG_FAIL(error, NG_BAD_INPUT,
                   "%s would be taken for part of a folder of certificates; name another file",
                   out);
}

static ng_status read_format(request *asked, ng_error *error) {
    enum { DATA_LINE = FORMAT_COUNT };
    const command *const chosen = asked->command;
    const char *formats[FORMAT_COUNT + 1] = {[DATA_LINE] = chosen->bfile ? "oeis" : NULL};
    for (size_t i = 0; i < FORMAT_COUNT; i++)
        formats[i] = i != FORMAT_BFILE || chosen->bfile ? format_names[i] : NULL;
    size_t choice = FORMAT_TEXT;
    NG_TRY(option_choice(asked, OPTION_FORMAT, formats, NG_LENGTH(formats), &choice, error));
    asked->rows.is_data_line = choice == DATA_LINE;
    asked->rows.format = choice == DATA_LINE ? FORMAT_BFILE : (format)choice;
    /* No line has room for so many terms, so the command needs no limit. */
    asked->implies_terms = choice == DATA_LINE && takes_option(chosen, OPTION_TERMS) &&
                           !asked->values[OPTION_TERMS] && !asked->values[OPTION_COMPARE] &&
                           asked->argument_count == chosen->fewest_arguments;
    if (asked->implies_terms) asked->values[OPTION_TERMS] = "88";
    return NG_OK;
}

static ng_status read_ranks(request *asked, ng_error *error) {
    enum { MOST_RANKS = 100000 };
    if (asked->values[OPTION_RANKS] && !asked->values[OPTION_DRY_RUN])
        return NG_FAIL(error, NG_BAD_INPUT,
                       "--ranks is for --dry-run; a real run gets its ranks from mpirun or srun");
    uint64_t ranks = asked->run.team ? asked->run.team->size : 1;
    NG_TRY(option_number(asked, OPTION_RANKS, 1, MOST_RANKS, &ranks, error));
    asked->estimate = (ng_estimate){.ranks = (uint32_t)ranks};
    return NG_OK;
}

ng_status request_check(request *asked, ng_error *error) {
    const command *const chosen = asked->command;
    const command_name name = name_of(chosen);
    for (option_id id = 0; id < OPTION_COUNT; id++)
        if (asked->values[id] && !takes_option(chosen, id))
            return NG_FAIL(error, NG_BAD_INPUT, "%s does not take --%s; see numgames %s --help",
                           name.text, options[id].name, name.text);
    if (asked->argument_count < chosen->fewest_arguments ||
        asked->argument_count > chosen->most_arguments)
        return NG_FAIL(error, NG_BAD_INPUT,
                       "too %s arguments. Usage: numgames %s %s\nFor example: numgames %s %s",
                       asked->argument_count < chosen->fewest_arguments ? "few" : "many", name.text,
                       chosen->arguments, name.text, chosen->example);
    asked->family = chosen->game ? chosen->game->family : NO_FAMILY;
    asked->digest = NG_NO_DIGEST;
    NG_TRY(read_format(asked, error));
    NG_TRY(read_ranks(asked, error));
    NG_TRY(protect_inputs(asked, error));
    return read_run(asked, error);
}

ng_status request_read_job(request *job, int argc, char **argv, ng_error *error) {
    /* A header may have the last three. The run that checks it goes by its own. */
    const uint64_t allowed =
        (WITH(COMPARE) - 1) | WITH(FORMAT) | WITH(THREADS) | WITH(TIME_LIMIT) | WITH(DOUBLE_CHECK);
    if (!argc || strcmp(argv[0], "numgames") != 0)
        return NG_FAIL(error, NG_BAD_INPUT, "it runs '%.60s', and not numgames",
                       argc ? argv[0] : "");
    NG_TRY(request_read(job, argc, argv, error));
    for (option_id id = 0; id < OPTION_COUNT; id++)
        if (job->values[id] && !(allowed >> id & 1))
            return NG_FAIL(error, NG_BAD_INPUT, "--%s does not define a result", options[id].name);
    if (!job->command || !job->command->game || !takes_option(job->command, OPTION_HEADER))
        return NG_FAIL(error, NG_BAD_INPUT, "it is no command that computes a game's results");
    return request_check(job, error);
}
