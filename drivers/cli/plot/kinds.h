/* Each kind of plot is made from the CSV of one command. */
#ifndef NG_CLI_PLOT_H
#define NG_CLI_PLOT_H

#include "drivers/cli/input/sheet.h"
#include "drivers/cli/plot/chart.h"
#include "drivers/cli/request.h"

typedef struct {
    request *asked;
    const char *column; /* of a file that holds a sequence, or NULL */
    sheet table;
    const char *subject; /* the set or the file, for the title */
    bool is_heap_game;
    axis_range x_range;
    chart picture;
    /* The series that get a fit, and that stay if a chart has several sources. */
    size_t first_main, main_series;
    bool wants_fit;
} plot_job;

typedef ng_status plotter(plot_job *job, ng_error *error);
plotter plot_density, plot_residues, plot_cold, plot_nim, plot_taxman;

#endif
