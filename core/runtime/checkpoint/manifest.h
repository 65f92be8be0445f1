/* A manifest says which job a checkpoint folder belongs to, and how far the job has got. It is JSON
 * inside an envelope that no version will change, so that damage is never taken for a newer format.
 */
#ifndef NG_RUNTIME_MANIFEST_H
#define NG_RUNTIME_MANIFEST_H

#include "base/json.h"
#include "base/system/file.h"

/* A folder has the oldest version that describes it. Version 2 changed only the journals. */
enum { NG_FIRST_FORMAT = 1, NG_TIED_JOURNAL_FORMAT = 2, NG_NEWEST_FORMAT = 2 };

/* Gives an object with a string `job`, the integers `commit` and `format`, and an object `state`.
 * Returns NG_DAMAGED, or NG_BAD_INPUT for a newer format; `name` is for the message. */
ng_status ng_manifest_decode(json_t **manifest, const uint8_t *bytes, size_t size, const char *name,
                             ng_error *error);

ng_status ng_manifest_read(json_t **manifest, const char *folder, const char *name,
                           ng_error *error);

/* Writes `draft`, syncs it, renames it to `name`, and syncs the folder. */
ng_status ng_manifest_write(const json_t *manifest, const char *folder, const char *draft,
                            const char *name, ng_error *error);

#endif
