/* Work is counted, not timed. So it bounds the time only if every step is paid for. */
#include "box_support.h"
#include "staged.h"

#include "base/arith/enclosed.h"
#include "claims/search/boxes/sign.h"
#include "claims/search/boxes/slopes.h"
#include "claims/search/points/metered.h"

TEST(looking_up_a_polynomial_is_paid_for) {
    g_autoptr(stage) s = stage_new("show x + y > 0");
    const pav_ratfun *sum = pav_case_read(s->c, stage_term(s));
    int64_t before = s->c->algebra->ring.work;
    pav_poly_irreducible(s->c->algebra, sum->num);
    ck_assert_int_lt(s->c->algebra->ring.work, before);
}
END_TEST

TEST(an_operation_that_costs_too_much_is_remembered) {
    g_autoptr(stage) s = stage_new("show x + y + a + 1 > 0");
    pav_algebra *algebra = s->c->algebra;
    const pav_ratfun *sum = pav_case_read(s->c, stage_term(s));
    ck_assert(pav_value_power(algebra, sum, 2) && !algebra->refused);
    ck_assert(!pav_value_power(algebra, sum, 1000) && algebra->refused);
}
END_TEST

TEST(the_meter_refuses_the_operation_that_would_pass_its_limit) {
    pav_meter meter;
    pav_arith arith = pav_arith_metered(&meter);
    pav_scoped(mpq) large, sum;
    mpq_inits(large, sum, NULL);
    mpz_setbit(mpq_numref(large), 1 << 15);
    while (arith.methods->add(sum, large, large, &arith) == PAV_DEFINED)
        continue;
    ck_assert(19000000 < meter.spent && meter.spent <= 20000000);
}
END_TEST

TEST(a_sign_at_a_point_of_many_digits_is_too_dear) {
    g_autoptr(stage) s = stage_new("show x^1000 - 2 > 0");
    const pav_ratfun *value = pav_case_read(s->c, stage_term(s));
    size_t slots = (size_t)s->search.slot_count;
    mpq_t *point = pav_rationals_new(slots);
    int64_t work = PAV_SAMPLE_WORK;
    ck_assert_uint_eq(pav_box_sign_at(value->num, point, s->c->algebra->ring.ctx, &work),
                      PAV_NEGATIVE);
    mpz_setbit(mpq_numref(point[stage_slot(s, "x")]), 5000);
    ck_assert_uint_eq(pav_box_sign_at(value->num, point, s->c->algebra->ring.ctx, &work),
                      PAV_ANY_SIGN);
    pav_rationals_free(point, slots);
}
END_TEST

static int64_t work_to_project(const char *first, const char *second) {
    g_autoptr(stage) s = stage_new(test_format("given %s > 0, %s > 0 show X > 0", first, second));
    int slot = 0;
    s->c->algebra->ring.work = PAV_SAMPLE_WORK;
    g_autoptr(GPtrArray) polys = pav_case_project(s->c, s->search.variables, &slot);
    ck_assert(polys);
    return PAV_SAMPLE_WORK - s->c->algebra->ring.work;
}

TEST(a_resultant_costs_the_same_in_either_order) {
    const char *f = "(X^2 + Y + 1)^2 - X - 3", *g = "(X^3 - Y + 2)^2 - X*Y";
    ck_assert_int_eq(work_to_project(f, g), work_to_project(g, f));
}
END_TEST

TEST_CASES(newton_starts_only_while_work_is_left, 2) {
    g_autoptr(stage) s = stage_new("given x = exp(-x) show x = 0");
    s->query.guesses = &(pav_guesses){.random = &s->trial.random};
    s->c->algebra->ring.work *= _i;
    ck_assert_int_eq(pav_search_newton(s->c), _i ? PAV_ACCEPTED : PAV_OPEN);
}
END_TEST

TEST(a_sample_is_offered_without_reading_what_is_analytic) {
    g_autoptr(stage) s = stage_new("given exp(x) + log(2 + x) > Gamma(1 + x) show x < 0");
    s->query.guesses = &(pav_guesses){.random = &s->trial.random, .fineness = 4};
    int64_t before = s->c->algebra->ring.work;
    g_autoptr(pav_case) plain = pav_case_copy(s->c);
    ck_assert_int_eq(pav_search_case(s->c), PAV_ACCEPTED);
    int64_t between = s->c->algebra->ring.work;
    g_ptr_array_set_size(plain->pending, 0);
    ck_assert_int_eq(pav_search_case(plain), PAV_ACCEPTED);
    ck_assert_int_lt(before - between, (between - s->c->algebra->ring.work) * 5 / 4);
}
END_TEST

static int64_t work_to_find(const char *formula, pav_signs wanted, pav_signs found) {
    g_autoptr(stage) s = stage_new(test_format("show %s > 0", formula));
    g_autoptr(pav_box_cell) cell = box_from("[0,1]", 1);
    pav_slopes *slopes =
        pav_slopes_new(s->trial.pool, stage_term(s), s->trial.statement->variables, 1);
    int64_t work = PAV_BOX_WORK;
    ck_assert_uint_eq(pav_slopes_signs(NULL, slopes, cell->ranges, PAV_ANY_SIGN, wanted, &work),
                      found);
    pav_slopes_free(slopes);
    return PAV_BOX_WORK - work;
}

TEST(the_bound_that_would_show_the_wanted_sign_is_tried_first) {
    const char *above = "exp(x) - x/2 - 3/4", *below = "x/2 + 3/4 - exp(x)";
    ck_assert_int_lt(work_to_find(above, PAV_POSITIVE, PAV_POSITIVE),
                     work_to_find(above, PAV_NEGATIVE, PAV_POSITIVE));
    ck_assert_int_lt(work_to_find(below, PAV_NEGATIVE, PAV_NEGATIVE),
                     work_to_find(below, PAV_POSITIVE, PAV_NEGATIVE));
}
END_TEST

typedef struct {
    mpfi_t enclosure;
    int exact_tests;
} tiny;

/* 2^-1000, to within 2^-precision. */
static mpfi_srcptr enclose_tiny(void *data, mpfr_prec_t precision) {
    tiny *x = data;
    mpfi_interv_d(x->enclosure, -1, 1);
    mpfi_div_2ui(x->enclosure, x->enclosure, (unsigned long)precision);
    mpfi_add_d(x->enclosure, x->enclosure, 0x1p-1000);
    return x->enclosure;
}

static bool equals_tiny(void *data, mpq_srcptr value) {
    ((tiny *)data)->exact_tests++;
    return mpq_sgn(value) > 0;
}

TEST_CASES(the_exact_test_is_made_once_and_only_when_patience_ends, 2) {
    tiny x = {0};
    mpfi_init2(x.enclosure, 53);
    pav_enclosed number = {
        .enclose = enclose_tiny, .equals = equals_tiny, .data = &x, .patience = _i ? 0 : 4096};
    ck_assert_uint_eq(pav_enclosed_compare(&number, NULL), PAV_POSITIVE);
    ck_assert_int_eq(x.exact_tests, _i);
    mpfi_clear(x.enclosure);
}
END_TEST

/* A sample may end at once, on a small hypothesis, however large the others are. */
TEST(a_search_pays_for_the_size_of_its_formula) {
    int64_t spent[2];
    for (int i = 0; i < 2; i++) {
        g_autoptr(stage) s = stage_new(
            test_format("given x > 2, %s > 0 show x > 0", i ? "exp(exp(exp(x)))" : "exp(x)"));
        int64_t work = PAV_SAMPLE_WORK;
        pav_solver_run(&s->trial.solver, &(pav_query){.formula = s->trial.hypotheses}, &work);
        spent[i] = PAV_SAMPLE_WORK - work;
    }
    ck_assert_int_lt(spent[0], spent[1]);
}
END_TEST
