#include "numerics/accuracy/hunt/elite.h"

#include <glib.h>
#include <string.h>

static bool share_binades(const double *a, const double *b, size_t count) {
    bool same = true;
    for (size_t i = 0; i < count; i++)
        same &= (pav_bits_of(a[i]) ^ pav_bits_of(b[i])) >> (DBL_MANT_DIG - 1) == 0;
    return same;
}

void pav_elite_offer(pav_elite *elite, double score, const double *point, size_t input_count) {
    size_t place = 0;
    while (place < elite->count && !share_binades(elite->members[place].point, point, input_count))
        place++;
    place = MIN(place, PAV_ELITE_SIZE - 1);
    if (place < elite->count && !(score > elite->members[place].score))
        return;
    elite->count = MAX(elite->count, place + 1);
    for (; place > 0 && elite->members[place - 1].score < score; place--)
        elite->members[place] = elite->members[place - 1];
    elite->members[place].score = score;
    memcpy(elite->members[place].point, point, input_count * sizeof *point);
}

const double *pav_elite_pick(const pav_elite *elite, pav_random *random) {
    return elite->members[pav_random_below(random, 1 + pav_random_below(random, elite->count))]
        .point;
}
