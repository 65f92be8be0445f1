#include "drivers/cli/plot/chart.h"

#include "base/compiler.h"
#include "base/json.h"
#include "drivers/cli/console.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <signal.h>
#include <spawn.h>
#include <stdarg.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

struct series *chart_add(chart *picture, series_style style, const char *name_format, ...) {
    struct series *const added = &picture->series[picture->count++];
    va_list arguments;
    va_start(arguments, name_format);
    vsnprintf(added->name, sizeof added->name, name_format, arguments);
    va_end(arguments);
    added->style = style;
    added->look = picture->count - 1;
    return added;
}

bool chart_add_fit(chart *picture, const struct series *fitted) {
    enum { STEPS = 40 };
    const struct { double x, y; } *const points = (const void *)fitted->points.data;
    const size_t count = fitted->points.size / sizeof *points;
    double used = 0;
    double first = 0;
    double sum_x = 0;
    double sum_y = 0;
    double sum_xx = 0;
    double sum_xy = 0;
    for (size_t i = 0; i < count; i++) {
        const double x = points[i].x;
        const double y = points[i].y;
        if (x <= 0 || y <= 0 || (x * x < points[count - 1].x && i + 2 < count)) continue;
        if (used++ < 1) first = x;
        sum_x += log(x);
        sum_y += log(y);
        sum_xx += log(x) * log(x);
        sum_xy += log(x) * log(y);
    }
    if (used < 2 || first >= points[count - 1].x) return false;
    const double slope = (used * sum_xy - sum_x * sum_y) / (used * sum_xx - sum_x * sum_x);
    const double factor = exp((sum_y - slope * sum_x) / used);
    struct series *const fit = chart_add(picture, STYLE_DASHES, "Fit: exponent %.3f", slope);
    fit->look = fitted->look;
    for (uint32_t step = 0; step <= STEPS; step++) {
        const double x = first * pow(points[count - 1].x / first, (double)step / STEPS);
        chart_point(fit, x, factor * pow(x, slope));
    }
    return true;
}

void chart_free(chart *picture) {
    for (size_t i = 0; i < picture->count; i++) ng_bytes_free(&picture->series[i].points);
}

/* Every other byte goes in octal, so that nothing in a user's text can be a command. */
static void put_text(FILE *script, picture_type type, const char *before, const char *text) {
    /* XML has no U+FFFE or U+FFFF. */
    const bool is_allowed = !strstr(text, "\xef\xbf\xbe") && !strstr(text, "\xef\xbf\xbf");
    json_t *const as_utf8 = is_allowed ? json_string(text) : NULL;
    fprintf(script, "%s \"", before);
    for (const unsigned char *c = (const unsigned char *)text; *c; c++)
        if (isalnum(*c)) fputc(*c, script);
        /* In an SVG, gnuplot passes on whatever starts like a character's code. */
        else if (type == PICTURE_SVG && !strncmp((const char *)c, "&#x", 3))
            fputs("&#x26;", script);
        else if (iscntrl(*c) || (*c > 127 && !as_utf8)) fputc('?', script);
        else fprintf(script, *c < 64 ? "\\%04o" : "\\%03o", *c);
    fputs("\" noenhanced", script);
    json_decref(as_utf8);
}

/* Such as a formula, which would leave the plot no room beside it. */
static bool has_long_name(const chart *picture) {
    enum { LONGEST_AT_THE_SIDE = 32 };
    for (size_t i = 0; i < picture->count; i++)
        if (strlen(picture->series[i].name) > LONGEST_AT_THE_SIDE) return true;
    return false;
}

static void write_script(FILE *script, const chart *picture, picture_type type) {
    static const char *const colours[] = {"000000", "0072B2", "D55E00", "009E73",
                                          "CC79A7", "E69F00", "56B4E9", "808080"};
    static const int shapes[] = {7, 5, 9, 13, 11, 6, 4, 8, 12, 10, 2, 1};
    static const char *const styles[] = {"linespoints lw 1.5 ps 0.8", "lines lw 2",
                                         "lines lw 1.5 dt 2", "points ps 0.15"};
    /* A PDF is as wide as a page's text, with type the size of a paper's captions. */
    static const char *const terminals[] = {
        "svg size 960,560 font 'sans,12'", "pngcairo size 960,560 font 'sans,12'",
        "pdfcairo size 5.5in,3.6in font 'serif,11' linewidth 0.7 pointscale 0.55"};
    fprintf(script, "set encoding utf8\nset terminal %s background 'white'\n", terminals[type]);
    fprintf(script, "set grid lt 1 lc rgb '#e8e8e8'\nset key %s Left reverse",
            type == PICTURE_PDF || has_long_name(picture) ? "below height 0.7"
                                                          : "outside right top");
    put_text(script, type, "\nset title", picture->title);
    put_text(script, type, "\nset xlabel", picture->x_label);
    put_text(script, type, "\nset ylabel", picture->y_label);
    if (picture->log_x) fputs("\nset logscale x\nset format x '10^{%T}'", script);
    if (picture->log_y) fputs("\nset logscale y\nset format y '10^{%T}'", script);
    for (size_t i = 0; i < picture->count; i++) {
        const struct series *const each = &picture->series[i];
        fprintf(script, "%s '-' with %s lc rgb '#%s'", i ? "," : "\nplot", styles[each->style],
                colours[each->look % NG_LENGTH(colours)]);
        if (each->style == STYLE_MARKED_LINE || each->style == STYLE_DOTS)
            fprintf(script, " pt %d", shapes[each->look % NG_LENGTH(shapes)]);
        put_text(script, type, " title", each->name);
    }
    for (size_t i = 0; i < picture->count; i++) {
        const double *const values = (const void *)picture->series[i].points.data;
        for (size_t j = 0; j < picture->series[i].points.size / sizeof *values; j += 2)
            fprintf(script, "\n%.15g %.15g", values[j], values[j + 1]);
        fputs("\ne", script);
    }
    fputs("\n", script);
}

/* Its standard input, output and error are these three files. */
static ng_status run_gnuplot(const int *files, ng_error *error) {
    char name[] = "gnuplot";
    char no_settings[] = "--default-settings";
    char problem[400] = {0};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < 3; i++) posix_spawn_file_actions_adddup2(&actions, files[i], i);
    pid_t child = 0;
    const int failure =
        posix_spawnp(&child, name, &actions, NULL, (char *[]){name, no_settings, NULL}, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (failure)
        return NG_FAIL(error, NG_IO_ERROR,
                       "plots need gnuplot, which cannot be run: %s.\nInstall gnuplot-nox on "
                       "Debian, or gnuplot from conda-forge.",
                       strerror(failure));
    int ending = 0;
    while (waitpid(child, &ending, 0) < 0 && errno == EINTR)
        if (console_stop_requested()) kill(child, SIGKILL);
    if (ending && console_stop_requested()) return NG_FAIL(error, NG_STOPPED, "stopped on request");
    if (!ending) return NG_OK;
    return NG_FAIL(error, NG_IO_ERROR, "gnuplot failed: %s",
                   pread(files[2], problem, sizeof problem - 1, 0) > 0 ? problem
                                                                       : "it gave no reason");
}

/* gnuplot leaves > as it is in an SVG's text, but XML does not allow it after ]]. */
static void copy_picture(int file, bool is_svg, output *out) {
    char buffer[4096];
    uint32_t brackets = 0;
    for (ssize_t at = 0, got; (got = pread(file, buffer, sizeof buffer, at)) > 0; at += got)
        for (const char *c = buffer; c < buffer + got; c++) {
            if (is_svg && *c == '>' && brackets >= 2) output_print(out, "&gt;");
            else output_write(out, c, 1);
            brackets = *c == ']' ? brackets + 1 : 0;
        }
}

/* With no picture, it only finds out whether gnuplot runs. */
ng_status chart_draw(const chart *picture, picture_type type, output *out, ng_error *error) {
    int files[3];
    for (size_t i = 0; i < 3; i++) files[i] = memfd_create("gnuplot", MFD_CLOEXEC);
    FILE *const script = files[1] < 0 || files[2] < 0 ? NULL : fdopen(files[0], "w");
    bool whole = script;
    for (size_t i = 0; picture && i < picture->count; i++)
        whole &= !picture->series[i].points.out_of_memory;
    if (whole && picture) write_script(script, picture, type);
    const ng_status status =
        whole && !fseek(script, 0, SEEK_SET) ? run_gnuplot(files, error) : NG_OUT_OF_MEMORY(error);
    if (out && status == NG_OK) copy_picture(files[1], type == PICTURE_SVG, out);
    if (script) fclose(script);
    for (size_t i = script ? 1 : 0; i < 3; i++) close(files[i]);
    return status;
}

ng_status chart_require_gnuplot(ng_error *error) {
    return chart_draw(NULL, PICTURE_SVG, NULL, error);
}
