#include <paverify/formulas_d.h>

#include "base/rational.h"
#include "networks/dmpa/reference.h"
#include "support/test.h"

#include <math.h>

typedef struct {
    pav_dmpa_params params;
    mpq_t theta[2];
} point;

static void point_init(point *at, const char *params, const char *theta_in, const char *theta_out) {
    pav_error error;
    pav_dmpa_params_init(&at->params);
    mpq_inits(at->theta[0], at->theta[1], NULL);
    assert_ok(pav_dmpa_params_parse(&at->params, params, &error), &error);
    pav_rational_parse(at->theta[0], theta_in, NULL);
    pav_rational_parse(at->theta[1], theta_out, NULL);
}

static void point_clear(point *at) {
    pav_dmpa_params_clear(&at->params);
    mpq_clears(at->theta[0], at->theta[1], NULL);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(point, point_clear)

/* Outputs are numbered as in the reference model. */
static int output(mpfr_ptr out, const point *at, unsigned k, mpfr_rnd_t mode) {
    const pav_dmpa_params *params = &at->params;
    if (k < PAV_DMPA_J)
        return pav_dmpa_map(out, k, params, at->theta[0], at->theta[1], mode);
    if (k < PAV_DMPA_ALPHA)
        return pav_dmpa_jacobian(out, (k - PAV_DMPA_J) / 2, k % 2, params, at->theta[0],
                                 at->theta[1], mode);
    return pav_dmpa_rate(out, (k - PAV_DMPA_ALPHA) / 2, k % 2, params, at->theta[0], at->theta[1],
                         mode);
}

#define GENERAL                                                                                    \
    "r=1/3 p=1/5 q=1/4 rho_red1=1/2 rho_red2=2/3 rho_red3=3/4 rho_blue1=1/4 "                      \
    "rho_blue2=1 rho_blue3=1/2 delta_in=2 delta_out=1/2"

/* From sympy, at theta = (1/4, 2/3). */
static const char *const general_values[PAV_DMPA_OUTPUT_COUNT] = {
    "57215105/174318333", "1403747/2810760", "4197295140090596/10128960406632963",
    "11525976/132549169", "297616/4570661",  "29702112195/63641883764",
    "25871865/58106111",  "13667/23423",     "65222350/174318333",
    "1032245/1358534"};

TEST_EACH(each_output_is_correctly_rounded, general_values) {
    g_auto(point) at;
    point_init(&at, GENERAL, "1/4", "2/3");
    pav_scoped(mpq) exact;
    mpq_init(exact);
    pav_rational_parse(exact, general_values[_i], NULL);
    for (mpfr_prec_t precision = 1; precision < 40000; precision *= 13) {
        mpfr_t ours, theirs;
        mpfr_inits2(precision, ours, theirs, (mpfr_ptr)NULL);
        for (mpfr_rnd_t mode = MPFR_RNDN; mode <= MPFR_RNDA; mode++) {
            ck_assert_int_eq(output(ours, &at, (unsigned)_i, mode),
                             mpfr_set_q(theirs, exact, mode));
            ck_assert(mpfr_equal_p(ours, theirs));
        }
        mpfr_clears(ours, theirs, (mpfr_ptr)NULL);
    }
}
END_TEST

TEST(the_jacobian_is_the_limit_of_difference_quotients) {
    MPFR_DECL_INIT(before, 400);
    MPFR_DECL_INIT(after, 400);
    MPFR_DECL_INIT(slope, 400);
    for (unsigned k = 0; k < 4; k++) {
        g_auto(point) at;
        point_init(&at, GENERAL, "1/4", "2/3");
        output(before, &at, k / 2, MPFR_RNDN);
        output(slope, &at, PAV_DMPA_J + k, MPFR_RNDN);
        pav_scoped(mpq) step;
        mpq_init(step);
        mpq_set_d(step, 0x1p-150);
        mpq_add(at.theta[k % 2], at.theta[k % 2], step);
        output(after, &at, k / 2, MPFR_RNDN);
        mpfr_sub(after, after, before, MPFR_RNDN);
        mpfr_div_q(after, after, step, MPFR_RNDN);
        mpfr_sub(after, after, slope, MPFR_RNDN);
        ck_assert_double_lt(fabs(mpfr_get_d(after, MPFR_RNDN)), 0x1p-148);
    }
}
END_TEST

TEST(a_tie_from_decimal_parameters_goes_to_even) {
    g_auto(point) at;
    point_init(&at, "r=5/8 p=0.1 q=0.3 rho_red=0.5 rho_blue=0.5 delta=0.7", "5/8", "5/8");
    MPFR_DECL_INIT(two_bits, 2);
    ck_assert_int_lt(output(two_bits, &at, PAV_DMPA_F, MPFR_RNDN), 0);
    ck_assert_int_eq(mpfr_cmp_d(two_bits, 0.5), 0);
    ck_assert_int_eq(output(two_bits, &at, PAV_DMPA_J + 1, MPFR_RNDA), 0);
    ck_assert(mpfr_zero_p(two_bits));
}
END_TEST

TEST(one_direction_may_be_undefined_alone) {
    g_auto(point) at;
    point_init(&at, "r=0.5 p=0.3 q=0.3 rho_red=1 rho_blue=0 delta=1", "0.5", "0.5");
    MPFR_DECL_INIT(out, 53);
    for (unsigned k = 0; k < PAV_DMPA_OUTPUT_COUNT; k++) {
        bool is_in = k >= PAV_DMPA_J && k < PAV_DMPA_ALPHA ? k < PAV_DMPA_J + 2 : k % 2 == 0;
        output(out, &at, k, MPFR_RNDN);
        ck_assert_msg(!mpfr_nan_p(out) == !is_in, "output %u", k);
    }
}
END_TEST

TEST_CASES(outside_the_domain_is_nan, 4) {
    g_auto(point) at;
    point_init(&at, GENERAL, "1/4", "2/3");
    const pav_dmpa_params *p = &at.params;
    mpq_ptr general[] = {at.params.r, at.params.delta_in, at.theta[0], at.theta[1]};
    mpq_srcptr special[] = {p->r, p->p, p->q, p->delta_out};
    mpq_set_si(general[_i], -1, 8);
    MPFR_DECL_INIT(out, 53);
    ck_assert_int_eq(output(out, &at, PAV_DMPA_F, MPFR_RNDN), 0);
    ck_assert(mpfr_nan_p(out));
    special[_i] = general[_i];
    mpfr_set_ui(out, 0, MPFR_RNDN);
    pav_dmpa_case_theta(out, PAV_IN, PAV_CASE_UNBIASED, special[0], special[1], special[2],
                        special[3], MPFR_RNDN);
    ck_assert(mpfr_nan_p(out));
}
END_TEST

static const char *const special_cases[] = {
    [PAV_CASE_UNBIASED] = "r=0.3 p=0.2 q=0.5 rho_red=0.5 rho_blue=0.5 delta=1.5",
    [PAV_CASE_HOMOPHILIC] = "r=0.3 p=0.2 q=0.8 rho_red=1 rho_blue=1 delta=1.5",
    [PAV_CASE_HETEROPHILIC] = "r=0.3 p=0.2 q=0.8 rho_red=0 rho_blue=0 delta=1.5",
    [PAV_CASE_MIXED] = "r=0.3 p=0.2 q=0.5 rho_red=1 rho_blue=1e-100 delta=1.5",
};

static void assert_close(mpfr_ptr general, mpfr_srcptr closed, double quick) {
    mpfr_sub(general, general, closed, MPFR_RNDN);
    ck_assert_double_lt(fabs(mpfr_get_d(general, MPFR_RNDN)), 1e-55);
    ck_assert_double_eq_tol(quick, mpfr_get_d(closed, MPFR_RNDN), 1e-15);
}

TEST_EACH(closed_forms_are_the_general_model_at_its_fixed_point, special_cases) {
    g_auto(point) at;
    point_init(&at, special_cases[_i], "0", "0");
    const pav_dmpa_params *p = &at.params;
    pav_dmpa_case special = (pav_dmpa_case)_i;
    mpq_srcptr q = pav_dmpa_case_reads_q(special) ? p->q : NULL;
    pav_dmpa_limit_d quick;
    ck_assert_int_eq(pav_dmpa_case_d(&quick, special, 0.3, 0.2, q ? 0.5 : NAN, 1.5, NULL), PAV_OK);
    MPFR_DECL_INIT(closed, 200);
    MPFR_DECL_INIT(general, 200);
    for (unsigned d = 0; d < 2; d++) {
        pav_dmpa_case_theta(closed, d, special, p->r, p->p, q, p->delta_in, MPFR_RNDN);
        mpfr_get_q(at.theta[d], closed);
    }
    for (unsigned d = 0; d < 2; d++) {
        output(general, &at, PAV_DMPA_F + d, MPFR_RNDN);
        mpfr_set_q(closed, at.theta[d], MPFR_RNDN);
        assert_close(general, closed, quick.theta[d]);
        for (unsigned g = 0; g < 2; g++) {
            output(general, &at, PAV_DMPA_ALPHA + 2 * g + d, MPFR_RNDN);
            pav_dmpa_case_rate(closed, g, d, special, p->r, p->p, q, p->delta_in, MPFR_RNDN);
            assert_close(general, closed, quick.rate[g][d]);
        }
    }
}
END_TEST
