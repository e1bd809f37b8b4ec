#include "support/test.h"

#include "base/arith/interval.h"

#include <math.h>

TEST_CASES(the_rules_for_sets_follow_those_for_numbers, PAV_ANY_SIGN + 1) {
    pav_signs a = (pav_signs)_i;
    for (pav_signs b = 1; b <= PAV_ANY_SIGN; b++) {
        pav_signs negated = 0, squared = 0, product = 0;
        int members = 0;
        for (int x = -1; x <= 1; x++) {
            if (!(a & pav_sign_of(x)))
                continue;
            members++;
            negated |= pav_sign_of(-x);
            squared |= pav_sign_of(x * x);
            for (int y = -1; y <= 1; y++)
                product |= b & pav_sign_of(y) ? pav_sign_of(x * y) : 0;
        }
        ck_assert(pav_is_one_sign(a) == (members <= 1));
        ck_assert_uint_eq(pav_signs_negated(a), negated);
        ck_assert_uint_eq(pav_signs_raised(a, 4), squared);
        ck_assert_uint_eq(pav_signs_raised(a, 3), a);
        ck_assert_uint_eq(pav_signs_times(a, b), product);
    }
}
END_TEST

static const struct {
    double low, high;
    bool sharp;
} ranges[] = {{1, 1 + 0x1.fp-11, true}, {1, 1 + 0x1p-10, false}, {-1 - 0x1.fp-11, -1, true},
              {1 - 0x1p-11, 1, false},  {0, 0, false},           {1, INFINITY, false}};

TEST_EACH(a_sharp_interval_is_narrow_beside_either_end, ranges) {
    mpfi_t x;
    mpfi_init2(x, 53);
    mpfi_interv_d(x, ranges[_i].low, ranges[_i].high);
    ck_assert(pav_interval_is_sharp(x, 10) == ranges[_i].sharp);
    mpfi_clear(x);
}
END_TEST
