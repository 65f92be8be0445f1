#include "core/runtime/checkpoint.h"

#include "core/runtime/memory.h"
#include "numgames/run.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

static const char *const copies[2] = {"numgames.manifest", "numgames.backup"};
static const char draft_name[] = "numgames.draft", lock_name[] = "numgames.lock";

static json_int_t commit_number(const json_t *manifest) {
    return json_integer_value(json_object_get(manifest, "commit"));
}

/* Reads the newer of the copies that are whole. `*damage` describes the last one that is not. */
static ng_status read_manifest(json_t **manifest, const char *folder, ng_error *damage,
                               ng_error *error) {
    json_decref(*manifest);
    *manifest = NULL;
    *damage = (ng_error){0};
    for (size_t i = 2; i-- > 0;) {
        json_t *copy = NULL;
        ng_error problem;
        const ng_status status = ng_manifest_read(&copy, folder, copies[i], &problem);
        if (status == NG_DAMAGED) *damage = problem;
        else if (status != NG_OK) return NG_FAIL(error, status, "%s", problem.message);
        const bool newer = commit_number(copy) > commit_number(*manifest);
        json_decref(newer ? *manifest : copy);
        if (newer) *manifest = copy;
    }
    return NG_OK;
}

static bool may_precede_manifest(const char *name) {
    return !strcmp(name, ".") || !strcmp(name, "..") || !strcmp(name, "lost+found") ||
           !strcmp(name, draft_name) || !strcmp(name, lock_name);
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
    const char *const found = json_string_value(json_object_get(checkpoint->manifest, "job"));
    if (!strcmp(found, job)) return NG_OK;
    return NG_FAIL(error, NG_BAD_INPUT,
                   "%s holds a checkpoint of \"%s\", not of \"%s\".\nUse another folder.",
                   checkpoint->folder, found, job);
}

/* The lock belongs to the open file, so it also keeps two tables in one process apart. */
static void try_to_lock(ng_checkpoint *checkpoint) {
    ng_file *const lock = &checkpoint->lock;
    ng_error *const refusal = &checkpoint->refusal;
    if (access(checkpoint->folder, W_OK) != 0) {
        ng_describe(refusal, "cannot write %s/%s: %s", checkpoint->folder, copies[0],
                    strerror(errno));
        return;
    }
    if (ng_file_open(lock, checkpoint->folder, lock_name, O_RDWR | O_CREAT, refusal) != NG_OK)
        return;
    if (fcntl(lock->descriptor, F_OFD_SETLK, &(struct flock){.l_type = F_WRLCK}) == 0) return;
    if (errno == EAGAIN || errno == EACCES)
        ng_describe(refusal,
                    "another run is writing to %s.\nWait for it to end, or use another folder.",
                    checkpoint->folder);
    else ng_describe(refusal, "cannot lock %s: %s", lock->path, strerror(errno));
    ng_file_close(lock);
}

static ng_status make_folder(char *path, ng_error *error) {
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = 0;
        mkdir(path, 0777);
        *slash = '/';
    }
    struct stat facts;
    if (mkdir(path, 0777) != 0 && errno != EEXIST)
        return NG_FAIL(error, NG_IO_ERROR, "cannot make the folder %s: %s", path, strerror(errno));
    if (stat(path, &facts) == 0 && S_ISDIR(facts.st_mode)) return NG_OK;
    return NG_FAIL(error, NG_BAD_INPUT, "%s is not a folder", path);
}

static ng_status claim(ng_checkpoint *checkpoint, const char *job, ng_error *error) {
    NG_TRY(make_folder(checkpoint->folder, error));
    /* Before the lock, which would leave a file behind; and after it, in case a writer just ended.
     */
    NG_TRY(examine(checkpoint, job, error));
    try_to_lock(checkpoint);
    NG_TRY(examine(checkpoint, job, error));
    if (!checkpoint->manifest) {
        checkpoint->damage = (ng_error){0};
        checkpoint->manifest = json_pack("{ss}", "job", job);
        return ng_checkpoint_commit(checkpoint, json_object(), error);
    }
    if (!*checkpoint->damage.message || checkpoint->lock.descriptor < 0) return NG_OK;
    return ng_checkpoint_commit(checkpoint, json_deep_copy(ng_checkpoint_state(checkpoint)), error);
}

ng_status ng_checkpoint_open(ng_checkpoint **checkpoint, const char *folder, const char *job,
                             ng_error *error) {
    if (!*folder || strlen(folder) >= PATH_MAX)
        return NG_FAIL(error, NG_BAD_INPUT, "the checkpoint folder's name is %s",
                       *folder ? "too long" : "empty");
    ng_checkpoint *const opened = calloc(1, sizeof *opened);
    if (!opened) return NG_OUT_OF_MEMORY(error);
    opened->lock.descriptor = -1;
    memcpy(opened->folder, folder, strlen(folder) + 1);
    const ng_status status = claim(opened, job, error);
    if (status == NG_OK) *checkpoint = opened;
    else ng_checkpoint_close(opened);
    return status;
}

void ng_checkpoint_close(ng_checkpoint *checkpoint) {
    if (!checkpoint) return;
    ng_file_close(&checkpoint->lock);
    json_decref(checkpoint->manifest);
    free(checkpoint);
}

const json_t *ng_checkpoint_state(const ng_checkpoint *checkpoint) {
    return json_object_get(checkpoint->manifest, "state");
}

uint64_t ng_checkpoint_number(const ng_checkpoint *checkpoint, const char *key) {
    const json_int_t number =
        json_integer_value(json_object_get(ng_checkpoint_state(checkpoint), key));
    return number < 0 ? 0 : (uint64_t)number;
}

ng_status ng_checkpoint_may_write(const ng_checkpoint *checkpoint, ng_error *error) {
    if (checkpoint->lock.descriptor >= 0) return NG_OK;
    return NG_FAIL(error, NG_IO_ERROR, "%s", checkpoint->refusal.message);
}

ng_status ng_checkpoint_open_file(const ng_checkpoint *checkpoint, ng_file *file, const char *name,
                                  ng_error *error) {
    const int flags = checkpoint->lock.descriptor >= 0 ? O_RDWR | O_CREAT : O_RDONLY;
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
    for (size_t i = 0; i < 2; i++)
        NG_TRY(ng_manifest_write(manifest, checkpoint->folder, draft_name, copies[i], error));
    return NG_OK;
}

static bool is_locked(const char *folder) {
    ng_file lock;
    struct flock holder = {.l_type = F_WRLCK};
    if (ng_file_open(&lock, folder, lock_name, O_RDONLY, NULL) != NG_OK) return false;
    const bool locked =
        fcntl(lock.descriptor, F_OFD_GETLK, &holder) == 0 && holder.l_type != F_UNLCK;
    ng_file_close(&lock);
    return locked;
}

/* Lists in the state are an engine's working data, and are left out. */
static char *describe(json_t *manifest, const char *folder, const ng_error *damage) {
    json_t *const facts = json_pack("{sOsisb}", "job", json_object_get(manifest, "job"), "format",
                                    NG_CHECKPOINT_VERSION, "in_use", is_locked(folder));
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (json_object_get(manifest, "state"), key, value)
        if (!json_is_array(value)) json_object_set(facts, key, value);
    if (*damage->message) json_object_set_new(facts, "damage", json_string(damage->message));
    char *const text = json_dumps(facts, JSON_COMPACT);
    json_decref(facts);
    return text;
}

ng_status ng_inspect(const char *folder, char **json, ng_error *error) {
    struct stat facts;
    if (stat(folder, &facts) != 0 || !S_ISDIR(facts.st_mode))
        return NG_FAIL(error, NG_BAD_INPUT, "there is no folder %s", folder);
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
