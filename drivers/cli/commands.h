/* The one table of commands. Parsing and help both read it. */
#ifndef NG_CLI_COMMANDS_H
#define NG_CLI_COMMANDS_H

#include "drivers/cli/request.h"

typedef struct {
    char text[48];
} command_name;

extern const command commands[]; /* ends with a NULL name */

const game_names *find_game(const char *word);
const command *find_command(const char *const *words, size_t count);
command_name name_of(const command *which);
bool takes_option(const command *which, option_id id);

#endif
