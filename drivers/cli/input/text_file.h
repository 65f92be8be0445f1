/* Reads a user's file as editors and spreadsheets really save it. */
#ifndef NG_CLI_TEXT_FILE_H
#define NG_CLI_TEXT_FILE_H

#include "base/error.h"
#include "numgames/run.h"

typedef struct {
    const char *name;         /* for messages */
    char *text;               /* UTF-8, with plain line ends, spaces, quotes and minus signs */
    const ng_run *run;        /* NULL if there are no limits */
    uint64_t memory, claimed; /* bytes that reading may use, and that it does */
} text_file;

/* Reads up to 1 GiB, from standard input for "-". It may be packed by zstd, and be in UTF-16 or
 * UTF-32 if it has a byte-order mark. The caller frees the text, even if this fails. */
ng_status text_file_open(text_file *file, const char *path, const ng_run *run, ng_error *error);

/* The same, from bytes in memory. */
ng_status text_file_decode(text_file *file, const void *bytes, size_t size, ng_error *error);

/* Fails if this many more bytes would pass the run's memory, or if it is time to stop. */
ng_status text_file_claim(text_file *file, uint64_t bytes, ng_error *error);

#endif
