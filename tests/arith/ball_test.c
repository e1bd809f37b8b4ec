#include "base/arith/ball.h"

#include "base/arith/arb_arith.h"
#include "base/arith/special.h"
#include "base/rational.h"
#include "support/test.h"

#include <math.h>

static double random_double(int spread, pav_random *random) {
    int exponent = (int)pav_random_below(random, 2 * (uint64_t)spread + 1) - spread;
    return ldexp(2 * pav_random_unit(random) - 1, exponent);
}

/* A ball, and a rational at one of its ends, where an unsound radius shows first. */
static pav_ball draw(mpq_ptr inside, int spread, pav_random *random) {
    double high = pav_random_below(random, 16) ? random_double(spread, random) : 0;
    pav_ball ball = pav_ball_sum(
        high, pav_random_below(random, 2) ? high * random_double(0, random) * 0x1p-53 : 0);
    if (pav_random_below(random, 2))
        ball.radius = ldexp(high == 0 ? 1 : fabs(high), -(int)pav_random_below(random, 120));
    pav_scoped(mpq) offset;
    mpq_init(offset);
    mpq_set_d(offset, pav_random_below(random, 2) ? ball.radius : -ball.radius);
    pav_ball_get_rational(inside, &ball);
    mpq_add(inside, inside, offset);
    return ball;
}

static bool contains(const pav_ball *ball, mpq_srcptr value) {
    pav_scoped(mpq) gap;
    pav_scoped(mpq) radius;
    mpq_inits(gap, radius, NULL);
    pav_ball_get_rational(gap, ball);
    mpq_sub(gap, gap, value);
    mpq_abs(gap, gap);
    mpq_set_d(radius, ball->radius);
    return mpq_cmp(gap, radius) <= 0;
}

TEST(operations_contain_the_exact_result) {
    pav_arith balls = pav_arith_ball(), exact = pav_arith_rational();
    const pav_methods *b = balls.methods, *e = exact.methods;
    pav_binary *const binary[][2] = {
        {b->add, e->add}, {b->sub, e->sub}, {b->mul, e->mul}, {b->div, e->div}};
    pav_random random = test_random(0);
    mpq_t x, y, z;
    mpq_inits(x, y, z, NULL);
    int defined = 0, trials = test_count(20000);
    for (int trial = 0; trial < trials; trial++) {
        int spread = trial % 3 ? 3 : 1000, op = trial % 7;
        pav_ball bx = draw(x, spread, &random), by = draw(y, spread, &random), bz;
        long power = (long)pav_random_below(&random, 7) - 1;
        pav_outcome outcome = op < 4    ? binary[op][0](&bz, &bx, &by, &balls)
                              : op == 4 ? b->power_integer(&bz, &bx, power, &balls)
                              : op == 5 ? b->abs(&bz, &bx, &balls)
                                        : b->either(&bz, &bx, &by, &balls);
        if (outcome == PAV_UNABLE)
            continue;
        pav_outcome truth = op < 4    ? binary[op][1](z, x, y, &exact)
                            : op == 4 ? e->power_integer(z, x, power, &exact)
                            : op == 5 ? e->abs(z, x, &exact)
                                      : e->set(z, trial % 2 ? x : y, &exact);
        require(outcome == truth, "operation %d on %a and %a", op, bx.high, by.high);
        if (outcome != PAV_DEFINED)
            continue;
        defined++;
        require(contains(&bz, z), "operation %d on %a and %a", op, bx.high, by.high);
        require(b->signs(&bz, &balls) & pav_sign_of(mpq_sgn(z)), "the sign of %a", bz.high);
    }
    ck_assert_int_gt(defined, trials * 3 / 4);
    mpq_clears(x, y, z, NULL);
}
END_TEST

/* The k-th function that is not rational. */
static pav_outcome apply(void *out, int k, const void *x, const void *y, pav_arith arith) {
    const pav_methods *m = arith.methods;
    pav_unary *const unary[] = {m->sqrt, m->exp, m->log, m->gamma};
    pav_binary *const binary[] = {m->power, m->min, m->max};
    return k < 4   ? unary[k](out, x, &arith)
           : k < 7 ? binary[k - 4](out, x, y, &arith)
           : k == 7
               ? m->pi(out, &arith)
               : m->special(out, &(pav_special){.arity = 1, .enclose = arb_lgamma}, &x, &arith);
}

TEST_CASES(functions_contain_arbs_value_and_are_tight, 9) {
    pav_arith exact = pav_arith_arb(256);
    pav_random random = test_random((uint64_t)_i);
    pav_scoped(mpq) number;
    mpq_init(number);
    arb_ptr x = _arb_vec_init(3);
    int tight = 0, trials = test_count(3000);
    for (int trial = 0; trial < trials; trial++) {
        pav_ball in[2], out;
        for (int k = 0; k < 2; k++) {
            in[k] = draw(number, trial % 4 ? 8 : 900, &random);
            exact.methods->set_rational(x + k, number, &(pav_arith){.precision = 2200});
        }
        if (apply(&out, _i, in, in + 1, pav_arith_ball()) == PAV_UNABLE)
            continue;
        require(apply(x + 2, _i, x, x + 1, pav_arith_arb(2200 - 1944 * (trial % 4 != 0))) ==
                    PAV_DEFINED,
                "at %a", in->high);
        pav_arf_set_sum(arb_midref(x), out.high, out.low);
        mag_set_d(arb_radref(x), out.radius);
        require(arb_overlaps(x, x + 2), "at %a and %a", in[0].high, in[1].high);
        mag_zero(arb_radref(x));
        tight += out.radius <= 0x1p-70 * fabs(out.high);
    }
    _arb_vec_clear(x, 3);
    ck_assert_int_gt(tight, trials / 10);
}
END_TEST

TEST(constants_are_contained_and_doubles_are_exact) {
    static const char *const texts[] = {"0", "0.375", "0.1", "-1/3", "1e-330", "9007199254740993"};
    pav_arith balls = pav_arith_ball();
    pav_scoped(mpq) value;
    mpq_init(value);
    for (size_t k = 0; k < G_N_ELEMENTS(texts); k++) {
        pav_ball ball;
        pav_rational_parse(value, texts[k], NULL);
        balls.methods->set_rational(&ball, value, &balls);
        ck_assert(contains(&ball, value));
        ck_assert((ball.radius == 0) == (k < 2));
    }
}
END_TEST

TEST(either_holds_two_centres_that_differ_in_their_low_parts) {
    pav_arith balls = pav_arith_ball();
    const pav_ball x = {1, 0x1p-60, 0}, y = {1, -0x1p-70, 0};
    pav_ball both;
    balls.methods->either(&both, &x, &y, &balls);
    pav_scoped(mpq) centre;
    mpq_init(centre);
    for (int k = 0; k < 2; k++) {
        pav_ball_get_rational(centre, k ? &x : &y);
        ck_assert(contains(&both, centre));
    }
}
END_TEST
