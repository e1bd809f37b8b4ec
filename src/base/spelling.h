/* The nearest known name to a misspelt one. */
#ifndef PAV_BASE_SPELLING_H
#define PAV_BASE_SPELLING_H

#include <stddef.h>

/* Start as {.typed = name}, offer every known name, then read the advice. */
typedef struct {
    const char *typed;
    const char *nearest;
    size_t distance;
    char advice[96]; /* "; did you mean 'name'?", or empty where none is near */
} pav_spelling;

void pav_spelling_offer(pav_spelling *spelling, const char *known);

#endif
