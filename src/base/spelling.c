#include "base/spelling.h"

#include <glib.h>
#include <string.h>

enum { LONGEST = 64 };

/* Edits from one to the other, with a swap of neighbours as one edit and letter case free. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t cost[LONGEST + 1][LONGEST + 1];
    for (size_t i = 0; i <= a_length; i++)
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            size_t best =
                cost[i - 1][j - 1] + (g_ascii_tolower(a[i - 1]) != g_ascii_tolower(b[j - 1]));
            best = MIN(best, 1 + MIN(cost[i - 1][j], cost[i][j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = MIN(best, 1 + cost[i - 2][j - 2]);
            cost[i][j] = best;
        }
    return cost[a_length][b_length];
}

void pav_spelling_offer(pav_spelling *spelling, const char *known) {
    size_t typed_length = strlen(spelling->typed), known_length = strlen(known);
    if (typed_length > LONGEST || known_length > LONGEST)
        return;
    size_t distance = edit_distance(spelling->typed, typed_length, known, known_length);
    if (distance > (MAX(typed_length, known_length) + 1) / 3)
        return;
    /* Ties go to the alphabet, so that the order of the offers does not matter. */
    if (spelling->nearest &&
        (distance > spelling->distance ||
         (distance == spelling->distance && strcmp(known, spelling->nearest) > 0)))
        return;
    spelling->nearest = known;
    spelling->distance = distance;
    g_snprintf(spelling->advice, sizeof spelling->advice, "; did you mean '%s'?", known);
}
