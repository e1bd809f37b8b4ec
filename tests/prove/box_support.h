/* Boxes from text and from chance, for the tests of the engines. */
#ifndef PAV_TEST_BOX_SUPPORT_H
#define PAV_TEST_BOX_SUPPORT_H

#include "base/rational.h"
#include "claims/search/boxes/cell.h"
#include "support/test.h"

#include <inttypes.h>
#include <string.h>

/* "[0,1) (-inf,1/2]"; the sides that are left out are the whole line. */
static inline pav_box_cell *box_from(const char *text, size_t count) {
    pav_box_cell *cell = pav_box_cell_new(NULL, count);
    g_auto(GStrv) sides = g_strsplit(text, " ", -1);
    mpq_t *ends = pav_rationals_new(2);
    for (size_t i = 0; sides[i]; i++) {
        g_auto(GStrv) words = g_strsplit_set(sides[i], "[(,)]", -1);
        pav_range range = {.low_open = sides[i][0] == '(', .high_open = strchr(sides[i], ')')};
        range.low = pav_rational_parse(ends[0], words[1], NULL) == PAV_OK ? ends[0] : NULL;
        range.high = pav_rational_parse(ends[1], words[2], NULL) == PAV_OK ? ends[1] : NULL;
        pav_box_cell_narrow(cell, i, &range);
    }
    pav_rationals_free(ends, 2);
    return cell;
}

static inline bool range_holds(const pav_range *range, mpq_srcptr x) {
    return (!range->low || mpq_cmp(x, range->low) >= (range->low_open ? 1 : 0)) &&
           (!range->high || mpq_cmp(range->high, x) >= (range->high_open ? 1 : 0));
}

static inline long random_between(pav_random *random, long least, long most) {
    return least + (long)pav_random_below(random, (uint64_t)(most - least + 1));
}

/* Sides of every kind, points among them, with ends that are sixths from -2 to 3. */
static inline pav_box_cell *random_box(pav_random *random, size_t count) {
    pav_box_cell *cell = pav_box_cell_new(NULL, count);
    mpq_t *ends = pav_rationals_new(2);
    for (size_t i = 0; i < count; i++) {
        long unit = random_between(random, 0, 1) ? 6 : random_between(random, 1, 3);
        long low = unit * random_between(random, -2, 1),
             width = unit * random_between(random, 0, 2);
        mpq_set_si(ends[0], low, 6);
        mpq_set_si(ends[1], low + width, 6);
        mpq_canonicalize(ends[0]);
        mpq_canonicalize(ends[1]);
        pav_range range = {ends[0], ends[1], false, false};
        range.low_open = width && random_between(random, 0, 1);
        range.high_open = width && random_between(random, 0, 1);
        range.low = random_between(random, 0, 4) ? range.low : NULL;
        range.high = random_between(random, 0, 4) ? range.high : NULL;
        pav_box_cell_narrow(cell, i, &range);
    }
    pav_rationals_free(ends, 2);
    return cell;
}

/* A point of such a box: often an end, zero, or next to an end. */
static inline void random_point(mpq_t *point, pav_random *random, const pav_box_cell *cell) {
    for (size_t i = 0; i < cell->count; i++) {
        const pav_range *range = &cell->ranges[i];
        do {
            long kind = random_between(random, 0, 5);
            mpq_srcptr end = kind % 2 ? range->low : range->high;
            mpq_set_si(point[i], random_between(random, -48, 48), kind < 4 && end ? 4800 : 12);
            if (kind < 2)
                mpq_set_ui(point[i], 0, 1);
            mpq_canonicalize(point[i]);
            if (kind < 4 && end)
                mpq_add(point[i], point[i], end);
        } while (!range_holds(range, point[i]));
    }
}

#endif
