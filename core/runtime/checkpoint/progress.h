/* A running job notes its progress in its folder, for `inspect`. The note is never synced, and
 * nothing depends on it. */
#ifndef NG_RUNTIME_PROGRESS_H
#define NG_RUNTIME_PROGRESS_H

#include "base/json.h"
#include "base/system/rate.h"
#include "numgames/run.h"

#define NG_PROGRESS_NAME "numgames.progress"

bool ng_progress_is_due(const ng_rate *noted);
void ng_progress_write(ng_rate *noted, const char *folder, const ng_progress *progress);

/* Adds the note's fields to `facts`, if there is one. */
void ng_progress_read(json_t *facts, const char *folder);

#endif
