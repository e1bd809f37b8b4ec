#include "models.h"

static bool stop(void *data, const pav_graph *history, mpq_srcptr probability) {
    (void)data, (void)history, (void)probability;
    return false;
}

/* From n nodes a step has n^2 ways without a birth, and 2 n with one, or 4 n with two groups. So pa
 * has 6.1e7 histories of 7 steps and 2.5e9 of 8; DMPA has 7.6e6 of 5 steps and 3.9e8 of 6. */
TEST_CASES(the_longest_run_within_the_limit_of_histories_is_accepted, 2) {
    const char *model = _i ? DMPA : PA;
    unsigned longest = _i ? 5 : 7;
    ck_assert_int_eq(visit_histories(model, NULL, longest, stop, NULL, NULL), PAV_STOPPED);
    ck_assert_int_eq(visit_histories(model, NULL, longest + 1, stop, NULL, NULL), PAV_LIMIT);
}
END_TEST
