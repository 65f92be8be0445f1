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

void chart_add_fit(chart *picture, const struct series *fitted, const fit *curve) {
    enum { STEPS = 40 };
    struct series *const added =
        curve->model == FIT_POWER
            ? chart_add(picture, STYLE_DASHES, "Fit: exponent %.3f", curve->c)
            : chart_add(picture, STYLE_DASHES, "Fit: %.4g %c %.3g%s(ln N)^%.3g", curve->a,
                        curve->b < 0 ? '-' : '+', fabs(curve->b), curve->c < 0 ? " " : "/",
                        fabs(curve->c));
    added->look = fitted->look;
    for (uint32_t step = 0; step <= STEPS; step++) {
        const double x = curve->from * pow(curve->to / curve->from, (double)step / STEPS);
        chart_point(added, x, fit_value(curve, x));
    }
}

void chart_free(chart *picture) {
    for (size_t i = 0; i < picture->count; i++) ng_bytes_free(&picture->series[i].points);
}

/* Whatever gnuplot could act on goes in octal, so that nothing in a user's text can be a command.
 */
static void put_text(FILE *script, picture_type type, const char *before, const char *text,
                     const char *after) {
    /* XML has no U+FFFE or U+FFFF. */
    const bool is_allowed = !strstr(text, "\xef\xbf\xbe") && !strstr(text, "\xef\xbf\xbf");
    json_t *const as_utf8 = is_allowed ? json_string(text) : NULL;
    fprintf(script, "%s \"", before);
    for (const unsigned char *c = (const unsigned char *)text; *c; c++)
        /* In an SVG, gnuplot passes on whatever starts like a character's code. */
        if (type == PICTURE_SVG && !strncmp((const char *)c, "&#x", 3)) fputs("&#x26;", script);
        else if (iscntrl(*c) || (*c > 127 && !as_utf8)) fputc('?', script);
        else if (strchr("\"'`@\\#", *c)) fprintf(script, *c < 64 ? "\\%04o" : "\\%03o", *c);
        else fputc(*c, script);
    fprintf(script, "\"%s", after);
    json_decref(as_utf8);
}

/* Such as a formula, which would leave the plot no room beside it. */
static bool has_long_name(const chart *picture) {
    enum { LONGEST_AT_THE_SIDE = 32 };
    for (size_t i = 0; i < picture->count; i++)
        if (strlen(picture->series[i].name) > LONGEST_AT_THE_SIDE) return true;
    return false;
}

/* Its open ends are those of the data. */
static axis_range range_in_view(const chart *picture, bool is_x) {
    const axis_range given = is_x ? picture->x_range : picture->y_range;
    axis_range data = {NAN, NAN};
    for (const struct series *each = picture->series; each < picture->series + picture->count;
         each++)
        for (const point *p = points_of(each); p < points_of(each) + point_count(each); p++)
            data = (axis_range){fmin(data.from, is_x ? p->x : p->y),
                                fmax(data.to, is_x ? p->x : p->y)};
    return (axis_range){isnan(given.from) ? data.from : given.from,
                        isnan(given.to) ? data.to : given.to};
}

/* Powers of ten are too few to label a narrow range, and a very narrow one is nearly linear. */
static void put_log_scale(FILE *script, char axis, axis_range view) {
    enum { LEAST_RATIO = 5, RATIO_FOR_POWERS = 100 };
    if (view.to < LEAST_RATIO * view.from) return;
    fprintf(script, "set logscale %c\n", axis);
    if (view.to >= RATIO_FOR_POWERS * view.from) {
        fprintf(script, "set format %c '10^{%%T}'\n", axis);
        return;
    }
    fprintf(script, "set autoscale %cfix\nset %ctics (", axis, axis);
    for (int decade = 0; decade < 3; decade++) {
        const double power = pow(10, floor(log10(view.from)) + decade);
        fprintf(script, "%g, %g, %g%s", power, 2 * power, 5 * power, decade < 2 ? ", " : ")\n");
    }
}

static void put_axis(FILE *script, const chart *picture, picture_type type, char axis) {
    const bool is_x = axis == 'x';
    const axis_range range = is_x ? picture->x_range : picture->y_range;
    fprintf(script, "set %clabel", axis);
    put_text(script, type, "", is_x ? picture->x_label : picture->y_label, " noenhanced\n");
    fprintf(script, "set %crange [", axis);
    fprintf(script, isnan(range.from) ? "*:" : "%.15g:", range.from);
    fprintf(script, isnan(range.to) ? "*]\n" : "%.15g]\n", range.to);
    if (is_x ? picture->log_x : picture->log_y)
        put_log_scale(script, axis, range_in_view(picture, is_x));
}

static size_t points_in_view(const chart *picture, const struct series *series) {
    size_t count = 0;
    for (const point *p = points_of(series); p < points_of(series) + point_count(series); p++)
        count += !(p->x < picture->x_range.from || p->x > picture->x_range.to);
    return count;
}

static void put_style(FILE *script, const chart *picture, const struct series *each) {
    enum { MARKS_ON_A_LINE = 12 };
    static const char *const colours[] = {"000000", "0072B2", "D55E00", "009E73",
                                          "CC79A7", "E69F00", "56B4E9", "808080"};
    static const int shapes[MOST_SERIES] = {7, 4, 9, 12, 5, 6, 11, 8, 13, 10, 2, 1};
    static const char *const dashes[] = {"10,6", "2,5", "14,5,2,5", "24,6", "6,12", "14,5,2,5,2,5"};
    const int shape = shapes[each->look % MOST_SERIES];
    const size_t interval =
        each->style == STYLE_LINE ? points_in_view(picture, each) / MARKS_ON_A_LINE + 1 : 1;
    if (each->style == STYLE_DASHES)
        fprintf(script, "lines lw 1.5 dt (%s)", dashes[each->look % NG_LENGTH(dashes)]);
    else if (each->style == STYLE_DOTS) fprintf(script, "points pt %d ps 0.15", shape);
    else fprintf(script, "linespoints lw 1.5 pt %d ps 0.8 pi %zu", shape, interval);
    fprintf(script, " lc rgb '#%s'", colours[each->look % NG_LENGTH(colours)]);
}

/* A script draws a PDF of its own name. The ./ keeps a name that starts with | from being run. */
static void put_terminal(FILE *script, const chart *picture, picture_type type) {
    /* A PDF is as wide as a page's text, with type the size of a paper's captions. */
    static const char *const terminals[] = {
        "svg size 960,560 font 'sans,12'", "pngcairo size 960,560 font 'sans,12'",
        "pdfcairo size 5.5in,3.6in font 'serif,11' linewidth 0.7 pointscale 0.75"};
    fprintf(script, "set encoding utf8\nset terminal %s background 'white'\n",
            terminals[ng_min(type, PICTURE_PDF)]);
    if (type != PICTURE_SCRIPT) return;
    const char *const name = basename(picture->path);
    char pdf[NAME_MAX + 8];
    snprintf(pdf, sizeof pdf, "./%.*s.pdf", (int)(strrchr(name, '.') - name), name);
    put_text(script, type, "set output", pdf, "\n");
}

static void write_script(FILE *script, const chart *picture, picture_type type) {
    put_terminal(script, picture, type);
    fprintf(script, "set grid lt 1 lc rgb '#e8e8e8'\nset key %s Left reverse\n",
            type >= PICTURE_PDF || has_long_name(picture) ? "below height 0.7"
                                                          : "outside right top");
    put_text(script, type, "set title", picture->title, " noenhanced\n");
    put_axis(script, picture, type, 'x');
    put_axis(script, picture, type, 'y');
    for (size_t i = 0; i < picture->count; i++) {
        const struct series *const each = &picture->series[i];
        fprintf(script, "\n$series%zu << END\n", i + 1);
        for (const point *p = points_of(each); p < points_of(each) + point_count(each); p++)
            fprintf(script, "%.15g %.15g\n", p->x, p->y);
        fputs("END\n", script);
    }
    for (size_t i = 0; i < picture->count; i++) {
        fprintf(script, "%s $series%zu with ", i ? ", \\\n    " : "\nplot", i + 1);
        put_style(script, picture, &picture->series[i]);
        put_text(script, type, " title", picture->series[i].name, " noenhanced");
    }
    fputs("\n", script);
}

/* gnuplot would fail, or draw an empty frame. */
ng_status chart_check_ranges(const chart *picture, ng_error *error) {
    const axis_range x = picture->x_range;
    const axis_range y = picture->y_range;
    const bool x_reaches_0 = picture->log_x && (x.from <= 0 || x.to <= 0);
    if (x_reaches_0 || (picture->log_y && (y.from <= 0 || y.to <= 0)))
        return NG_FAIL(error, NG_BAD_INPUT,
                       "--%crange is on a log scale here, so it must be above 0",
                       x_reaches_0 ? 'x' : 'y');
    for (const struct series *each = picture->series; each < picture->series + picture->count;
         each++)
        for (const point *p = points_of(each); p < points_of(each) + point_count(each); p++)
            if (!(p->x < x.from || p->x > x.to || p->y < y.from || p->y > y.to)) return NG_OK;
    return NG_FAIL(error, NG_BAD_INPUT, "there is no point to draw; see --xrange and --yrange");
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
    ng_status status = whole && !fseek(script, 0, SEEK_SET) ? NG_OK : NG_OUT_OF_MEMORY(error);
    if (status == NG_OK && type != PICTURE_SCRIPT) status = run_gnuplot(files, error);
    if (out && status == NG_OK)
        copy_picture(files[type != PICTURE_SCRIPT], type == PICTURE_SVG, out);
    if (script) fclose(script);
    for (size_t i = script ? 1 : 0; i < 3; i++) close(files[i]);
    return status;
}

ng_status chart_require_gnuplot(ng_error *error) {
    return chart_draw(NULL, PICTURE_SVG, NULL, error);
}
