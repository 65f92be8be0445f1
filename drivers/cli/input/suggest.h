/* Finds the name that a mistyped word was most likely meant to be. */
#ifndef NG_CLI_SUGGEST_H
#define NG_CLI_SUGGEST_H

#include <stddef.h>

/* Start it with just the word. */
typedef struct {
    const char *word;
    size_t distance;
    char names[256]; /* all that were tried, with commas between */
    char text[96];   /* " Did you mean 'NAME'?", or empty if no name is near */
} suggestion;

/* `shown` is what to suggest if the word is near `name`. */
void suggest(suggestion *best, const char *name, const char *shown);

#endif
