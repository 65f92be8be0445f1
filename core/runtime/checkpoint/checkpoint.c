#include "core/runtime/checkpoint/checkpoint.h"

#include "base/compiler.h"
#include "base/memory.h"
#include "base/system/path.h"
#include "core/runtime/checkpoint/progress.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/statvfs.h>
#include <unistd.h>

static const char *const copies[2] = {"numgames.manifest", "numgames.backup"};
static const char draft_name[] = "numgames.draft";

static json_int_t commit_number(const json_t *manifest) {
    return json_integer_value(json_object_get(manifest, "commit"));
}

/* A manifest from before folders had names agrees with any name. */
static bool are_of_one_folder(const json_t *one, const json_t *other) {
    const json_t *const name = json_object_get(one, "folder");
    const json_t *const other_name = json_object_get(other, "folder");
    return json_equal(json_object_get(one, "job"), json_object_get(other, "job")) &&
           (!name || !other_name || json_equal(name, other_name));
}

static ng_status refuse_strangers(json_t *const *found, const char *folder, ng_error *error) {
    if (!found[0] || !found[1] || are_of_one_folder(found[0], found[1])) return NG_OK;
    return NG_FAIL(error, NG_DAMAGED,
                   "%s/%s (of \"%s\") and %s (of \"%s\") come from different checkpoints.\nRemove "
                   "the one that does not belong there.",
                   folder, copies[0], json_string_value(json_object_get(found[0], "job")),
                   copies[1], json_string_value(json_object_get(found[1], "job")));
}

/* Reads the newer of the copies that are whole. `*damage` describes the last one that is not. */
static ng_status read_manifest(json_t **manifest, const char *folder, ng_error *damage,
                               ng_error *error) {
    json_decref(*manifest);
    *manifest = NULL;
    *damage = (ng_error){0};
    json_t *found[2] = {NULL, NULL};
    ng_status status = NG_OK;
    for (size_t i = 2; status == NG_OK && i-- > 0;) {
        ng_error problem;
        const ng_status outcome = ng_manifest_read(&found[i], folder, copies[i], &problem);
        if (outcome == NG_DAMAGED) *damage = problem;
        else if (outcome != NG_OK) status = NG_FAIL(error, outcome, "%s", problem.message);
    }
    if (status == NG_OK) status = refuse_strangers(found, folder, error);
    if (status == NG_OK)
        *manifest = json_incref(found[commit_number(found[1]) > commit_number(found[0])]);
    json_decref(found[0]);
    json_decref(found[1]);
    return status;
}

static bool matches_any(const char *name, const char *const *patterns, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!fnmatch(patterns[i], name, 0)) return true;
    return false;
}

bool ng_checkpoint_uses_name(const char *name) {
    const char *const patterns[] = {copies[0],    copies[1],     draft_name,
                                    NG_LOCK_NAME, NG_OWNER_NAME, NG_PROGRESS_NAME,
                                    "*.journal",  "*.segments",  "*.index"};
    return matches_any(name, patterns, NG_LENGTH(patterns));
}

bool ng_is_checkpoint(const char *folder) {
    bool found = false;
    for (size_t i = 0; i < 2; i++) {
        ng_file file;
        found |= ng_file_open(&file, folder, copies[i], O_RDONLY, NULL) == NG_OK;
        ng_file_close(&file);
    }
    return found;
}

/* The last four are drafts of an output file, which a run opens first. */
static bool may_precede_manifest(const char *name) {
    const char *const patterns[] = {
        ".",          "..",           "lost+found",       draft_name,
        NG_LOCK_NAME, NG_OWNER_NAME,  ".*.numgames.part", "*.[0-9]*.part",
        ".nfs*",      ".fuse_hidden*"};
    return matches_any(name, patterns, NG_LENGTH(patterns));
}

static ng_status require_empty(const ng_checkpoint *checkpoint, ng_error *error) {
    const char *const folder = checkpoint->folder;
    DIR *const listing = opendir(folder);
    if (!listing) return NG_FAIL(error, NG_IO_ERROR, "cannot read %s: %s", folder, strerror(errno));
    ng_status status = NG_OK;
    for (const struct dirent *entry; status != NG_DAMAGED && (entry = readdir(listing));) {
        if (!strcmp(entry->d_name, copies[0]) || !strcmp(entry->d_name, copies[1]))
            status = NG_FAIL(error, NG_DAMAGED,
                             "%s, and there is no good copy to say what %s holds.\nRestore one of "
                             "them, or use another folder.",
                             checkpoint->damage.message, folder);
        else if (!may_precede_manifest(entry->d_name))
            status = NG_FAIL(
                error, NG_BAD_INPUT,
                "%s is not a checkpoint: it holds %s and no manifest.\nUse a new or empty folder.",
                folder, entry->d_name);
    }
    closedir(listing);
    return status;
}

static ng_status examine(ng_checkpoint *checkpoint, const char *job, ng_error *error) {
    NG_TRY(read_manifest(&checkpoint->manifest, checkpoint->folder, &checkpoint->damage, error));
    if (!checkpoint->manifest) return require_empty(checkpoint, error);
    const char *const found = ng_checkpoint_job(checkpoint);
    if (!strcmp(found, job)) return NG_OK;
    return NG_FAIL(error, NG_BAD_INPUT,
                   "%s holds a checkpoint of \"%s\", not of \"%s\".\nUse another folder.",
                   checkpoint->folder, found, job);
}

/* A random name tells this folder's manifests from those of others with the same job. */
static void name_folder(json_t *manifest) {
    uint64_t name = 0;
    if (!json_object_get(manifest, "folder") && !getentropy(&name, sizeof name))
        json_object_set_new(manifest, "folder", json_digest(name));
}

static ng_status begin(ng_checkpoint *checkpoint, const char *job, ng_error *error) {
    checkpoint->damage = (ng_error){0};
    checkpoint->manifest = json_pack("{sssi}", "job", job, "format", NG_FIRST_FORMAT);
    const ng_status status = ng_checkpoint_commit(checkpoint, json_object(), error);
    checkpoint->is_unused = ng_lock_is_held(&checkpoint->lock);
    return status;
}

static ng_status claim(ng_checkpoint *checkpoint, const char *job, ng_error *error) {
    NG_TRY(ng_make_folders(checkpoint->folder, &checkpoint->first_made, error));
    /* The lock would leave a file behind in a folder that is refused. */
    NG_TRY(examine(checkpoint, job, error));
    ng_lock_try(&checkpoint->lock, checkpoint->folder);
    /* A writer may have ended just now. */
    NG_TRY(examine(checkpoint, job, error));
    if (!checkpoint->manifest) return begin(checkpoint, job, error);
    if (!*checkpoint->damage.message || !ng_lock_is_held(&checkpoint->lock)) return NG_OK;
    return ng_checkpoint_commit(checkpoint, json_deep_copy(ng_checkpoint_state(checkpoint)), error);
}

ng_status ng_checkpoint_open(ng_checkpoint **checkpoint, const char *folder, const char *job,
                             ng_error *error) {
    if (!*folder || strlen(folder) >= PATH_MAX)
        return NG_FAIL(error, NG_BAD_INPUT, "the checkpoint folder's name is %s",
                       *folder ? "too long" : "empty");
    ng_checkpoint *const opened = calloc(1, sizeof *opened);
    if (!opened) return NG_OUT_OF_MEMORY(error);
    opened->lock.owner.descriptor = -1;
    memcpy(opened->folder, folder, strlen(folder) + 1);
    const ng_status status = claim(opened, job, error);
    if (status == NG_OK) *checkpoint = opened;
    else ng_checkpoint_withdraw(opened);
    return status;
}

ng_status ng_checkpoint_peek(const char *folder, const char *job, const char *key, uint64_t *number,
                             ng_error *error) {
    ng_checkpoint seen = {0};
    snprintf(seen.folder, sizeof seen.folder, "%s", folder);
    const ng_status status = access(folder, F_OK) == 0 ? examine(&seen, job, error) : NG_OK;
    *number = ng_checkpoint_number(&seen, key);
    json_decref(seen.manifest);
    return status;
}

void ng_checkpoint_close(ng_checkpoint *checkpoint) {
    if (!checkpoint) return;
    ng_lock_release(&checkpoint->lock);
    json_decref(checkpoint->manifest);
    free(checkpoint);
}

void ng_checkpoint_withdraw(ng_checkpoint *checkpoint) {
    DIR *const listing = checkpoint && checkpoint->is_unused ? opendir(checkpoint->folder) : NULL;
    if (listing) {
        for (const struct dirent *entry; (entry = readdir(listing));)
            if (ng_checkpoint_uses_name(entry->d_name))
                ng_file_remove(checkpoint->folder, entry->d_name);
        closedir(listing);
        ng_lock_release(&checkpoint->lock);
        ng_unmake_folders(checkpoint->folder, checkpoint->first_made);
    }
    ng_checkpoint_close(checkpoint);
}

const json_t *ng_checkpoint_state(const ng_checkpoint *checkpoint) {
    return json_object_get(checkpoint->manifest, "state");
}

uint64_t ng_checkpoint_number(const ng_checkpoint *checkpoint, const char *key) {
    const json_int_t number =
        json_integer_value(json_object_get(ng_checkpoint_state(checkpoint), key));
    return number < 0 ? 0 : (uint64_t)number;
}

bool ng_checkpoint_digest(const ng_checkpoint *checkpoint, const char *key, uint64_t *digest) {
    const char *const text =
        json_string_value(json_object_get(ng_checkpoint_state(checkpoint), key));
    if (text) *digest = strtoull(text, NULL, 16);
    return text;
}

const char *ng_checkpoint_job(const ng_checkpoint *checkpoint) {
    return json_string_value(json_object_get(checkpoint->manifest, "job"));
}

ng_status ng_checkpoint_may_write(const ng_checkpoint *checkpoint, ng_error *error) {
    return ng_lock_confirm(&checkpoint->lock, error);
}

ng_status ng_checkpoint_open_file(const ng_checkpoint *checkpoint, ng_file *file, const char *name,
                                  ng_error *error) {
    const int flags = ng_lock_is_held(&checkpoint->lock) ? O_RDWR | O_CREAT : O_RDONLY;
    const ng_status status = ng_file_open(file, checkpoint->folder, name, flags, error);
    return status == NG_DAMAGED ? NG_OK : status;
}

ng_status ng_checkpoint_has_room(const ng_checkpoint *checkpoint, uint64_t bytes, ng_error *error) {
    struct statvfs disk;
    if (statvfs(checkpoint->folder, &disk) != 0 || !disk.f_blocks) return NG_OK;
    const uint64_t room = (uint64_t)disk.f_bavail * disk.f_frsize;
    if (bytes <= room) return NG_OK;
    return NG_FAIL(error, NG_TOO_LARGE,
                   "this run would add about %s to %s, whose disk has %s free.\nTry a smaller "
                   "limit, or another disk.",
                   ng_format_size(bytes).text, checkpoint->folder, ng_format_size(room).text);
}

ng_status ng_checkpoint_commit(ng_checkpoint *checkpoint, json_t *state, ng_error *error) {
    json_t *const manifest = checkpoint->manifest;
    if (json_object_set_new(manifest, "state", state) ||
        json_object_set_new(manifest, "commit", json_integer(commit_number(manifest) + 1)))
        return NG_OUT_OF_MEMORY(error);
    NG_TRY(ng_checkpoint_may_write(checkpoint, error));
    name_folder(manifest);
    checkpoint->is_unused = false;
    for (size_t i = 0; i < 2; i++)
        NG_TRY(ng_manifest_write(manifest, checkpoint->folder, draft_name, copies[i], error));
    return NG_OK;
}

/* Lists in the state are an engine's working data, and are left out. */
static char *describe(json_t *manifest, const char *folder, const ng_error *damage) {
    json_t *const facts =
        json_pack("{sOsOsb}", "job", json_object_get(manifest, "job"), "format",
                  json_object_get(manifest, "format"), "in_use", ng_folder_is_locked(folder));
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (json_object_get(manifest, "state"), key, value)
        if (!json_is_array(value)) json_object_set(facts, key, value);
    /* Boards are not proven in order, so their journal's reach means nothing to a reader. */
    if (json_object_get(facts, "boards_proven")) {
        json_object_del(facts, "decided_below");
        json_object_del(facts, "double_checked_below");
    }
    if (json_is_true(json_object_get(facts, "in_use"))) ng_progress_read(facts, folder);
    if (*damage->message) json_object_set_new(facts, "damage", json_string(damage->message));
    char *const text = json_text(facts);
    json_decref(facts);
    return text;
}

ng_status ng_inspect(const char *folder, char **json, ng_error *error) {
    NG_REQUIRE(folder && json, error);
    if (!ng_is_folder(folder)) return NG_FAIL(error, NG_BAD_INPUT, "there is no folder %s", folder);
    json_t *manifest = NULL;
    ng_error damage;
    ng_status status = read_manifest(&manifest, folder, &damage, error);
    if (status == NG_OK && !manifest)
        status = NG_FAIL(error, NG_BAD_INPUT, "%s holds no checkpoint that can be read: %s", folder,
                         damage.message);
    if (status == NG_OK) {
        *json = describe(manifest, folder, &damage);
        if (!*json) status = NG_OUT_OF_MEMORY(error);
    }
    json_decref(manifest);
    return status;
}
