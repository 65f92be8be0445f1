/* Reads a user's file as editors and spreadsheets really save it. */
#ifndef NG_CLI_TEXT_FILE_H
#define NG_CLI_TEXT_FILE_H

#include "base/error.h"
#include "numgames/run.h"

#include <stddef.h>
#include <stdint.h>

typedef struct {
    const char *name; /* for messages */
    char *text, *rest;
    uint64_t line;            /* the number of the line last given, from 1 */
    const ng_run *run;        /* NULL if there are no limits */
    uint64_t memory, claimed; /* bytes that reading may use, and that it does */
} text_file;

/* Reads a file of up to 1 GiB, or standard input for "-". UTF-8, UTF-16 and UTF-32 all work. Odd
 * spaces, quotes and minus signs become plain ones. Close it even if this fails. */
ng_status text_file_open(text_file *file, const char *path, const ng_run *run, ng_error *error);

/* The same, from bytes in memory. */
ng_status text_file_decode(text_file *file, const char *name, const uint8_t *bytes, size_t size,
                           ng_error *error);

/* Refuses to go on if this many more bytes would pass the run's memory, or if it is time to stop.
 */
ng_status text_file_claim(text_file *file, uint64_t bytes, ng_error *error);

/* The next line, without its end or a # comment, for the caller to cut up; NULL after the last. */
char *text_file_next_line(text_file *file);

/* Puts the file's name and the line's number before the message, and returns `status`. */
ng_status text_file_blame(const text_file *file, ng_status status, ng_error *error);

void text_file_close(text_file *file);

#endif
