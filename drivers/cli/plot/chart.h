/* A chart, drawn by gnuplot. Series differ in colour, from Okabe and Ito's palette, and for print
 * in their marks or dashes too. */
#ifndef NG_CLI_CHART_H
#define NG_CLI_CHART_H

#include "base/bytes.h"
#include "drivers/cli/output/output.h"
#include "drivers/cli/plot/fit.h"

enum { MOST_SERIES = 12 /* that can be told apart; each may also have a fit */ };

typedef enum { PICTURE_SVG, PICTURE_PNG, PICTURE_PDF, PICTURE_SCRIPT } picture_type;

typedef enum { STYLE_MARKED_LINE, STYLE_LINE, STYLE_DASHES, STYLE_DOTS } series_style;

typedef struct {
    double from, to; /* NaN for an end that the data sets */
} axis_range;

typedef struct {
    const char *path; /* of the output */
    char title[200];
    const char *x_label, *y_label;
    bool log_x, log_y;
    axis_range x_range, y_range;
    size_t count;
    struct series {
        char name[120];
        size_t look; /* which colour and shape it has */
        series_style style;
        ng_bytes points;
    } series[2 * MOST_SERIES];
} chart;

__attribute__((format(printf, 3, 4))) struct series *chart_add(chart *picture, series_style style,
                                                               const char *name_format, ...);

static inline void chart_point(struct series *series, double x, double y) {
    ng_bytes_add(&series->points, &(point){x, y}, sizeof(point));
}

static inline const point *points_of(const struct series *series) {
    return (const void *)series->points.data;
}
static inline size_t point_count(const struct series *series) {
    return series->points.size / sizeof(point);
}

void chart_add_fit(chart *picture, const struct series *fitted, const fit *curve);

ng_status chart_check_ranges(const chart *picture, ng_error *error);

/* Says what to install, if gnuplot is missing. */
ng_status chart_require_gnuplot(ng_error *error);

ng_status chart_draw(const chart *picture, picture_type type, output *out, ng_error *error);
void chart_free(chart *picture);

#endif
