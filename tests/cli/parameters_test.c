#include "support/test.h"

#include "networks/dmpa/params.h"
#include "networks/pa/params.h"

#define REST "rho_red=0.7 rho_blue=0.9 delta=3"

static const struct {
    const char *text, *cause;
} bad_dmpa[] = {
    {"r=1.5 p=0.1 q=0.2 " REST, "r = 1.5 is a probability and must lie in [0, 1]"},
    {"r=-1/3 p=0.1 q=0.2 " REST, "r = -1/3 is a probability"},
    {"r=1e100 p=0.1 q=0.2 " REST, "000... is a probability"},
    {"r=0.3 p=0.6 q=0.5 " REST, "p + q = 1.1 is a probability"},
    {"r=0.3 p=0.1 q=0.2 rho_red=0.7 rho_blue=0.9 delta=-1e-9",
     "delta = -0.000000001 must not be negative"},
    {"r=0.3 p=0.1 q=0.2 rho_red=0.7 rho_blue=0.9", "missing parameter delta"},
    {"r=0.3 p=0.1 q=0.2 rho_red=0.7 rho_blue=0.9 delta_in=1", "missing parameter delta_out"},
    {"r=0.3 r=0.3", "r is given twice"},
    {"delta_in=1 delta=2", "delta_in and delta both set delta_in"},
    {"detla=1", "unknown parameter 'detla'; did you mean 'delta'?"},
    {"rho=1", "'rho'; the parameters are r, p, q, rho_red, rho_blue, delta"},
    {"r=nan", "r: 'nan' is not a number"},
    {"r 0.3", "'r' is not of the form NAME=VALUE"},
    {"=0.3", "NAME=VALUE"},
};

TEST_EACH(dmpa_refusals_give_name_value_and_cause, bad_dmpa) {
    g_auto(pav_dmpa_params) params;
    pav_dmpa_params_init(&params);
    pav_error error;
    ck_assert_int_eq(pav_dmpa_params_parse(&params, bad_dmpa[_i].text, &error), PAV_INVALID);
    assert_contains(error.message, bad_dmpa[_i].cause);
}

static const struct {
    const char *text, *alpha, *beta, *gamma, *adjusted;
} good_pa[] = {
    {"alpha=0.1 beta=0.8", "1/10", "4/5", "1/10", NULL},
    {"gamma=0.1  beta=0.9", "0", "9/10", "1/10", NULL},
    {"alpha=0.1 beta=0.8 gamma=0.1", "1/10", "4/5", "1/10", NULL},
    {"alpha=0.1 beta=0.800000000001 gamma=0.1", "1/10", "4/5", "1/10", "beta"},
    {"alpha=0.6999999999999999 beta=0.1 gamma=0.2", "7/10", "1/10", "1/5", "alpha"},
};

TEST_EACH(pa_completes_its_probabilities, good_pa) {
    g_auto(pav_pa_params) params;
    pav_pa_params_init(&params);
    pav_error error;
    assert_ok(pav_pa_params_parse(&params, test_format("%s delta=1", good_pa[_i].text), &error),
              &error);
    assert_rational(params.alpha, good_pa[_i].alpha);
    assert_rational(params.beta, good_pa[_i].beta);
    assert_rational(params.gamma, good_pa[_i].gamma);
    ck_assert_pstr_eq(params.adjusted, good_pa[_i].adjusted);
}

static const struct {
    const char *text, *cause;
} bad_pa[] = {
    {"alpha=0.1 delta=1", "at least two of"},
    {"alpha=0.1 beta=0.8 gamma=0.100000000002 delta=1", "gamma = 1.000000000002 must be 1"},
    {"alpha=0.5 beta=0.8 delta=1", "gamma = 1.3 must be 1"},
    {"alpha=-0.1 beta=0.8 delta=1", "alpha = -0.1 is a probability"},
    {"alpha=0 beta=1 delta=1", "beta = 1 must be below 1"},
    {"alpha=0.1 beta=0.8 delta_in=-1 delta_out=1", "delta_in = -1 must not be negative"},
    {"alpha=0.1 beta=0.8 delta_in=1 delta_out=-2", "delta_out = -2 must not be negative"},
};

TEST_EACH(pa_refusals_give_name_value_and_cause, bad_pa) {
    g_auto(pav_pa_params) params;
    pav_pa_params_init(&params);
    pav_error error;
    ck_assert_int_eq(pav_pa_params_parse(&params, bad_pa[_i].text, &error), PAV_INVALID);
    assert_contains(error.message, bad_pa[_i].cause);
}
