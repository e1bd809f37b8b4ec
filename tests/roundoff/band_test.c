#include "support/test.h"

#include "numerics/roundoff/band.h"

#include <mpfr.h>

static double any_double(pav_random *random) {
    static const double special[] = {0, 1, 3, DBL_TRUE_MIN, DBL_MIN, DBL_MAX};
    double size = pav_real_of(pav_random_below(random, pav_bits_of(INFINITY)));
    uint64_t kind = pav_random_below(random, 4);
    if (kind == 0)
        size = special[pav_random_below(random, G_N_ELEMENTS(special))];
    else if (kind == 1)
        size = ldexp((double)pav_random_below(random, 64), ilogb(size) - 5);
    return pav_random_below(random, 2) ? size : -size;
}

static int root_of_first(mpfr_ptr out, mpfr_srcptr a, G_GNUC_UNUSED mpfr_srcptr b, mpfr_rnd_t way) {
    return mpfr_sqrt(out, a, way);
}

static pav_band range_root(pav_band a, G_GNUC_UNUSED pav_band b) {
    return pav_band_sqrt(a);
}

static const struct {
    pav_band (*ours)(pav_band, pav_band);
    int (*theirs)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);
} operations[] = {{pav_band_add, mpfr_add},
                  {pav_band_mul, mpfr_mul},
                  {pav_band_div, mpfr_div},
                  {range_root, root_of_first}};

static double directed(int operation, double a, double b, mpfr_rnd_t way) {
    MPFR_DECL_INIT(x, 53);
    MPFR_DECL_INIT(y, 53);
    mpfr_set_d(x, a, way);
    mpfr_set_d(y, b, way);
    operations[operation].theirs(x, x, y, way);
    return mpfr_get_d(x, way);
}

TEST_EACH(ends_are_those_of_directed_rounding, operations) {
    pav_random random = test_random((uint64_t)_i);
    for (int k = test_count(30000); k > 0; k--) {
        double x[4];
        for (int i = 0; i < 4; i++)
            x[i] =
                operations[_i].ours == range_root ? fabs(any_double(&random)) : any_double(&random);
        pav_band a = {MIN(x[0], x[1]), MAX(x[0], x[1])}, b = {MIN(x[2], x[3]), MAX(x[2], x[3])};
        if (operations[_i].ours == pav_band_div && pav_band_least(b) == 0)
            continue;
        pav_band right = {INFINITY, -INFINITY}, ours = operations[_i].ours(a, b);
        for (int corner = 0; corner < 4; corner++) {
            double p = x[corner / 2], q = x[2 + corner % 2];
            right = pav_band_hull(
                right, (pav_band){directed(_i, p, q, MPFR_RNDD), directed(_i, p, q, MPFR_RNDU)});
        }
        /* Beside the greatest double, the error of a sum can overflow, which costs one step. */
        bool huge = MAX(pav_band_most(a), pav_band_most(b)) == DBL_MAX;
        require(huge ? ours.low <= right.low && ours.high >= right.high
                     : ours.low == right.low && ours.high == right.high,
                "[%a, %a] and [%a, %a] give [%a, %a]", a.low, a.high, b.low, b.high, ours.low,
                ours.high);
    }
}
END_TEST

static const struct {
    pav_band a, b, quotient;
} quotients[] = {{{1, 2}, {0, 4}, {0.25, INFINITY}},
                 {{1, 2}, {-4, 0}, {-INFINITY, -0.25}},
                 {{0, 2}, {0, INFINITY}, {0, INFINITY}},
                 {{-INFINITY, 1}, {2, INFINITY}, {-INFINITY, 0.5}},
                 {{1, 2}, {-1, 1}, {-INFINITY, INFINITY}}};

TEST_EACH(a_divisor_may_reach_zero_or_infinity, quotients) {
    pav_band found = pav_band_div(quotients[_i].a, quotients[_i].b);
    ck_assert(found.low == quotients[_i].quotient.low && found.high == quotients[_i].quotient.high);
}
END_TEST
