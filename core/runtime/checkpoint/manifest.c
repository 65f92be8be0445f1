#include "core/runtime/checkpoint/manifest.h"

#include "base/digest.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    char magic[8];
    uint64_t version;
} header;

static const header current = {{'n', 'u', 'm', 'g', 'a', 'm', 'e', 's'}, NG_NEWEST_FORMAT};

enum { ENVELOPE = sizeof(header) + sizeof(uint64_t), LARGEST = 1 << 30 };

ng_status ng_manifest_decode(json_t **manifest, const uint8_t *bytes, size_t size, const char *name,
                             ng_error *error) {
    *manifest = NULL;
    if (size < ENVELOPE) return NG_FAIL(error, NG_DAMAGED, "%s is cut short", name);
    header found;
    uint64_t checksum = 0;
    memcpy(&found, bytes, sizeof found);
    memcpy(&checksum, bytes + size - sizeof checksum, sizeof checksum);
    if (checksum != ng_hash(bytes, size - sizeof checksum) ||
        memcmp(found.magic, current.magic, sizeof found.magic) != 0)
        return NG_FAIL(error, NG_DAMAGED, "%s fails its checksum", name);
    if (found.version > current.version)
        return NG_FAIL(error, NG_BAD_INPUT,
                       "%s is in format %" PRIu64 ", and this numgames reads up to format %" PRIu64
                       ".\nUse a newer numgames, or another folder.",
                       name, found.version, current.version);
    json_t *const json = json_loadb((const char *)bytes + sizeof found, size - ENVELOPE, 0, NULL);
    const json_int_t commit = json_integer_value(json_object_get(json, "commit"));
    if (!json_is_string(json_object_get(json, "job")) ||
        !json_is_object(json_object_get(json, "state")) || commit < 1 || commit > INT64_MAX / 2) {
        json_decref(json);
        return NG_FAIL(error, NG_DAMAGED, "%s lacks a job or its state", name);
    }
    if (json_object_set_new(json, "format", json_count(found.version))) {
        json_decref(json);
        return NG_OUT_OF_MEMORY(error);
    }
    *manifest = json;
    return NG_OK;
}

static ng_status read_open_file(json_t **manifest, const ng_file *file, ng_error *error) {
    const uint64_t size = ng_file_size(file);
    if (size > LARGEST)
        return NG_FAIL(error, NG_DAMAGED, "%s is too large to be a manifest", file->path);
    uint8_t *const bytes = malloc(size + 1);
    if (!bytes) return NG_OUT_OF_MEMORY(error);
    ng_status status = ng_file_read(file, 0, bytes, size, error);
    if (status == NG_OK) status = ng_manifest_decode(manifest, bytes, size, file->path, error);
    free(bytes);
    return status;
}

ng_status ng_manifest_read(json_t **manifest, const char *folder, const char *name,
                           ng_error *error) {
    *manifest = NULL;
    ng_file file;
    NG_TRY(ng_file_open(&file, folder, name, O_RDONLY, error));
    const ng_status status = read_open_file(manifest, &file, error);
    ng_file_close(&file);
    return status;
}

static ng_status write_open_file(const json_t *manifest, const ng_file *file, ng_error *error) {
    const size_t length = json_dumpb(manifest, NULL, 0, JSON_COMPACT);
    char *const bytes = length ? malloc(ENVELOPE + length) : NULL;
    if (!bytes) return NG_OUT_OF_MEMORY(error);
    header head = current;
    head.version = (uint64_t)json_integer_value(json_object_get(manifest, "format"));
    memcpy(bytes, &head, sizeof head);
    const bool dumped =
        json_dumpb(manifest, bytes + sizeof current, length, JSON_COMPACT) == length;
    const uint64_t checksum = ng_hash(bytes, sizeof current + length);
    memcpy(bytes + sizeof current + length, &checksum, sizeof checksum);
    const ng_status status =
        dumped ? ng_file_write(file, 0, bytes, ENVELOPE + length, error) : NG_OUT_OF_MEMORY(error);
    free(bytes);
    return status == NG_OK ? ng_file_sync(file, error) : status;
}

ng_status ng_manifest_write(const json_t *manifest, const char *folder, const char *draft,
                            const char *name, ng_error *error) {
    ng_file file;
    NG_TRY(ng_file_open(&file, folder, draft, O_WRONLY | O_CREAT | O_TRUNC, error));
    ng_status status = write_open_file(manifest, &file, error);
    if (status != NG_OK) unlink(file.path);
    ng_file_close(&file);
    NG_TRY(status);
    NG_TRY(ng_file_open(&file, folder, ".", O_RDONLY | O_DIRECTORY, error));
    if (renameat(file.descriptor, draft, file.descriptor, name) == 0)
        status = ng_file_sync(&file, error);
    else
        status =
            NG_FAIL(error, NG_IO_ERROR, "cannot write %s/%s: %s", folder, name, strerror(errno));
    ng_file_close(&file);
    return status;
}
