/* The forms that a sheet may have had. */
#ifndef NG_CLI_FORMS_H
#define NG_CLI_FORMS_H

#include "drivers/cli/input/sheet.h"

/* Overwrites comments, and all that other programs print around their numbers, with spaces. */
ng_status tidy_text(sheet *in, ng_error *error);

/* CSV and its kin, and columns that are lined up with spaces. The numbers begin at `start`. */
ng_status split_table(sheet *in, const char *start, ng_error *error);

/* Lists, bare or in brackets, from `line` on. Each innermost one is a row, and a ; ends one too. */
ng_status split_lists(sheet *in, const char *text, uint32_t line, ng_error *error);

/* JSON objects, one after another or in an array. Their keys are the header. */
bool is_json(const char *text);
ng_status split_json(sheet *in, ng_error *error);

/* A printed table's header is indented, padded or quoted, and a title seldom is. */
bool is_lined_up(const char *line);

/* Finds a table's header, and where its body starts. */
void find_header(sheet *in);

/* Names the lines above the body as skipped, and refuses any that may hold data. */
ng_status skip_titles(sheet *in, ng_error *error);
void note_skipped(const sheet *in, uint32_t line, const char *what, const char *text,
                  size_t length);

#endif
