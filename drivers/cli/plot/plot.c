#include "drivers/cli/plot/plot.h"

#include "drivers/cli/console.h"
#include "drivers/cli/games/games.h"
#include "drivers/cli/input/split.h"
#include "drivers/cli/plot/kinds.h"
#include "numgames/heap.h"

#include "base/compiler.h"

#include <ctype.h>
#include <strings.h>
#include <sys/mman.h>
#include <unistd.h>

enum { LARGEST_NIM_PLOT = 10000000 };

typedef struct {
    const char *name;
    command_function *make_table;
    table_family family;
    const char *job_start, *job_end; /* of a checkpoint that holds it */
    plotter *draw;
} plot_kind;

static const plot_kind kinds[] = {
    {"fs-density", run_density, FAMILY_FS, "factor-subtractor", "", plot_density},
    {"fs-residues", run_density, FAMILY_FS, "factor-subtractor", "", plot_residues},
    {"cold", run_density, FAMILY_SUB, "subtraction ", "cold positions", plot_cold},
    {"nim", run_nim, FAMILY_SUB, "subtraction ", "nim-values", plot_nim},
    {"heap-density", run_density, FAMILY_HEAP, "heap ", "outcomes", plot_density},
    {"heap-residues", run_density, FAMILY_HEAP, "heap ", "outcomes", plot_residues},
    {"taxman", run_taxman_solve, NO_FAMILY, "taxman", "taxman", plot_taxman},
};

/* Or a rule, before its limit. */
static bool has_set(const plot_kind *kind) { return kind->family >= FAMILY_SUB; }

const char *plot_kind_name(size_t index) {
    return index < NG_LENGTH(kinds) ? kinds[index].name : NULL;
}

static bool ends_with(const char *text, const char *end) {
    return strlen(text) >= strlen(end) && !strcasecmp(text + strlen(text) - strlen(end), end);
}

static ng_status run_to_file(const plot_kind *kind, request *inner, plot_job *job,
                             ng_error *error) {
    const int table = memfd_create("table", MFD_CLOEXEC);
    if (table < 0) return NG_OUT_OF_MEMORY(error);
    inner->rows = (row_writer){.out = {.descriptor = table}, .format = FORMAT_CSV};
    ng_status status = kind->make_table(inner, error);
    output_flush(&inner->rows.out);
    char path[40];
    snprintf(path, sizeof path, "/proc/self/fd/%d", table);
    if (status == NG_OK)
        status = output_ok(&inner->rows.out)
                     ? sheet_read(&job->table, path, &job->asked->run, error)
                     : NG_OUT_OF_MEMORY(error);
    job->table.file.name = "the result";
    job->column = NULL;
    close(table);
    return status;
}

static ng_status lacks_source(const plot_kind *kind, ng_error *error) {
    return NG_FAIL(error, NG_BAD_INPUT, "plot %s needs a file, a checkpoint folder, or %s",
                   kind->name, has_set(kind) ? "SET N" : "N");
}

/* `inner` has the command's arguments. */
static ng_status compute(plot_job *job, const plot_kind *kind, request *inner, ng_error *error) {
    if (inner->argument_count != 1U + has_set(kind)) return lacks_source(kind, error);
    if (has_set(kind)) job->subject = inner->arguments[0];
    if (kind->draw == plot_residues && !inner->values[OPTION_MODULUS])
        inner->values[OPTION_MODULUS] = "6";
    range heaps;
    if (kind->draw == plot_nim &&
        parse_limit_or_range(inner->arguments[1], &heaps, NULL) == NG_OK &&
        heaps.last - heaps.first > LARGEST_NIM_PLOT)
        return NG_FAIL(error, NG_TOO_LARGE, "plot nim takes up to 10^7 heaps");
    uint64_t n = 0;
    if (kind->draw != plot_taxman || ng_parse_number(inner->arguments[0], &n, NULL) != NG_OK)
        return run_to_file(kind, inner, job, error);
    char boards[32];
    snprintf(boards, sizeof boards, "1..%" PRIu64, n);
    request from_the_first = *inner;
    from_the_first.arguments = (const char *[]){boards};
    return run_to_file(kind, &from_the_first, job, error);
}

typedef struct {
    char set[NG_HEAP_NAME_LENGTH + 1], limit[48];
    bool is_misere;
} saved_job;

static ng_status read_saved_job(const plot_kind *kind, const char *folder, const json_t *facts,
                                saved_job *saved, ng_error *error) {
    const char *const job = json_string_value(json_object_get(facts, "job"));
    if (!job || strncmp(job, kind->job_start, strlen(kind->job_start)) != 0 ||
        !(has_set(kind) ? strstr(job, kind->job_end) != NULL : ends_with(job, kind->job_end)))
        return NG_FAIL(error, NG_BAD_INPUT, "%s holds \"%s\", which plot %s cannot draw", folder,
                       job ? job : "", kind->name);
    if (strstr(job, " set ") || strstr(job, " formula ") || strstr(job, " start "))
        return NG_FAIL(
            error, NG_BAD_INPUT,
            "%s does not hold its set, its formula or its start. Give plot %s the command's "
            "arguments, and --checkpoint %s",
            folder, kind->name, folder);
    if (has_set(kind)) sscanf(job, "%*s %100[^:]", saved->set);
    saved->is_misere = strstr(job, "misere");
    const bool is_taxman = kind->draw == plot_taxman;
    const uint64_t end = (uint64_t)json_integer_value(
        json_object_get(facts, is_taxman ? "proven_to" : "decided_below"));
    if (!end) return NG_FAIL(error, NG_BAD_INPUT, "%s holds no results yet", folder);
    if (is_taxman)
        snprintf(saved->limit, sizeof saved->limit, "%" JSON_INTEGER_FORMAT "..%" PRIu64,
                 json_integer_value(json_object_get(facts, "proven_from")), end);
    else
        snprintf(saved->limit, sizeof saved->limit, "%" PRIu64,
                 kind->draw == plot_nim ? ng_min(end - 1, LARGEST_NIM_PLOT) : end - 1);
    return NG_OK;
}

static ng_status read_checkpoint(plot_job *job, const plot_kind *kind, const char *folder,
                                 saved_job *saved, ng_error *error) {
    char *text = NULL;
    NG_TRY(ng_inspect(folder, &text, error));
    json_t *const facts = json_loads(text, 0, NULL);
    const ng_status status = read_saved_job(kind, folder, facts, saved, error);
    json_decref(facts);
    free(text);
    NG_TRY(status);
    if (job->asked->values[OPTION_MISERE] && !saved->is_misere)
        return NG_FAIL(error, NG_BAD_INPUT, "%s holds normal play, so it cannot go with --misere",
                       folder);
    request inner = *job->asked;
    const char *arguments[] = {saved->set, saved->limit};
    inner.arguments = arguments + !*saved->set;
    inner.argument_count = *saved->set ? 2 : 1;
    inner.values[OPTION_MISERE] = saved->is_misere ? "" : NULL;
    inner.run.checkpoint = folder;
    return compute(job, kind, &inner, error);
}

/* `limit` is NULL unless the source is a set or a rule. */
static ng_status find_table(plot_job *job, const plot_kind *kind, const char *source,
                            const char *limit, saved_job *saved, ng_error *error) {
    job->subject = strrchr(source, '/') ? strrchr(source, '/') + 1 : source;
    const bool is_given = job->asked->argument_count > 1;
    if (limit || (is_given && parse_range(source, &(range){0}, NULL) == NG_OK)) {
        request inner = *job->asked;
        inner.arguments = (const char *[]){source, limit};
        inner.argument_count = limit ? 2 : 1;
        return compute(job, kind, &inner, error);
    }
    if (!is_given || ng_is_folder(source)) return read_checkpoint(job, kind, source, saved, error);
    if (has_set(kind) && strcmp(source, "-") != 0 && access(source, F_OK) != 0)
        return NG_FAIL(error, NG_BAD_INPUT,
                       "there is no file or folder %s. To compute a set, give a limit after it",
                       source);
    if (job->asked->values[OPTION_MISERE] || job->asked->values[OPTION_START])
        return NG_FAIL(error, NG_BAD_INPUT,
                       "%s is drawn as it is, so it cannot go with --misere or --start", source);
    return sheet_read(&job->table, source, &job->asked->run, error);
}

/* The chart, and where its fits are printed. */
typedef struct {
    chart chart;
    size_t looks; /* that its series have used */
    fit_model model;
    bool prints_fits;
    row_writer fits;
} figure;

static const char *const model_names[] = {[FIT_POWER] = "power", [FIT_LOG] = "log"};

static void print_fit(row_writer *rows, const char *name, const fit *curve) {
    if (rows->format != FORMAT_TEXT) {
        write_row(rows, json_pack("{so?sssfsfsfsosososf}", "series", json_string(name), "model",
                                  model_names[curve->model], "a", curve->a, "b", curve->b, "c",
                                  curve->c, "from", json_count((uint64_t)curve->from), "to",
                                  json_count((uint64_t)curve->to), "points",
                                  json_count(curve->points), "rms", curve->rms));
        return;
    }
    output_print(&rows->out, "%s: ", name);
    if (curve->model == FIT_POWER) output_print(&rows->out, "b N^c, with ");
    else output_print(&rows->out, "a + b/(ln N)^c, with a = %.6g, ", curve->a);
    output_print(&rows->out,
                 "b = %.6g and c = %.6g. Fitted to %zu points, from %.0f to %.0f; rms %.2g.\n",
                 curve->b, curve->c, curve->points, curve->from, curve->to, curve->rms);
}

/* A series that has no fit is an error only if it is its source's one, and a fit was asked for. */
static ng_status add_fit(figure *whole, const plot_job *job, const struct series *fitted,
                         ng_error *error) {
    const axis_range x = whole->chart.x_range;
    fit curve;
    const char *const fault =
        fit_curve(&curve, whole->model, points_of(fitted), point_count(fitted), x.from, x.to);
    if (!fault) {
        chart_add_fit(&whole->chart, fitted, &curve);
        if (whole->prints_fits) print_fit(&whole->fits, fitted->name, &curve);
        return NG_OK;
    }
    if (!whole->prints_fits) return NG_OK;
    ng_describe(error, "%s has %s", job->main_series == 1 ? job->subject : fitted->name, fault);
    if (job->main_series == 1) return NG_BAD_INPUT;
    console_message(error->message);
    return NG_OK;
}

/* Moves a source's series into the chart. Beside other sources it keeps only its main ones. */
static ng_status merge(figure *into, plot_job *job, bool is_alone, ng_error *error) {
    chart *const whole = &into->chart;
    chart *const part = &job->picture;
    const size_t title = is_alone ? strlen(part->title) : strcspn(part->title, ":");
    snprintf(whole->title, sizeof whole->title, "%.*s",
             (int)(strstr(part->title, job->subject) ? title : sizeof part->title), part->title);
    whole->x_label = part->x_label;
    whole->y_label = part->y_label;
    whole->log_x = part->log_x;
    whole->log_y = part->log_y;
    for (size_t i = 0; i < part->count; i++) {
        const bool is_main = i - job->first_main < job->main_series;
        if (!is_alone && !is_main) continue;
        if (into->looks == MOST_SERIES)
            return NG_FAIL(error, NG_TOO_LARGE, "a plot has room for %d series", MOST_SERIES);
        const char *const name = is_alone || job->main_series > 1 ? part->series[i].name : "";
        struct series *const added =
            chart_add(whole, part->series[i].style, "%s%s%s", is_alone ? "" : job->subject,
                      !is_alone && *name ? ": " : "", name);
        added->look = into->looks++;
        added->points = part->series[i].points;
        part->series[i].points = (ng_bytes){0};
        if (is_main && job->wants_fit) NG_TRY(add_fit(into, job, added, error));
    }
    return NG_OK;
}

/* Several sets or rules may share the limit that follows them. */
static ng_status draw_sources(request *asked, const plot_kind *kind, figure *whole,
                              ng_error *error) {
    const char *const *const sources =
        asked->argument_count > 1 ? asked->arguments + 1 : &asked->run.checkpoint;
    size_t count = ng_max(asked->argument_count - 1, 1);
    if (!*sources) return lacks_source(kind, error);
    const bool has_limit = has_set(kind) && count > 1 &&
                           isdigit((unsigned char)*sources[count - 1]) &&
                           (parse_range(sources[count - 1], &(range){0}, NULL) == NG_OK ||
                            access(sources[count - 1], F_OK) != 0);
    count -= has_limit;
    ng_status status = NG_OK;
    for (size_t i = 0; status == NG_OK && i < count; i++) {
        plot_job job = {.asked = asked,
                        .column = asked->values[OPTION_COLUMN],
                        .is_heap_game = kind->family == FAMILY_HEAP,
                        .x_range = whole->chart.x_range,
                        .main_series = 1,
                        .wants_fit = whole->prints_fits};
        saved_job saved = {0};
        status =
            find_table(&job, kind, sources[i], has_limit ? sources[count] : NULL, &saved, error);
        if (status == NG_OK) status = kind->draw(&job, error);
        if (status == NG_OK) status = merge(whole, &job, count == 1, error);
        chart_free(&job.picture);
        sheet_free(&job.table);
    }
    return status;
}

static ng_status read_range(const request *asked, option_id id, axis_range *axis, ng_error *error) {
    const char *const text = asked->values[id] ? asked->values[id] : "..";
    return name_option(id, parse_interval(text, &axis->from, &axis->to, error), error);
}

static ng_status draw(request *asked, const plot_kind *kind, picture_type type, ng_error *error) {
    const char *const *const given = asked->values;
    figure whole = {.chart.path = given[OPTION_OUTPUT],
                    .prints_fits = given[OPTION_FIT] || given[OPTION_FIT_MODEL],
                    .fits.format = asked->rows.format};
    chart *const picture = &whole.chart;
    size_t model = FIT_POWER;
    NG_TRY(
        option_choice(asked, OPTION_FIT_MODEL, model_names, NG_LENGTH(model_names), &model, error));
    whole.model = (fit_model)model;
    NG_TRY(read_range(asked, OPTION_XRANGE, &picture->x_range, error));
    NG_TRY(read_range(asked, OPTION_YRANGE, &picture->y_range, error));
    if (type != PICTURE_SCRIPT) NG_TRY(chart_require_gnuplot(error));
    NG_TRY(output_open(&whole.fits.out, NULL, NULL, error));
    ng_status status = draw_sources(asked, kind, &whole, error);
    if (given[OPTION_TITLE])
        snprintf(picture->title, sizeof picture->title, "%s", given[OPTION_TITLE]);
    if (status == NG_OK) status = chart_check_ranges(picture, error);
    if (status == NG_OK) status = chart_draw(picture, type, &asked->rows.out, error);
    chart_free(picture);
    return output_close(&whole.fits.out, status, error);
}

ng_status run_plot(request *asked, ng_error *error) {
    static const char *const endings[] = {[PICTURE_SVG] = ".svg",
                                          [PICTURE_PNG] = ".png",
                                          [PICTURE_PDF] = ".pdf",
                                          [PICTURE_SCRIPT] = ".gp"};
    const char *names[NG_LENGTH(kinds)];
    const char *const path = asked->values[OPTION_OUTPUT];
    for (size_t i = 0; i < NG_LENGTH(kinds); i++) names[i] = kinds[i].name;
    size_t kind = 0;
    NG_TRY(choose_name("the kind of plot", asked->arguments[0], names, NG_LENGTH(names), &kind,
                       error));
    asked->family = kinds[kind].family;
    picture_type type = PICTURE_SVG;
    while (type < NG_LENGTH(endings) && !(path && ends_with(path, endings[type]))) type++;
    if (type == NG_LENGTH(endings))
        return NG_FAIL(error, NG_BAD_INPUT,
                       "plot needs -o FILE, with a name that ends in .svg, .png, .pdf or .gp");
    if (asked->values[OPTION_START] && asked->family != FAMILY_HEAP)
        return NG_FAIL(error, NG_BAD_INPUT, "--start is for the plots of heap games");
    if (asked->values[OPTION_MISERE] && (!has_set(&kinds[kind]) || kinds[kind].draw == plot_nim))
        return NG_FAIL(error, NG_BAD_INPUT, "--misere is for the plots of cold heaps");
    NG_TRY(option_number(asked, OPTION_MODULUS, 1, MOST_SERIES, &(uint64_t){0}, error));
    return draw(asked, &kinds[kind], type, error);
}
