/* The error of each operation, from those of its operands. See proofs-notes/roundoff.md. */
#include "numerics/roundoff/analysis.h"

#include <string.h>

static const pav_band ONE = {1, 1}, UNIT_INTERVAL = {0, 1};

/* A step in the making. Until `finish`, its range is that of the operation before rounding. */
typedef struct {
    const pav_analysis *analysis;
    const pav_floats *floats;
    pav_step_estimate *out;
    const pav_step_estimate *in[PAV_MAX_ARITY];
    double own_ulps;
    double carried;  /* a second bound on the error that comes from the operands */
    double absorbed; /* log error that comes from the operands, and that no weight accounts for */
} rule;

static rule start(const pav_analysis *analysis, const pav_step *step,
                  const pav_step *const *operands, unsigned count) {
    rule r = {analysis, analysis->tape->floats, pav_estimate_of(analysis, step), {0}, 0, INFINITY,
              0};
    r.out->operands = operands;
    r.out->count = count;
    r.out->own = pav_band_point(0);
    r.out->own_log = r.out->quantum = 0;
    r.out->largest = r.out->ulps = INFINITY;
    r.out->shares = false;
    for (unsigned i = 0; i < PAV_MAX_ARITY; i++)
        r.in[i] = i < count ? pav_estimate_of(analysis, operands[i]) : r.out;
    return r;
}

/* The least size of a computed value that is not zero. */
static double least_nonzero(const pav_step_estimate *e) {
    return MAX(pav_band_least(e->range), e->quantum);
}

static bool is_power_of_two(const pav_step_estimate *e) {
    return e->largest == e->quantum;
}

static bool may_underflow(const rule *r, double least_result) {
    return !r->analysis->barring_exceptions && least_result < r->floats->least_normal &&
           pav_band_least(r->out->range) < r->floats->least_normal;
}

static void set_own(rule *r, double error, double log_error, double ulps) {
    r->out->own = pav_band_around_zero(error);
    r->out->own_log = error == 0 ? 0 : log_error;
    r->own_ulps = error == 0 ? 0 : ulps;
}

/* One rounding to nearest, of at most `cap`. A multiple of the quantum that is short enough needs
 * none, which covers Sterbenz's lemma, whole numbers, and sums among the subnormals. */
static void round_once(rule *r, double cap, bool underflows) {
    const pav_step_estimate *out = r->out;
    double size = pav_band_most(out->range);
    bool on_grid = out->quantum >= r->floats->least;
    if (on_grid && size < INFINITY && size <= out->quantum / pav_floats_unit(r->floats))
        return;
    set_own(r, MIN(cap, pav_floats_rounding(r->floats, size)),
            underflows && !on_grid ? INFINITY : pav_floats_unit(r->floats), 0.5);
}

/* A factor that is a power of two leaves nothing to round, short of underflow. */
static void round_product(rule *r, bool scales, double least_result) {
    bool underflows = may_underflow(r, least_result);
    if (!scales || underflows)
        round_once(r, scales ? r->floats->least : INFINITY, underflows);
}

/* Drops an operand whose log error has no bound, and charges its error to the sum instead. */
static void absorb(rule *r, unsigned i) {
    double least = pav_band_least(r->out->range);
    if (r->in[i]->log_error < INFINITY || least == 0)
        return;
    r->absorbed = pav_add_up(r->absorbed, pav_div_up(r->in[i]->error, least));
    r->out->weights[i] = pav_band_point(0);
    r->out->shares = false;
}

/* The range of a/(a + b). */
static pav_band share_of(pav_band a, pav_band b) {
    if (pav_band_least(a) > 0)
        return pav_band_div(ONE, pav_band_add(ONE, pav_band_div(b, a)));
    if (pav_band_least(b) > 0)
        return pav_band_complement(share_of(b, a));
    return (a.low >= 0 && b.low >= 0) || (a.high <= 0 && b.high <= 0) ? UNIT_INTERVAL
                                                                      : PAV_WHOLE_LINE;
}

static void set_shares(pav_step_estimate *out, pav_band first) {
    out->weights[0] = first;
    out->weights[1] = pav_band_complement(first);
    out->shares = true;
}

static void sum(rule *r, bool subtracts, pav_signs signs) {
    const pav_step_estimate *a = r->in[0], *b = r->in[1];
    pav_step_estimate *out = r->out;
    pav_band second = subtracts ? pav_band_neg(b->range) : b->range;
    out->range = pav_band_add(a->range, second);
    out->largest = pav_floats_nearest(r->floats, a->largest + b->largest);
    out->quantum = MIN(a->quantum, b->quantum);
    out->slopes[0] = ONE;
    out->slopes[1] = subtracts ? pav_band_neg(ONE) : ONE;
    set_shares(out, a->error > 0 || b->error > 0 ? share_of(a->range, second) : ONE);
    pav_band allowed = {signs & PAV_NEGATIVE ? -INFINITY : 0, signs & PAV_POSITIVE ? INFINITY : 0};
    out->range = (pav_band){CLAMP(out->range.low, allowed.low, allowed.high),
                            CLAMP(out->range.high, allowed.low, allowed.high)};
    round_once(r, MIN(a->largest, b->largest), false);
    absorb(r, 0);
    absorb(r, 1);
}

static void product(rule *r) {
    const pav_step_estimate *a = r->in[0], *b = r->in[1];
    pav_step_estimate *out = r->out;
    out->range = a == b ? pav_band_mul(pav_band_abs(a->range), pav_band_abs(a->range))
                        : pav_band_mul(a->range, b->range);
    out->largest = pav_floats_nearest(r->floats, a->largest * b->largest);
    out->quantum = a->quantum * b->quantum;
    out->slopes[0] = b->range;
    out->slopes[1] = a->range;
    out->weights[0] = out->weights[1] = ONE;
    round_product(r, is_power_of_two(a) || is_power_of_two(b),
                  -pav_mul_up(-least_nonzero(a), least_nonzero(b)));
}

static pav_roundoff_cause quotient(rule *r) {
    const pav_step_estimate *a = r->in[0], *b = r->in[1];
    pav_step_estimate *out = r->out;
    bool barring = r->analysis->barring_exceptions;
    /* Past a comparison that is still open, only some points may come this way. */
    if (barring && b->largest == 0)
        return r->analysis->undecided ? PAV_ROUNDOFF_DIVISION : PAV_ROUNDOFF_EMPTY;
    /* With a bound on its log error, the divisor is exactly zero only where it is computed so. */
    if (pav_band_least(b->range) == 0 && !(barring && b->log_error < INFINITY))
        return PAV_ROUNDOFF_DIVISION;
    out->range = pav_band_div(a->range, b->range);
    out->largest = pav_floats_nearest(r->floats, a->largest / least_nonzero(b));
    out->quantum = is_power_of_two(b) ? a->quantum / b->quantum : 0;
    out->slopes[0] = pav_band_div(ONE, b->range);
    out->slopes[1] = pav_band_neg(pav_band_div(out->range, b->range));
    out->weights[0] = ONE;
    out->weights[1] = pav_band_neg(ONE);
    round_product(r, is_power_of_two(b), -pav_div_up(-least_nonzero(a), b->largest));
    return PAV_ROUNDOFF_NONE;
}

static pav_roundoff_cause root(rule *r) {
    const pav_step_estimate *a = r->in[0];
    pav_step_estimate *out = r->out;
    if (a->range.low < 0)
        return PAV_ROUNDOFF_DOMAIN;
    out->range = pav_band_sqrt(a->range);
    out->largest = pav_floats_nearest(r->floats, sqrt(a->largest));
    out->weights[0] = pav_band_point(0.5);
    out->slopes[0] = pav_band_div(out->weights[0], out->range);
    r->carried = pav_band_sqrt((pav_band){0, a->error}).high;
    round_once(r, INFINITY, false);
    return PAV_ROUNDOFF_NONE;
}

/* In any order, n - 1 multiplications round n - 1 times, if a shared one counts for each use. */
static void power(rule *r, unsigned n) {
    const pav_step_estimate *a = r->in[0];
    pav_step_estimate *out = r->out;
    out->range = pav_band_power(a->range, n);
    out->quantum = pav_band_power(pav_band_point(a->quantum), n).low;
    out->weights[0] = pav_band_point(n);
    out->slopes[0] =
        n ? pav_band_mul(out->weights[0], pav_band_power(a->range, n - 1)) : pav_band_point(0);
    double size = pav_band_most(out->range), log_error = (n - 1.0) * pav_floats_unit(r->floats);
    bool on_grid = out->quantum >= r->floats->least;
    if (n == 0 || size == 0 ||
        (on_grid && size < INFINITY && size <= out->quantum / pav_floats_unit(r->floats)))
        return;
    double least = pav_band_power(pav_band_point(least_nonzero(a)), n).low;
    bool underflows =
        !on_grid && !r->analysis->barring_exceptions && least < 2 * r->floats->least_normal;
    double growth = pav_expm1_up(log_error), lost = underflows ? (n - 1) * r->floats->least : 0;
    set_own(r, pav_add_up(pav_mul_up(size, growth), lost), underflows ? INFINITY : log_error,
            growth / pav_floats_unit(r->floats) + (underflows ? n : 0));
}

/* Widens the range by a rounding that is not to nearest. The sign is kept. */
static void widen(rule *r) {
    pav_step_estimate *out = r->out;
    pav_band factor = pav_band_add(ONE, pav_band_around_zero(pav_expm1_up(out->own_log)));
    pav_band wide = pav_band_add(out->range, out->own);
    if (out->own_log < 1)
        wide = pav_band_meet(wide, pav_band_mul(out->range, factor));
    out->range = (pav_band){out->range.low >= 0 ? MAX(wide.low, 0) : wide.low,
                            out->range.high <= 0 ? MIN(wide.high, 0) : wide.high};
}

static pav_roundoff_cause call(rule *r, pav_library_function *function) {
    pav_step_estimate *out = r->out;
    pav_band arguments[PAV_MAX_ARITY] = {{0, 0}};
    unsigned wanted = 0;
    double ulps = pav_library_ulp(function);
    if (isnan(ulps))
        return PAV_ROUNDOFF_UNSTATED;
    for (unsigned i = 0; i < out->count; i++) {
        arguments[i] = r->in[i]->range;
        out->slopes[i] = pav_band_point(0);
        bool varies = r->analysis->all_slopes && arguments[i].low < arguments[i].high;
        wanted |= (unsigned)(varies || r->in[i]->error > 0) << i;
    }
    if (!pav_library_enclose(&out->range, out->slopes, function, arguments, wanted))
        return PAV_ROUNDOFF_DOMAIN;
    bool has_zero = pav_band_least(out->range) == 0;
    for (unsigned i = 0; i < out->count; i++)
        out->weights[i] =
            has_zero || pav_band_most(out->slopes[i]) == INFINITY
                ? PAV_WHOLE_LINE
                : pav_band_div(pav_band_mul(out->slopes[i], arguments[i]), out->range);
    double size = pav_band_most(out->range),
           relative = pav_mul_up(ulps, 2 * pav_floats_unit(r->floats));
    set_own(r, size == 0 ? 0 : pav_mul_up(ulps, pav_floats_spacing_below(r->floats, size)),
            may_underflow(r, 0) || relative > 0.5 ? INFINITY : pav_expm1_up(relative), ulps);
    return PAV_ROUNDOFF_NONE;
}

static void sign_change(rule *r, bool absolute) {
    const pav_step_estimate *a = r->in[0];
    pav_step_estimate *out = r->out;
    out->range = absolute ? pav_band_abs(a->range) : pav_band_neg(a->range);
    out->largest = a->largest;
    out->quantum = a->quantum;
    out->ulps = a->ulps;
    out->slopes[0] = !absolute || a->range.high <= 0 ? pav_band_neg(ONE)
                     : a->range.low >= 0             ? ONE
                                                     : pav_band_around_zero(1);
    out->weights[0] = ONE;
}

/* Each error lies between those of the operands, even where rounding changes which is taken. */
static void either(rule *r) {
    const pav_step_estimate *a = r->in[0], *b = r->in[r->out->count - 1];
    pav_step_estimate *out = r->out;
    out->range = pav_band_hull(a->range, b->range);
    out->largest = MAX(a->largest, b->largest);
    out->quantum = MIN(a->quantum, b->quantum);
    out->slopes[0] = out->slopes[1] = out->weights[0] = out->count == 1 ? ONE : UNIT_INTERVAL;
    if (out->count == 2)
        set_shares(out, UNIT_INTERVAL);
    r->carried = MAX(a->error, b->error);
}

static double weighed(const rule *r, const pav_band *weights) {
    double total = 0;
    for (unsigned i = 0; i < r->out->count; i++)
        total = pav_add_up(total, pav_mul_up(pav_band_most(weights[i]), r->in[i]->log_error));
    return total;
}

static double carried_log_error(const rule *r) {
    bool exact = true;
    for (unsigned i = 0; i < r->out->count; i++) {
        if (r->in[i]->log_error == INFINITY && pav_band_most(r->out->weights[i]) > 0)
            return INFINITY;
        exact = exact && r->in[i]->log_error == 0;
    }
    pav_band share = r->out->weights[0];
    if (exact || !r->out->shares || pav_band_most(share) == INFINITY)
        return exact ? 0 : weighed(r, r->out->weights);
    pav_band low = pav_band_point(share.low), high = pav_band_point(share.high);
    double at_low = weighed(r, (pav_band[PAV_MAX_ARITY]){low, pav_band_complement(low)});
    double at_high = weighed(r, (pav_band[PAV_MAX_ARITY]){high, pav_band_complement(high)});
    return MAX(at_low, at_high);
}

/* Takes the better of the bounds at hand. Where a slope or weight is of no use, the step's own
 * error stands for all that comes before it. */
static pav_roundoff_cause finish(rule *r) {
    pav_step_estimate *out = r->out;
    const pav_floats *floats = r->floats;
    double linear = 0, carried_log = pav_add_up(carried_log_error(r), r->absorbed);
    for (unsigned i = 0; i < out->count; i++)
        linear = pav_add_up(linear, pav_mul_up(pav_band_most(out->slopes[i]), r->in[i]->error));
    double carried = MIN(MIN(linear, r->carried), pav_band_width(out->range));
    out->range = pav_floats_outward(floats, out->range);
    double most = pav_band_most(out->range), least = pav_band_least(out->range);
    out->largest = MIN(out->largest, most);
    if (out->largest > floats->greatest && !r->analysis->barring_exceptions)
        return PAV_ROUNDOFF_OVERFLOW;
    out->largest = MIN(out->largest, floats->greatest);
    out->quantum = MIN(MAX(out->quantum, pav_floats_spacing(floats, least)), 0x1p1023);

    double by_logs = pav_add_up(carried_log, out->own_log);
    out->own_log = pav_add_up(out->own_log, r->absorbed);
    out->error = pav_add_up(carried, pav_band_most(out->own));
    out->log_error = MIN(by_logs, pav_div_up(out->error, least));
    if (out->log_error < 1)
        out->error = MIN(out->error, pav_mul_up(most, pav_expm1_up(out->log_error)));
    out->cut = linear == INFINITY;
    if (out->cut) {
        out->own = pav_band_around_zero(out->error);
        memset(out->slopes, 0, sizeof out->slopes);
    }
    if (by_logs == INFINITY) {
        out->own_log = out->log_error;
        memset(out->weights, 0, sizeof out->weights);
        out->shares = false;
    }
    /* What is rounded may lie in the next binade, whose ULP is twice that of the exact value. */
    if (out->ulps == INFINITY && carried_log < 0.5)
        out->ulps = pav_add_up(pav_expm1_up(carried_log) / pav_floats_unit(floats),
                               r->own_ulps * (carried_log > 0 ? 2 : 1));
    return PAV_ROUNDOFF_NONE;
}

static pav_roundoff_cause constant(rule *r, const pav_step *step) {
    pav_step_estimate *out = r->out;
    if (!isfinite(step->value))
        return PAV_ROUNDOFF_OVERFLOW;
    pav_band value = pav_band_point(step->value);
    out->range = pav_band_hull(value, pav_band_add(value, pav_band_neg(step->error)));
    out->largest = fabs(step->value);
    out->own = step->error;
    out->own_log = INFINITY;
    r->own_ulps = pav_div_up(pav_band_most(step->error),
                             pav_floats_spacing(r->floats, pav_band_least(out->range)));
    int exponent = 0;
    uint64_t digits = (uint64_t)ldexp(frexp(out->largest, &exponent), DBL_MANT_DIG);
    out->quantum = digits ? ldexp((double)(digits & -digits), exponent - DBL_MANT_DIG) : INFINITY;
    return PAV_ROUNDOFF_NONE;
}

static void extreme(rule *r, bool greatest) {
    pav_band a = r->in[0]->range, b = r->in[1]->range;
    if (a.high <= b.low || b.high <= a.low) {
        unsigned taken = (a.high <= b.low) == greatest;
        r->in[0] = r->in[taken];
        r->out->operands += taken;
        r->out->count = 1;
        r->out->ulps = r->in[0]->ulps;
    }
    either(r);
    r->out->range = greatest ? (pav_band){MAX(a.low, b.low), MAX(a.high, b.high)}
                             : (pav_band){MIN(a.low, b.low), MIN(a.high, b.high)};
}

pav_roundoff_cause pav_estimate_step(const pav_analysis *analysis, const pav_step *step,
                                     pav_signs signs) {
    rule r = start(analysis, step, step->operands, step->count);
    pav_roundoff_cause cause = PAV_ROUNDOFF_NONE;
    switch (step->op) {
    case PAV_STEP_NEG:
    case PAV_STEP_ABS:
        sign_change(&r, step->op == PAV_STEP_ABS);
        break;
    case PAV_STEP_ADD:
    case PAV_STEP_SUB:
        sum(&r, step->op == PAV_STEP_SUB, signs);
        break;
    case PAV_STEP_MUL:
        product(&r);
        break;
    case PAV_STEP_DIV:
        cause = quotient(&r);
        break;
    case PAV_STEP_SQRT:
        cause = root(&r);
        break;
    case PAV_STEP_POWER:
        power(&r, step->exponent);
        break;
    case PAV_STEP_CALL:
        cause = call(&r, step->function);
        break;
    case PAV_STEP_MIN:
    case PAV_STEP_MAX:
        extreme(&r, step->op == PAV_STEP_MAX);
        break;
    default:
        cause = constant(&r, step);
    }
    if (!cause && (step->op == PAV_STEP_POWER || step->op == PAV_STEP_CALL))
        widen(&r);
    return cause ? cause : finish(&r);
}

pav_roundoff_cause pav_estimate_input(const pav_analysis *analysis, const pav_step *step,
                                      pav_band range) {
    rule r = start(analysis, step, NULL, 0);
    r.out->range = range;
    r.out->quantum = analysis->tape->inputs[step->input].integer ? 1 : 0;
    if (analysis->round_inputs)
        round_once(&r, INFINITY, may_underflow(&r, 0));
    return finish(&r);
}

void pav_estimate_choice(const pav_analysis *analysis, const pav_step *step,
                         const pav_step *const *choices, unsigned count) {
    rule r = start(analysis, step, choices, count);
    either(&r);
    r.out->ulps = MAX(r.in[0]->ulps, r.in[count - 1]->ulps);
    finish(&r);
}
