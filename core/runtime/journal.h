/* A checkpoint's file of results in order: entries that are only ever appended, each saying how far
 * it goes. A run reads back what earlier ones wrote, and then writes on. */
#ifndef NG_RUNTIME_JOURNAL_H
#define NG_RUNTIME_JOURNAL_H

#include "core/runtime/runner.h"

typedef struct {
    ng_runner *runner;
    ng_file file;
    uint64_t size, read; /* bytes that count; bytes read back */
    uint64_t end;        /* of the last entry */
    uint8_t *bytes;      /* the entry last read */
    size_t length;
} ng_journal;

/* Without a checkpoint, a journal is empty and keeps nothing. Close it even if this fails. */
ng_status ng_journal_open(ng_journal *journal, ng_runner *runner, const char *name,
                          ng_error *error);
void ng_journal_close(ng_journal *journal);

/* Reads the next entry, if there is one. Damage is reported as a notice, and ends the journal
 * there. */
ng_status ng_journal_read(ng_journal *journal, bool *found, ng_error *error);

/* The bytes are compressed. */
ng_status ng_journal_append(ng_journal *journal, uint64_t end, const void *bytes, size_t length,
                            ng_error *error);

/* Syncs the file and commits the manifest, with the heaps that are double-checked. */
ng_status ng_journal_commit(ng_journal *journal, uint64_t checked, ng_error *error);

/* Forgets all after the first `size` bytes, whose last entry goes to `end`. */
void ng_journal_drop_from(ng_journal *journal, uint64_t size, uint64_t end);

#endif
