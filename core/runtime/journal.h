/* A checkpoint's file of results in order: entries that are only ever appended, each saying how far
 * it goes. A run reads back what earlier ones wrote, and then writes on. Each entry's checksum
 * depends on the job and on all the entries before, so no other job's entry passes. */
#ifndef NG_RUNTIME_JOURNAL_H
#define NG_RUNTIME_JOURNAL_H

#include "core/runtime/runner.h"

/* A place between two entries. */
typedef struct {
    uint64_t offset; /* in the file */
    uint64_t end;    /* how far the entries before it go */
    uint64_t digest; /* of the job and their checksums */
} ng_journal_mark;

typedef struct {
    ng_runner *runner;
    ng_file file;
    ng_journal_mark before, at; /* the two sides of the entry last read or appended */
    ng_journal_mark last;       /* after all the entries that count */
    uint64_t version_1_bytes;   /* at the start, whose checksums say nothing of the job */
    uint64_t checked;           /* how far the results have been double-checked */
    bool has_changed;           /* since the manifest was written */
    uint8_t *bytes;             /* the entry last read */
    size_t length;
} ng_journal;

/* How an engine uses a journal. */
typedef struct {
    /* Takes in the entry that has just been read. */
    ng_status (*restore)(void *state, ng_error *error);
    /* Then, for an entry of version 1, looks for a result that breaks this job's rule. That is
     * NG_MISMATCH. It is NULL for a journal that has no version 1. */
    ng_status (*audit)(void *state, ng_error *error);
    /* Does new work, and appends what it finds. */
    ng_status (*extend)(void *state, ng_error *error);
} ng_journal_user;

/* Without a checkpoint, a journal is empty and keeps nothing. Close it even if this fails. */
ng_status ng_journal_open(ng_journal *journal, ng_runner *runner, const char *name,
                          ng_error *error);
void ng_journal_close(ng_journal *journal);

/* Restores the next entry, or if none is left extends the journal. Damage is reported as a notice,
 * and ends the journal there. */
ng_status ng_journal_advance(ng_journal *journal, const ng_journal_user *user, void *state,
                             ng_error *error);

/* Whether an audit should look past the first results: at some entries, and at the last. */
bool ng_journal_wants_sample(const ng_journal *journal);

/* The bytes are compressed. */
ng_status ng_journal_append(ng_journal *journal, uint64_t end, const void *bytes, size_t length,
                            ng_error *error);

/* An entry's bytes for a rising list: the gaps in it, the first from `start`. The caller frees
 * them; they are NULL if memory runs out. */
uint8_t *ng_pack_gaps(uint64_t start, const uint64_t *items, size_t count, size_t *size);
void ng_unpack_gaps(ng_list *list, uint64_t start, const uint8_t *bytes, size_t size);

/* What an entry would take on disk; 0 if memory runs out. */
uint64_t ng_journal_entry_bytes(const void *bytes, size_t length);

/* Syncs the file and commits the manifest. */
ng_status ng_journal_commit(ng_journal *journal, ng_error *error);

/* The same, with these fields in the state as well. Takes them over. */
ng_status ng_journal_commit_with(ng_journal *journal, json_t *fields, ng_error *error);

/* Forgets the entry last read or appended, which is wrong, and all after it. */
void ng_journal_reject(ng_journal *journal);

#endif
