/* Signals in; progress and messages out, on standard error. */
#ifndef NG_CLI_CONSOLE_H
#define NG_CLI_CONSOLE_H

#include "numgames/run.h"

/* Fills any of descriptors 0 to 2 that is closed, so that no file is opened in its place. */
void console_guard_streams(void);

/* Turns the signals that end a job into a stop request, and returns its flag. A second SIGINT ends
 * the process. A signal that is being ignored stays so. */
const atomic_int *console_catch_signals(void);
bool console_stop_requested(void);

/* A bar on a terminal; in a log, a plain line now and then. */
void console_progress(const ng_progress *progress);

/* Takes the bar away, before something else is printed. */
void console_clear(void);

void console_message(const char *message);

#endif
