/* Files whose every failure is reported with the file's name and the cause. */
#ifndef NG_BASE_FILE_H
#define NG_BASE_FILE_H

#include "base/error.h"

#include <limits.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    int descriptor; /* negative if the file is not open */
    char path[PATH_MAX];
} ng_file;

/* `flags` are those of open(). A file that is missing is NG_DAMAGED, unless it was to be made. */
ng_status ng_file_open(ng_file *file, const char *folder, const char *name, int flags,
                       ng_error *error);
void ng_file_close(ng_file *file);
void ng_file_remove(const char *folder, const char *name);

/* Makes a folder and its parents. `*first_made` is the length of the shortest path that it made, or
 * 0 if the folder was there. */
ng_status ng_make_folders(const char *folder, size_t *first_made, ng_error *error);

/* Removes those folders again, as far as they are empty. */
void ng_unmake_folders(const char *folder, size_t first_made);

/* A file that ends too soon is NG_DAMAGED. Several threads may read at once. */
ng_status ng_file_read(const ng_file *file, uint64_t offset, void *bytes, size_t size,
                       ng_error *error);
ng_status ng_file_write(const ng_file *file, uint64_t offset, const void *bytes, size_t size,
                        ng_error *error);
ng_status ng_file_sync(const ng_file *file, ng_error *error);
ng_status ng_file_cut(const ng_file *file, uint64_t size, ng_error *error);

/* 0 for a file that is not open. */
uint64_t ng_file_size(const ng_file *file);

#endif
