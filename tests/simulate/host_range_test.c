/* A host that narrows MPFR's range of exponents changes no result, and keeps its range. */
#include <paverify/moments.h>
#include <paverify/threshold.h>

#include "base/rational.h"
#include "models.h"
#include "networks/graph/growth/process.h"

#include <mpfr.h>

#define VAST_PA "alpha=1e-9 beta=0.5 delta_in=1e9 delta_out=1e-9"
#define VAST_DMPA "r=0.3 p=1e-9 q=0.2 rho_red=0.7 rho_blue=0.9 delta=1e9"

static const char *results(void) {
    g_auto(pav_pa_params) pa;
    g_auto(pav_dmpa_params) dmpa;
    parse_pa(&pa, VAST_PA);
    parse_dmpa(&dmpa, VAST_DMPA);
    pav_pa_expectation edges;
    ck_assert(!pav_pa_moments(&edges, &(pav_pa_moment){PAV_PA_EDGES, 9, 1, 2, 0, 0}, 1, &pa, 0, 0));
    pav_dmpa_params_d rounded;
    pav_dmpa_params_get_d(&rounded, &dmpa);
    g_autoptr(pav_process) first = make_process(VAST_PA, NULL);
    g_autoptr(pav_process) second = make_process(VAST_DMPA, NULL);
    pav_scoped(mpq) low;
    pav_scoped(mpq) high;
    mpq_inits(low, high, NULL);
    bool exists = false;
    pav_contracts contracts = PAV_CONTRACTS_UNDECIDED;
    ck_assert(!pav_dmpa_threshold(&exists, low, high, &dmpa, PAV_SPECTRAL, 20, NULL));
    ck_assert(!pav_dmpa_contracts(&contracts, &dmpa, PAV_SPECTRAL, NULL));
    return test_format("%a %a %a %a %s %d", edges.value, rounded.p, first->delta[PAV_IN],
                       second->delta[PAV_OUT], test_keep(pav_rational_text(high)), contracts);
}

TEST(the_hosts_exponent_range_changes_nothing) {
    const char *usual = results();
    mpfr_exp_t least = mpfr_get_emin(), most = mpfr_get_emax();
    mpfr_set_emin(-10);
    mpfr_set_emax(10);
    const char *narrowed = results();
    ck_assert(mpfr_get_emin() == -10 && mpfr_get_emax() == 10);
    mpfr_set_emin(least);
    mpfr_set_emax(most);
    ck_assert_str_eq(narrowed, usual);
}
END_TEST
