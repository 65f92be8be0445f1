/* Curves through a series, by least squares. */
#ifndef NG_CLI_PLOT_FIT_H
#define NG_CLI_PLOT_FIT_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    double x, y;
} point;

typedef enum {
    FIT_POWER, /* b x^c, fitted to ln y */
    FIT_LOG    /* a + b / (ln x)^c */
} fit_model;

typedef struct {
    fit_model model;
    double a, b, c;
    double from, to; /* the first and last x that were used */
    size_t points;
    double rms; /* of the residuals in y, or for a power in ln y */
} fit;

/* Uses the points from `from` to `to`, whose x must rise. If `from` is NaN, it takes the right half
 * on a log axis. Returns why there is no fit, or NULL. */
const char *fit_curve(fit *found, fit_model model, const point *points, size_t count, double from,
                      double to);

double fit_value(const fit *curve, double x);

#endif
