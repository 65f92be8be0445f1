/* The command as a shell would take it again. */
#ifndef NG_CLI_COMMAND_TEXT_H
#define NG_CLI_COMMAND_TEXT_H

#include "drivers/cli/request.h"

typedef enum {
    FOR_ANY_SHELL,
    FOR_ONE_LINE /* of ASCII, whatever the words hold; that may need bash or zsh */
} quoting;

/* The caller frees what these give, which is NULL if memory runs out. */

char *quote_word(const char *word, quoting style);

/* It has no option whose bit is in `left_out`. */
char *command_text(const request *asked, const char *program, uint64_t left_out, quoting style);

/* Undoes FOR_ONE_LINE, and refuses all else that means something to a shell. `letters` has room for
 * the text, and `words` for half as many and one. */
ng_status split_command(const char *text, char *letters, char **words, int *count, ng_error *error);

typedef struct {
    char text[160];
} launcher;

/* What starts numgames-mpi in a Slurm job. srun inherits no count of CPUs from the job. */
launcher slurm_launcher(uint32_t ranks, uint32_t threads);

#endif
