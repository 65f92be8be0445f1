#include "drivers/cli/help.h"

#include "drivers/cli/commands.h"
#include "drivers/cli/input/suggest.h"

static void print_options(output *out, const command *which) {
    output_print(out, "\nOptions:\n");
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        if (!takes_option(which, id)) continue;
        const option_facts *const each = &options[id];
        char usage[64];
        char letter[] = {'-', each->letter, ',', 0};
        snprintf(usage, sizeof usage, "%3s --%s %s", each->letter ? letter : "", each->name,
                 each->argument ? each->argument : "");
        output_print(out, "%-29s%s\n", usage, each->help);
    }
}

static void print_commands(output *out, const game_names *only) {
    output_print(out, "Usage: numgames COMMAND [ARGUMENTS] [OPTIONS]\n\nCommands:\n");
    for (const command *each = commands; each->name; each++) {
        if (only && each->game != only) continue;
        char usage[96];
        snprintf(usage, sizeof usage, "%s %s", name_of(each).text, each->arguments);
        output_print(out, "  %-31s %s\n", usage, each->summary);
    }
    print_options(out, NULL);
    output_print(
        out,
        "\nNumbers may be written like 1000000, 1e6, 10^6 or 2^32-1, and limits are inclusive.\n"
        "Each command has its own --help. For example:\n  numgames fs density 1e9\n");
}

ng_status run_help(request *asked, ng_error *error) {
    output *const out = &asked->rows.out;
    const command *const which = asked->command;
    if (!which) {
        const game_names *const only = asked->word_count == 1 ? find_game(asked->words[0]) : NULL;
        if (asked->word_count && !only) return unknown_command(asked, error);
        print_commands(out, only);
        return NG_OK;
    }
    output_print(out, "Usage: numgames %s %s\n\n%s.\n", name_of(which).text, which->arguments,
                 which->summary);
    if (which->remarks) output_print(out, "%s\n", which->remarks);
    print_options(out, which);
    output_print(out, "\nExample:\n  numgames %s %s\n", name_of(which).text, which->example);
    return NG_OK;
}

ng_status unknown_command(const request *asked, ng_error *error) {
    if (!asked->word_count)
        return NG_FAIL(error, NG_BAD_INPUT, "no command was given; see numgames --help");
    const game_names *const named = find_game(asked->words[0]);
    suggestion nearest = {.word = asked->words[named && asked->word_count > 1]};
    for (const command *each = commands; each->name; each++) {
        if (!named || each->game == named) suggest(&nearest, each->name, name_of(each).text);
        if (named || !each->game) continue;
        suggest(&nearest, each->game->name, each->game->name);
        suggest(&nearest, each->game->long_name, each->game->long_name);
    }
    if (!named)
        return NG_FAIL(error, NG_BAD_INPUT, "there is no command '%s'; see numgames --help.%s",
                       asked->words[0], nearest.text);
    if (asked->word_count == 1)
        return NG_FAIL(error, NG_BAD_INPUT, "%s needs one of these after it: %s", asked->words[0],
                       nearest.names);
    return NG_FAIL(error, NG_BAD_INPUT, "%s has no command '%s'; it has %s.%s", asked->words[0],
                   asked->words[1], nearest.names, nearest.text);
}
