/* Both models are straight lines, after a change of the axes. For the second that change depends on
 * c, so c is found by a search: over a grid, and then over finer ones around the best. */
#include "drivers/cli/plot/fit.h"

#include <math.h>

enum { GRID = 100, REFINEMENTS = 5 };
static const double largest_c = 10;

static bool is_usable(fit_model model, point p) {
    return model == FIT_POWER ? p.x > 0 && p.y > 0 : p.x > 1;
}

static point straightened(const fit *curve, point p) {
    return curve->model == FIT_POWER ? (point){log(p.x), log(p.y)}
                                     : (point){pow(log(p.x), -curve->c), p.y};
}

/* Sets the coefficients that the line gives, and the residual. */
static void fit_line(fit *curve, const point *first, const point *end) {
    point mean = {0};
    for (const point *p = first; p < end; p++) {
        if (!is_usable(curve->model, *p)) continue;
        const point q = straightened(curve, *p);
        mean = (point){mean.x + q.x / (double)curve->points, mean.y + q.y / (double)curve->points};
    }
    long double xx = 0;
    long double xy = 0;
    long double yy = 0;
    for (const point *p = first; p < end; p++) {
        if (!is_usable(curve->model, *p)) continue;
        const point q = straightened(curve, *p);
        xx += (long double)(q.x - mean.x) * (q.x - mean.x);
        xy += (long double)(q.x - mean.x) * (q.y - mean.y);
        yy += (long double)(q.y - mean.y) * (q.y - mean.y);
    }
    const double slope = xx > 0 ? (double)(xy / xx) : 0;
    const double intercept = mean.y - slope * mean.x;
    curve->rms = sqrt(fmax((double)(yy - (xx > 0 ? xy * xy / xx : 0)), 0) / (double)curve->points);
    if (curve->model == FIT_POWER) curve->c = slope;
    curve->a = curve->model == FIT_POWER ? 0 : intercept;
    curve->b = curve->model == FIT_POWER ? exp(intercept) : slope;
}

/* A flat series fits any c, and keeps the first. */
static void search_for_c(fit *best, const point *first, const point *end) {
    best->c = 1;
    fit_line(best, first, end);
    double middle = 0;
    double step = largest_c / GRID;
    for (int round = 0; round < REFINEMENTS && best->rms > 1e-14 * fabs(best->a); round++) {
        for (int i = -GRID; i <= GRID; i++) {
            fit other = *best;
            other.c = middle + i * step;
            fit_line(&other, first, end);
            if (other.rms < best->rms) *best = other;
        }
        middle = best->c;
        step /= GRID;
    }
}

const char *fit_curve(fit *found, fit_model model, const point *points, size_t count, double from,
                      double to) {
    const size_t fewest = model == FIT_POWER ? 2 : 4;
    const point *end = points + count;
    while (end > points && end[-1].x > to) end--;
    const point *first = end;
    *found = (fit){.model = model};
    for (; first > points; first--) {
        const point p = first[-1];
        if (isnan(from) ? p.x * p.x < end[-1].x && (size_t)(end - first) >= fewest : p.x < from)
            break;
        if (!is_usable(model, p)) continue;
        if (!found->points++) found->to = p.x;
        found->from = p.x;
    }
    if (found->points < fewest || found->from >= found->to)
        return model == FIT_POWER
                   ? "too few points above 0 for a fit"
                   : "fewer than the four points that this fit needs; try --per-decade";
    (model == FIT_POWER ? fit_line : search_for_c)(found, first, end);
    return model == FIT_LOG && fabs(found->c) >= largest_c ? "no fit with c from -10 to 10" : NULL;
}

double fit_value(const fit *curve, double x) {
    return curve->a +
           curve->b * (curve->model == FIT_POWER ? pow(x, curve->c) : pow(log(x), -curve->c));
}
