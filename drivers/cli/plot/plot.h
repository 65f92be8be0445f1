/* plot: finds the table to draw, in a file, in a checkpoint, or by running its command. */
#ifndef NG_CLI_PLOT_PLOT_H
#define NG_CLI_PLOT_PLOT_H

#include "drivers/cli/request.h"

command_function run_plot;

/* NULL past the last. */
const char *plot_kind_name(size_t index);

#endif
