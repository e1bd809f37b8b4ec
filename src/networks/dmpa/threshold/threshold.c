/* delta* is bounded below at one point of the square, and that bound, rounded up, is then proved to
 * be an upper one. Where the proof fails it shows a better point. See proofs-notes/threshold.md. */
#include "base/arith/enclosed.h"
#include "base/rational.h"
#include "claims/search/boxes/cell.h"
#include "networks/dmpa/threshold/guess.h"
#include "networks/dmpa/threshold/peak.h"

#include <math.h>

/* The guess is good for about this many bits of theta, and digits of delta. */
enum { GUESSED_BITS = 24, GUESSED_DIGITS = 11, MAX_ROUNDS = 40 };

/* Rounds a rational that is not negative to `digits` significant decimal digits. */
static void round_decimal(mpq_ptr out, mpq_srcptr value, int digits, bool up) {
    long place = (long)mpz_sizeinbase(mpq_numref(value), 10) -
                 (long)mpz_sizeinbase(mpq_denref(value), 10) + 2;
    pav_scoped(mpq) unit;
    mpq_init(unit);
    do
        pav_rational_set_power_of_ten(unit, --place);
    while (mpq_sgn(value) > 0 && mpq_cmp(unit, value) > 0);
    pav_rational_set_power_of_ten(unit, place + 1 - digits);
    mpq_div(out, value, unit);
    (up ? mpz_cdiv_q : mpz_fdiv_q)(mpq_numref(out), mpq_numref(out), mpq_denref(out));
    mpz_set_ui(mpq_denref(out), 1);
    mpq_mul(out, out, unit);
}

typedef struct {
    pav_peak peak;
    mpq_t births; /* p + q */
    int digits;
    int64_t work;
} problem;

static void delta_of(mpq_ptr delta, const fmpq_t tau, const problem *state) {
    fmpq_get_mpq(delta, tau);
    mpq_inv(delta, delta);
    mpq_sub(delta, delta, state->peak.margins->one);
    mpq_div(delta, delta, state->births);
}

/* Ends, since a number that is not rational lies strictly between two decimals. */
static void round_outward(mpq_ptr low, mpq_ptr high, problem *state) {
    pav_real *tau = &state->peak.tau;
    pav_scoped(mpq) greatest;
    mpq_init(greatest);
    for (long bits = 4L * state->digits + 8;; bits *= 2) {
        pav_real_refine(tau, bits);
        if (fmpq_is_zero(tau->low))
            continue;
        delta_of(greatest, tau->high, state);
        round_decimal(low, greatest, state->digits, false);
        delta_of(greatest, tau->low, state);
        round_decimal(high, greatest, state->digits, false);
        if (mpq_equal(low, high))
            break;
    }
    round_decimal(high, greatest, state->digits, true);
}

static void next_decimal(mpq_ptr value, int digits) {
    pav_scoped(mpq) nudge;
    mpq_init(nudge);
    pav_rational_set_power_of_ten(nudge, -digits);
    if (mpq_sgn(value) > 0)
        mpq_mul(nudge, nudge, value);
    mpq_add(value, value, nudge);
    round_decimal(value, value, digits, true);
}

/* The weights' red shares are corner + tau theta. */
static void shrink(mpq_ptr tau, mpq_ptr corner, const problem *state, mpq_srcptr delta) {
    mpq_mul(tau, state->births, delta);
    mpq_add(tau, tau, state->peak.margins->one);
    mpq_inv(tau, tau);
    mpq_sub(corner, state->peak.margins->one, tau);
    mpq_mul(corner, corner, state->peak.r);
}

/* Whether the margins have these signs on the whole square. A failure improves the peak. */
static pav_box_answer holds_at(problem *state, mpq_srcptr delta, pav_signs signs) {
    mpq_t *point = pav_rationals_new(PAV_MARGIN_VARIABLES);
    pav_scoped(mpq) tau;
    pav_scoped(mpq) low;
    pav_scoped(mpq) high;
    mpq_inits(tau, low, high, NULL);
    shrink(tau, low, state, delta);
    mpq_add(high, low, tau);
    int64_t share = state->work / 2;
    state->work -= share;
    pav_box_answer answer = pav_margins_decide(
        point, state->peak.margins, tau, (pav_range){.low = low, .high = high}, signs, &share);
    state->work += share;
    if (answer == PAV_BOX_FAILS) {
        for (int i = 0; i < 2; i++) {
            mpq_sub(point[i], point[i], low);
            mpq_div(point[i], point[i], tau);
        }
        pav_peak_try(&state->peak, point[PAV_IN], point[PAV_OUT]);
    }
    pav_rationals_free(point, PAV_MARGIN_VARIABLES);
    return answer;
}

/* Whether the norm exceeds 1 at this delta, and at a point of the square near `theta`. */
static bool exceeds_near(problem *state, mpq_srcptr delta, const double theta[2]) {
    mpq_t *point = pav_rationals_new(PAV_MARGIN_VARIABLES);
    pav_scoped(mpq) corner;
    mpq_init(corner);
    shrink(point[PAV_MARGIN_TAU], corner, state, delta);
    for (int i = 0; i < 2; i++) {
        mpq_set_d(point[i], ldexp(round(ldexp(theta[i], GUESSED_BITS)), -GUESSED_BITS));
        mpq_mul(point[i], point[i], point[PAV_MARGIN_TAU]);
        mpq_add(point[i], point[i], corner);
    }
    bool exceeds = pav_margins_signs_at(state->peak.margins, point) & PAV_NEGATIVE;
    pav_rationals_free(point, PAV_MARGIN_VARIABLES);
    return exceeds;
}

/* The usual case needs no roots: delta* is strictly between the decimals around the guess. */
static bool confirm(mpq_ptr low, mpq_ptr high, problem *state, double guess,
                    const double theta[2]) {
    mpq_set_d(high, guess);
    round_decimal(low, high, state->digits, false);
    mpq_set(high, low);
    next_decimal(high, state->digits);
    return guess > 0 && state->digits <= GUESSED_DIGITS && exceeds_near(state, low, theta) &&
           holds_at(state, high, PAV_POSITIVE) == PAV_BOX_HOLDS;
}

/* Where the norm is at most 1 at some delta, it is below 1 at every greater one. */
static bool enclose(mpq_ptr low, mpq_ptr high, problem *state, const double theta[2]) {
    mpq_t *origin = pav_rationals_new(2);
    pav_peak_try_near(&state->peak, origin, theta, ldexp(1, -GUESSED_BITS));
    pav_rationals_free(origin, 2);
    pav_box_answer answer = PAV_BOX_FAILS;
    for (int round = 0; round < MAX_ROUNDS && answer == PAV_BOX_FAILS; round++) {
        if (round > 0 || state->digits > GUESSED_DIGITS)
            pav_peak_polish(&state->peak, state->digits);
        round_outward(low, high, state);
        answer = holds_at(state, high, PAV_ZERO | PAV_POSITIVE);
        if (answer == PAV_BOX_UNKNOWN) {
            next_decimal(high, state->digits);
            answer = holds_at(state, high, PAV_ZERO | PAV_POSITIVE);
        }
    }
    return answer == PAV_BOX_HOLDS;
}

/* As delta grows, the weights' shares close in on (r, r), so only a pole there can persist. */
static bool has_threshold(const pav_margins *margins, mpq_srcptr r) {
    mpq_t *point = pav_rationals_new(PAV_MARGIN_VARIABLES);
    mpq_set(point[PAV_IN], r);
    mpq_set(point[PAV_OUT], r);
    bool finite = pav_margins_signs_at(margins, point) == PAV_POSITIVE;
    pav_rationals_free(point, PAV_MARGIN_VARIABLES);
    return finite;
}

pav_status pav_dmpa_threshold(bool *exists, mpq_ptr low, mpq_ptr high,
                              const pav_dmpa_params *params, pav_norm norm, int digits,
                              pav_error *error) {
    PAV_DEFAULT_MPFR;
    if (digits < 1 || digits > PAV_THRESHOLD_MAX_DIGITS)
        return pav_fail(error, PAV_INVALID, "digits = %d must be from 1 to %d", digits,
                        PAV_THRESHOLD_MAX_DIGITS);
    g_auto(pav_margins) margins;
    pav_margins_init(&margins);
    PAV_TRY(pav_margins_set(&margins, params, norm, true, error));
    *exists = has_threshold(&margins, params->r);
    if (!*exists)
        return PAV_OK;
    problem state = {.digits = digits, .work = 10 * (int64_t)PAV_BOX_WORK};
    pav_peak_init(&state.peak, &margins, params->r);
    mpq_init(state.births);
    mpq_add(state.births, params->p, params->q);
    double theta[2], guess = pav_threshold_guess(theta, params, norm);
    bool enclosed = confirm(low, high, &state, guess, theta) || enclose(low, high, &state, theta);
    mpq_clear(state.births);
    pav_peak_clear(&state.peak);
    return enclosed ? PAV_OK
                    : pav_fail(error, PAV_LIMIT,
                               "the threshold could not be certified within the budget of work; "
                               "ask for fewer digits, or give parameters with fewer digits");
}
