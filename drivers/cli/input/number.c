#include "drivers/cli/input/number.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

ng_status parse_range(const char *text, range *value, ng_error *error) {
    const char *const dots = strstr(text, "..");
    if (!dots || dots - text > NG_FORMULA_LENGTH) {
        NG_TRY(ng_parse_number(text, &value->first, error));
        value->last = value->first;
        return NG_OK;
    }
    if (dots == text || !dots[2] || dots[2] == '.')
        return NG_FAIL(error, NG_BAD_INPUT, "'%s' is not a range. Write it like 100..200", text);
    char first[NG_FORMULA_LENGTH + 1] = {0};
    memcpy(first, text, (size_t)(dots - text));
    NG_TRY(ng_parse_number(first, &value->first, error));
    NG_TRY(ng_parse_number(dots + 2, &value->last, error));
    if (value->first <= value->last) return NG_OK;
    return NG_FAIL(error, NG_BAD_INPUT, "the range '%s' runs backward. Did you mean %s..%s?", text,
                   dots + 2, first);
}

static ng_status parse_real(const char *text, size_t length, double *value, ng_error *error) {
    char copy[NG_FORMULA_LENGTH + 2];
    snprintf(copy, sizeof copy, "%.*s", (int)length, text);
    char *end = NULL;
    *value = length ? strtod(copy, &end) : NAN;
    if (!length || (!*end && isfinite(*value))) return NG_OK;
    uint64_t whole = 0;
    NG_TRY(ng_parse_number(copy, &whole, error));
    *value = (double)whole;
    return NG_OK;
}

ng_status parse_interval(const char *text, double *from, double *to, ng_error *error) {
    const char *const dots = strstr(text, "..");
    if (!dots || dots[2] == '.')
        return NG_FAIL(error, NG_BAD_INPUT, "'%s' is not a range. Write it like 0.4..0.5 or 1e6..",
                       text);
    NG_TRY(parse_real(text, (size_t)(dots - text), from, error));
    NG_TRY(parse_real(dots + 2, strlen(dots + 2), to, error));
    return *from >= *to ? NG_FAIL(error, NG_BAD_INPUT, "the range '%s' must rise", text) : NG_OK;
}

/* Reads digits with perhaps a point among them. Gives -1 if there are none. */
static double read_amount(const char **at) {
    const size_t length = strspn(*at, "0123456789.");
    char digits[32] = {0};
    char *end = NULL;
    if (!length || length >= sizeof digits) return -1;
    memcpy(digits, *at, length);
    const double amount = strtod(digits, &end);
    *at += length;
    return *end ? -1 : amount;
}

ng_status parse_size(const char *text, uint64_t *bytes, ng_error *error) {
    static const char units[] = "KMGTP";
    const char *at = text;
    double size = read_amount(&at);
    at += *at == ' ';
    const char *const unit = *at ? strchr(units, toupper((unsigned char)*at)) : NULL;
    if (size <= 0 || !unit ||
        (at[1] && strcasecmp(at + 1, "B") != 0 && strcasecmp(at + 1, "iB") != 0))
        return NG_FAIL(error, NG_BAD_INPUT, "'%s' is not a size. Write it like 200M or 8G", text);
    size *= (double)(UINT64_C(1024) << 10 * (unit - units));
    *bytes = size < 0x1p63 ? (uint64_t)size + (size < 1) : UINT64_MAX;
    return NG_OK;
}

/* Slurm's forms are M:S and H:M:S, and after the days D-H, D-H:M and D-H:M:S. */
static double read_clock(const char *at) {
    static const double units[] = {86400, 3600, 60, 1};
    const bool has_days = strchr(at, '-');
    const bool has_hours = strchr(at, ':') != strrchr(at, ':');
    double seconds = 0;
    for (size_t i = has_days ? 0 : has_hours ? 1 : 2; i < 4; i++) {
        const double amount = read_amount(&at);
        if (amount < 0) return -1;
        seconds += amount * units[i];
        if (!*at) return seconds;
        if (*at++ != (i ? ':' : '-')) return -1;
    }
    return -1;
}

static double read_with_units(const char *at) {
    static const struct {
        const char *name;
        double seconds;
    } units[] = {{"ms", 1e-3}, {"min", 60},  {"s", 1}, {"m", 60},
                 {"h", 3600},  {"d", 86400}, {NULL, 0}};
    double seconds = 0;
    while (*at) {
        const double amount = read_amount(&at);
        size_t i = 0;
        while (units[i].name && strncasecmp(at, units[i].name, strlen(units[i].name)) != 0) i++;
        if (amount < 0 || !units[i].name) return -1;
        at += strlen(units[i].name);
        seconds += amount * units[i].seconds;
    }
    return seconds;
}

ng_status parse_duration(const char *text, double *seconds, ng_error *error) {
    *seconds = strpbrk(text, ":-") ? read_clock(text) : read_with_units(text);
    if (*seconds > 0) return NG_OK;
    return NG_FAIL(
        error, NG_BAD_INPUT,
        "'%s' is not a duration above zero with a unit. Write it like 0.5s, 10m, 2h, 3d, "
        "or as for Slurm MM:SS, HH:MM:SS or D-HH[:MM[:SS]]",
        text);
}

ng_status parse_limit_or_range(const char *text, range *numbers, ng_error *error) {
    NG_TRY(parse_range(text, numbers, error));
    if (!strstr(text, "..")) numbers->first = 0;
    return NG_OK;
}
