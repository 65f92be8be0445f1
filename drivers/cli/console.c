#include "drivers/cli/console.h"

#include "base/compiler.h"
#include "base/system/duration.h"
#include "base/system/rate.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

static atomic_int stop_flag, interrupts;

static struct {
    bool bar_shown;
    double next_time;
    uint64_t total;
    ng_rate rate;
} meter;

/* Each is opened the wrong way round, so that using it still fails. */
void console_guard_streams(void) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

/* A read or write that blocks after the signal has come needs another to wake it. */
static void on_alarm(int number) {
    (void)number;
    alarm(1);
}

static void on_signal(int number) {
    stop_flag = number;
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_alarm}, NULL);
    alarm(1);
    if (number != SIGINT || !interrupts++) return;
    signal(SIGINT, SIG_DFL);
    raise(SIGINT);
}

static void on_signal_from_kill(int number, siginfo_t *origin, void *context) {
    (void)context;
    if (origin->si_code == SI_USER) on_signal(number);
}

static bool is_ignored(int number) {
    struct sigaction action;
    return sigaction(number, NULL, &action) == 0 && action.sa_handler == SIG_IGN;
}

const atomic_int *console_catch_signals(void) {
    static const int endings[] = {SIGINT, SIGTERM, SIGHUP, SIGUSR1, SIGUSR2, SIGXCPU};
    static bool has_run;
    if (has_run) return &stop_flag;
    has_run = true;
    /* No SA_RESTART, so that a blocked read or write notices. */
    for (size_t i = 0; i < NG_LENGTH(endings); i++)
        if (!is_ignored(endings[i]))
            sigaction(endings[i], &(struct sigaction){.sa_handler = on_signal}, NULL);
    /* A script's shell ignores both of these for a job in the background, to keep the keyboard from
     * it. The script may still stop that job with kill -INT. */
    if (is_ignored(SIGINT) && is_ignored(SIGQUIT))
        sigaction(SIGINT,
                  &(struct sigaction){.sa_sigaction = on_signal_from_kill, .sa_flags = SA_SIGINFO},
                  NULL);
    /* These two become errors from write(), which can be handled. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    return &stop_flag;
}

bool console_stop_requested(void) { return stop_flag; }

static void print_rate(FILE *line, const ng_progress *progress) {
    const double rate = ng_rate_per_second(&meter.rate);
    if (rate <= 0) return;
    fprintf(line, "  %.3g/s", rate);
    if (!progress->total) return;
    const double left = (double)(progress->total - progress->done) / rate;
    fprintf(line, "  %s left", ng_format_duration(left).text);
}

static void print_progress(FILE *line, const ng_progress *progress, bool bar) {
    if (progress->total) {
        const double share = (double)progress->done / (double)progress->total;
        if (bar) fprintf(line, "[%-20.*s] ", (int)(20 * share), "####################");
        fprintf(line, "%.1f%%", 100 * share);
    } else {
        fprintf(line, "%.0f s", meter.rate.latest.time - meter.rate.first.time);
    }
    print_rate(line, progress);
    if (*progress->detail) fprintf(line, "  %s", progress->detail);
}

static int terminal_width(void) {
    struct winsize size = {0};
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col : 80;
}

void console_progress(const ng_progress *progress) {
    const double now = ng_seconds();
    if (progress->total != meter.total) meter.rate = (ng_rate){0};
    meter.total = progress->total;
    const bool restart = !ng_rate_add(&meter.rate, now, progress->done);
    if (!restart && now < meter.next_time) return;
    const bool terminal = isatty(STDERR_FILENO);
    if (restart) {
        meter.next_time = now + (terminal ? 0.5 : 10);
        return;
    }
    meter.next_time = now + (terminal ? 0.1 : 60);
    char text[256] = {0};
    FILE *const line = fmemopen(text, sizeof text - 1, "w");
    if (!line) return;
    print_progress(line, progress, terminal);
    fclose(line);
    if (terminal) fprintf(stderr, "\r%.*s\033[K", terminal_width() - 1, text);
    else console_message(text);
    meter.bar_shown = terminal;
}

void console_clear(void) {
    if (meter.bar_shown) fputs("\r\033[K", stderr);
    meter.bar_shown = false;
}

void console_message(const char *message) {
    console_clear();
    fprintf(stderr, "numgames: %s\n", message);
}
