#include "core/runtime/checkpoint/progress.h"

#include "base/system/file.h"

#include <fcntl.h>
#include <math.h>
#include <string.h>

enum { NOTE_BYTES = 1024 /* it is padded to this, so that one write replaces it */ };

static const double between_notes = 1; /* seconds */

bool ng_progress_is_due(const ng_rate *noted) {
    return ng_seconds() - noted->latest.time >= between_notes;
}

static json_t *describe(const ng_progress *progress, double rate) {
    json_t *const fields = json_object();
    if (progress->total)
        json_object_update_new(
            fields,
            json_pack("{sosososo}", "done", json_count(progress->done), "total",
                      json_count(progress->total), "per_second",
                      rate >= 100 ? json_count((uint64_t)rate) : json_real(rate), "seconds_left",
                      rate > 0 ? json_count((uint64_t)ceil(
                                     (double)(progress->total - progress->done) / rate))
                               : json_null()));
    if (*progress->detail) json_object_set_new(fields, "at_work_on", json_string(progress->detail));
    return fields;
}

void ng_progress_write(ng_rate *noted, const char *folder, const ng_progress *progress) {
    if (!ng_rate_add(noted, ng_seconds(), progress->done)) return;
    char text[NOTE_BYTES];
    memset(text, ' ', sizeof text);
    json_t *const fields = describe(progress, ng_rate_per_second(noted));
    json_dumpb(fields, text, sizeof text, JSON_COMPACT);
    json_decref(fields);
    ng_file file;
    if (ng_file_open(&file, folder, NG_PROGRESS_NAME, O_WRONLY | O_CREAT, NULL) == NG_OK)
        ng_file_write(&file, 0, text, sizeof text, NULL);
    ng_file_close(&file);
}

void ng_progress_read(json_t *facts, const char *folder) {
    char text[NOTE_BYTES];
    ng_file file;
    if (ng_file_open(&file, folder, NG_PROGRESS_NAME, O_RDONLY, NULL) == NG_OK &&
        ng_file_read(&file, 0, text, sizeof text, NULL) == NG_OK)
        json_object_update_new(facts, json_loadb(text, sizeof text, 0, NULL));
    ng_file_close(&file);
}
