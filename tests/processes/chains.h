#ifndef PAV_TEST_CHAINS_H
#define PAV_TEST_CHAINS_H

#include "support/test.h"

#include "claims/markov/markov.h"

#define URN                                                                                        \
    "int red, blue in [1, inf)\nlet share = red/(red + blue)\n"                                    \
    "process p start red = 1, blue = 1\n"                                                          \
    "  chance share set red = red + 1  otherwise set blue = blue + 1\n"

/* The process p of that text, which must be one. */
pav_markov *test_chain(const char *text, const char *settings);

/* Appends each row to a GArray of double: the run, the steps, and the state. */
pav_status test_rows(GArray *rows, const pav_markov *chain, pav_markov_plan plan,
                     const pav_control *control, pav_error *error);

static inline GArray *test_doubles(void) {
    return g_array_new(FALSE, FALSE, sizeof(double));
}

#define AT(array, index) g_array_index(array, double, index)

#endif
