#include "drivers/cli/games/taxman/folder.h"

#include "base/compiler.h"
#include "drivers/cli/console.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const char range_text[] = "numgames-taxman-range 1";

bool is_folder(const char *path) {
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISDIR(facts.st_mode);
}

static folder_path path_in(const char *folder, const char *name) {
    folder_path path;
    const bool has_slash = *folder && folder[strlen(folder) - 1] == '/';
    snprintf(path.text, sizeof path.text, "%s%s%.31s", folder, has_slash ? "" : "/", name);
    return path;
}

bool certifies_to_folder(const request *asked) {
    const char *const path = asked->values[OPTION_CERTIFICATE];
    const bool is_range = !asked->argument_count || strstr(asked->arguments[0], "..");
    return path && (is_range || is_folder(path) || (*path && path[strlen(path) - 1] == '/'));
}

const char *folder_checkpoint(const char *folder) {
    static folder_path path;
    path = path_in(folder, "checkpoint");
    return path.text;
}

bool is_certificates_name(const char *path) {
    static const char pattern[] = "?(*/)+([0-9])@(.proof|..+([0-9]).range)";
    char followed[PATH_MAX];
    return !fnmatch(pattern, path, FNM_EXTMATCH) ||
           (realpath(path, followed) && !fnmatch(pattern, followed, FNM_EXTMATCH));
}

folder_path certificate_path(const char *folder, uint32_t n) {
    char name[32];
    snprintf(name, sizeof name, "%" PRIu32 ".proof", n);
    return path_in(folder, name);
}

ng_status folder_prepare(const char *folder, uint32_t first, uint32_t last, ng_error *error) {
    if (mkdir(folder, 0777) != 0 && (errno != EEXIST || !is_folder(folder)))
        return NG_FAIL(error, NG_BAD_INPUT,
                       "a range's certificates need a folder, and %s cannot be made one: %s",
                       folder, strerror(errno));
    char name[32];
    snprintf(name, sizeof name, "%" PRIu32 "..%" PRIu32 ".range", first, last);
    const folder_path path = path_in(folder, name);
    output file;
    NG_TRY(output_open(&file, path.text, NULL, error));
    output_print(&file, "%s\n", range_text);
    return output_close(&file, NG_OK, error);
}

/* Takes a board's number off the start of a name, or gives 0. */
static uint32_t take_board(const char **name) {
    if (**name < '1' || **name > '9') return 0;
    char *end = NULL;
    const uint64_t n = strtoull(*name, &end, 10);
    *name = end;
    return n <= NG_TAXMAN_SOLVE_LIMIT ? (uint32_t)n : 0;
}

static ng_status check_range_file(const char *path, ng_error *error) {
    char line[sizeof range_text + 8] = {0};
    FILE *const file = fopen(path, "re");
    if (!file) return NG_FAIL(error, NG_IO_ERROR, "cannot read %s: %s", path, strerror(errno));
    const bool has_line = fgets(line, sizeof line, file);
    fclose(file);
    line[strcspn(line, "\r\n")] = 0;
    if (has_line && !strcmp(line, range_text)) return NG_OK;
    return NG_FAIL(error, NG_BAD_INPUT, "%s is damaged, or needs a newer numgames", path);
}

static ng_status note_file(const char *folder, const char *name, folder_contents *contents,
                           ng_error *error) {
    const char *rest = name;
    const uint32_t first = take_board(&rest);
    uint32_t last = first;
    const bool is_range = !strncmp(rest, "..", 2);
    if (is_range) {
        rest += 2;
        last = take_board(&rest);
    }
    if (!first || last < first || strcmp(rest, is_range ? ".range" : ".proof") != 0) {
        ng_error notice;
        ng_describe(&notice, "skipped %s, which is not named like 1000.proof", name);
        if (*name != '.' && strcmp(name, "checkpoint") != 0) console_message(notice.message);
        return NG_OK;
    }
    contents->first = (uint32_t)ng_min(contents->first, first);
    contents->last = (uint32_t)ng_max(contents->last, last);
    if (is_range) return check_range_file(path_in(folder, name).text, error);
    contents->has[first] = true;
    return NG_OK;
}

ng_status folder_list(const char *folder, folder_contents *contents, ng_error *error) {
    *contents = (folder_contents){.first = UINT32_MAX};
    DIR *const listing = opendir(folder);
    if (!listing) return NG_FAIL(error, NG_IO_ERROR, "cannot read %s: %s", folder, strerror(errno));
    ng_status status = NG_OK;
    for (const struct dirent *entry; status == NG_OK && (entry = readdir(listing));)
        status = note_file(folder, entry->d_name, contents, error);
    closedir(listing);
    if (status != NG_OK || contents->last) return status;
    return NG_FAIL(error, NG_BAD_INPUT, "%s holds no certificates", folder);
}
