/* double_regimes(samples): doubles never name a wrong regime. The parameters are tenths, which no
 * double holds and which often put c1 + c2 exactly on a boundary. */
#include "experiments/kernel/kernel.h"

#include <paverify/formulas_d.h>

#include "base/random.h"
#include "base/rational.h"

#include <inttypes.h>

#define METHOD "doubles against exact arithmetic"
enum { MOST_SAMPLES = 10000000, MOST_DELTA_TENTHS = 25 };

static void set_tenths(mpq_ptr value, uint64_t tenths) {
    mpq_set_ui(value, tenths, 10);
    mpq_canonicalize(value);
}

static void draw(pav_pa_params *params, pav_random *random) {
    uint64_t beta = pav_random_below(random, 10), alpha = pav_random_below(random, 11 - beta);
    set_tenths(params->alpha, alpha);
    set_tenths(params->beta, beta);
    set_tenths(params->gamma, 10 - alpha - beta);
    set_tenths(params->delta_in, 1 + pav_random_below(random, MOST_DELTA_TENTHS));
    mpq_set(params->delta_out, params->delta_in);
}

/* Doubles may decline only at a tie: tenths leave c1 + c2 far from a boundary that it is not on. */
static bool agree(bool *declined, const pav_pa_params *params) {
    pav_pa_params_d rounded = {pav_rational_nearest_double(params->alpha),
                               pav_rational_nearest_double(params->beta),
                               pav_rational_nearest_double(params->delta_in),
                               pav_rational_nearest_double(params->delta_out)};
    pav_pa_regime exact = {0}, quick = {0};
    pav_pa_classify(&exact, params, NULL);
    *declined = pav_pa_classify_d(&quick, &rounded, NULL) != PAV_OK;
    return *declined
               ? exact.pair == PAV_PAIR_LOGARITHMIC || !exact.below_five_thirds
               : exact.pair == quick.pair && exact.below_five_thirds == quick.below_five_thirds;
}

pav_status pav_run_double_regimes(pav_finding *finding, const pav_trial *trial, pav_error *error) {
    uint64_t samples = 1000, ties = 0, wrong = 0;
    PAV_TRY(pav_trial_no_params(trial, error));
    PAV_TRY(pav_trial_count(&samples, trial, "samples", 1, MOST_SAMPLES, error));
    pav_random random = pav_random_stream(trial->seed, 0);
    g_auto(pav_pa_params) params;
    pav_pa_params_init(&params);
    for (uint64_t k = 0; k < samples && !wrong; k++) {
        bool declined = false;
        draw(&params, &random);
        wrong += !agree(&declined, &params);
        ties += declined;
    }
    pav_finding_conclude(finding, wrong ? PAV_REFUTED : PAV_SUPPORTED, METHOD,
                         "%s At %" PRIu64 " exact ties the doubles declined to answer.",
                         wrong ? "The two disagree." : "The two agree on every sample.", ties);
    pav_facts_add(&finding->evidence, "samples", "%" PRIu64, samples);
    pav_slot slots[PAV_PA_PARAM_COUNT];
    pav_pa_slots(slots, &params);
    for (int i = 0; i < (wrong ? PAV_PA_PARAM_COUNT : 0); i++)
        pav_facts_add_rational(&finding->witness, slots[i].name, slots[i].value);
    return PAV_OK;
}
