#include "support/test.h"

#include "base/arith/tracked.h"
#include "base/rational.h"

enum { POOL = 6 };

/* Runs random programs beside exact arithmetic, from exact values at the ends of the errors. */
TEST_CASES(test_the_exact_value_stays_within_the_error, 2) {
    pav_random random = test_random((uint64_t)_i);
    mpfr_prec_t precision = _i ? 1024 : 24;
    bool errors_only = false;
    pav_arith tracked = pav_arith_tracked(precision, &errors_only), exact = pav_arith_rational();
    const pav_methods *t = tracked.methods, *e = exact.methods;
    pav_binary *const operations[][2] = {
        {t->add, e->add}, {t->sub, e->sub}, {t->mul, e->mul}, {t->div, e->div}};
    pav_tracked x[POOL];
    mpq_t q[POOL];
    pav_scoped(mpfi) range;
    mpfi_init2(range, 4 * precision);
    for (int i = 0; i < POOL; i++) {
        t->init(x + i, &tracked);
        mpq_init(q[i]);
    }
    int defined = 0, trials = test_count(4000);
    for (int trial = 0; trial < trials; trial++) {
        for (int i = 0; i < 2; i++) {
            mpq_set_si(q[i], (long)pav_random_below(&random, 41) - 20,
                       1 + pav_random_below(&random, 20));
            mpq_canonicalize(q[i]);
            mpq_mul_2exp(q[i], q[i], trial % 7 ? 0 : 70);
            t->set_rational(x + i, q[i], &tracked);
            if (pav_random_below(&random, 2))
                continue;
            pav_tracked_set(x + i, x[i].centre, -(long)pav_random_below(&random, 12));
            pav_tracked_get_interval(range, x + i);
            mpfr_get_q(q[i], pav_random_below(&random, 2) ? &range->left : &range->right);
        }
        for (int i = 2; i < POOL; i++) {
            uint64_t a = pav_random_below(&random, (uint64_t)i);
            uint64_t b = pav_random_below(&random, (uint64_t)i), op = pav_random_below(&random, 4);
            errors_only = false;
            operations[op][0](x + i, x + a, x + b, &tracked);
            errors_only = trial % 2;
            pav_outcome outcome = operations[op][0](x + i, x + a, x + b, &tracked);
            require(outcome == PAV_UNABLE || outcome == operations[op][1](q[i], q[a], q[b], &exact),
                    "outcome in trial %d", trial);
            if (outcome != PAV_DEFINED)
                break;
            pav_tracked_get_interval(range, x + i);
            require(mpfi_is_inside_q(q[i], range) &&
                        (t->signs(x + i, &tracked) & pav_sign_of(mpq_sgn(q[i]))),
                    "trial %d", trial);
            defined++;
        }
    }
    ck_assert_int_gt(defined, 3L * trials);
    for (int i = 0; i < POOL; i++) {
        t->clear(x + i, &tracked);
        mpq_clear(q[i]);
    }
}
END_TEST
