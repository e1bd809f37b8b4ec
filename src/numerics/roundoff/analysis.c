/* One pass over a region: its domain, its comparisons, and the branches that they take. */
#include "numerics/roundoff/analysis.h"

enum { WORK_OF_A_PASS = 4, MOST_PASSES = 4 };

typedef struct {
    pav_analysis *analysis;
    const pav_input_region *region;
    bool narrowed; /* a comparison has narrowed an input */
} pass;

void pav_analysis_init(pav_analysis *analysis, const pav_tape *tape, bool round_inputs,
                       bool barring_exceptions) {
    unsigned count = tape->steps->len;
    *analysis = (pav_analysis){.tape = tape,
                               .round_inputs = round_inputs,
                               .barring_exceptions = barring_exceptions,
                               .estimates = g_new0(pav_step_estimate, count),
                               .order = g_new(const pav_step *, count),
                               .adjoints = g_new(pav_band, count)};
}

void pav_analysis_clear(pav_analysis *analysis) {
    g_free(analysis->estimates);
    g_free(analysis->order);
    g_free(analysis->adjoints);
}

static pav_roundoff_cause visit(pass *p, const pav_step *step);

static pav_signs signs_in_case(const pav_step *comparison, pav_taken taken) {
    return taken == PAV_TAKEN_TRUE    ? comparison->signs
           : taken == PAV_TAKEN_FALSE ? PAV_ANY_SIGN & ~comparison->signs
                                      : PAV_ANY_SIGN;
}

/* The members of `range` that can differ from one of `other` by one of these signs. Numbers of the
 * type that are not equal lie at least one apart. */
static pav_band restricted(const pav_floats *floats, pav_band range, pav_signs signs,
                           pav_band other, bool of_the_type) {
    range = pav_band_meet(range, (pav_band){signs & PAV_NEGATIVE ? -INFINITY : other.low,
                                            signs & PAV_POSITIVE ? INFINITY : other.high});
    if (!of_the_type || signs & PAV_ZERO)
        return range;
    bool one_point = other.low == other.high;
    if (range.low == other.low && (one_point || !(signs & PAV_NEGATIVE)))
        range.low = pav_floats_after(floats, range.low);
    if (range.high == other.high && (one_point || !(signs & PAV_POSITIVE)))
        range.high = -pav_floats_after(floats, -range.high);
    return range;
}

/* Whether the step is a constant with no float between its exact and its computed value. */
static bool is_rounded_once(const pav_step *step, const pav_step_estimate *estimate) {
    return step->op == PAV_STEP_CONSTANT && estimate->ulps < 1 && pav_band_least(step->error) > 0;
}

/* A closed end admits the float that it is computed as. One without an estimate narrows nothing. */
static pav_band within_end(pass *p, const pav_tape_input *input, pav_band range, pav_input_end end,
                           pav_signs side) {
    if (!end.at || visit(p, end.at))
        return range;
    const pav_floats *floats = p->analysis->tape->floats;
    const pav_step_estimate *at = pav_estimate_of(p->analysis, end.at);
    bool discrete = !p->analysis->round_inputs ||
                    (input->integer && pav_band_most(at->range) < 1 / pav_floats_unit(floats));
    bool as_computed = discrete && !end.open && is_rounded_once(end.at, at);
    return restricted(floats, range, end.open ? side : side | PAV_ZERO,
                      as_computed ? pav_band_point(end.at->value) : at->range, discrete);
}

static pav_roundoff_cause read_input(pass *p, const pav_step *step) {
    const pav_tape_input *input = &p->analysis->tape->inputs[step->input];
    pav_band *range = &p->region->inputs[step->input];
    *range = within_end(p, input, *range, input->low, PAV_POSITIVE);
    *range = within_end(p, input, *range, input->high, PAV_NEGATIVE);
    if (input->integer)
        *range = (pav_band){ceil(range->low), floor(range->high)};
    return range->low > range->high ? PAV_ROUNDOFF_EMPTY
                                    : pav_estimate_input(p->analysis, step, *range);
}

/* The signs of a - b that the domain of `a` allows, computed as well as exactly. */
static pav_signs order_by_domain(const pav_analysis *analysis, const pav_step *a,
                                 const pav_step *b) {
    if (a->op != PAV_STEP_INPUT ||
        (b->op != PAV_STEP_INPUT && pav_estimate_of(analysis, b)->error > 0))
        return PAV_ANY_SIGN;
    const pav_tape_input *input = &analysis->tape->inputs[a->input];
    return input->low.at == b    ? PAV_NONNEGATIVE
           : input->high.at == b ? PAV_NONPOSITIVE
                                 : PAV_ANY_SIGN;
}

static pav_signs known_order(const pass *p, const pav_step *a, const pav_step *b) {
    pav_analysis *analysis = p->analysis;
    analysis->work += analysis->tape->comparisons->len / 32;
    pav_signs signs =
        order_by_domain(analysis, a, b) & pav_signs_negated(order_by_domain(analysis, b, a));
    for (unsigned i = 0; i < analysis->tape->comparisons->len; i++) {
        const pav_step *comparison = analysis->tape->comparisons->pdata[i];
        pav_signs taken = signs_in_case(comparison, p->region->cases[i]);
        if (comparison->operands[0] == a && comparison->operands[1] == b)
            signs &= taken;
        if (comparison->operands[0] == b && comparison->operands[1] == a)
            signs &= pav_signs_negated(taken);
    }
    return signs;
}

static bool decides(const pav_step *comparison, pav_signs possible) {
    return !(possible & comparison->signs) || !(possible & ~comparison->signs);
}

/* Whether a comparison that is true at these signs of a - b comes out the same, computed and
 * exactly. `other` is the step of b. */
static bool is_faithful(const pav_step_estimate *a, const pav_step *other,
                        const pav_step_estimate *b, pav_signs true_at) {
    if (b->error == 0)
        return a->error == 0 || (b->largest == 0 && a->log_error < INFINITY);
    /* Against such a constant, only a tie can come out differently. */
    pav_signs at_tie = other->error.low > 0 ? PAV_POSITIVE : PAV_NEGATIVE;
    return a->error == 0 && is_rounded_once(other, b) &&
           (!(true_at & PAV_ZERO) == !(true_at & at_tie) ||
            !(pav_band_order(a->range, pav_band_point(other->value)) & PAV_ZERO));
}

/* What a faithful comparison can be held against: the computed value, if that is a constant. */
static pav_band compared_range(const pav_step *step, const pav_step_estimate *estimate) {
    return step->op == PAV_STEP_CONSTANT ? pav_band_point(step->value) : estimate->range;
}

static bool narrow(pass *p, const pav_step *step, pav_signs signs, pav_band other) {
    pav_step_estimate *e = pav_estimate_of(p->analysis, step);
    if (step->op == PAV_STEP_CONSTANT)
        return true;
    pav_band range = restricted(p->analysis->tape->floats, e->range, signs, other, e->error == 0);
    if (step->op == PAV_STEP_INPUT && (range.low > e->range.low || range.high < e->range.high)) {
        p->region->inputs[step->input] = range;
        p->narrowed = true;
    }
    e->range = range;
    return range.low <= range.high;
}

static pav_roundoff_cause compare(pass *p, const pav_step *step) {
    pav_analysis *analysis = p->analysis;
    const pav_step *left = step->operands[0], *right = step->operands[1];
    const pav_step_estimate *a = pav_estimate_of(analysis, left),
                            *b = pav_estimate_of(analysis, right);
    pav_band x = a->range, y = b->range;
    pav_taken taken = p->region->cases[step->comparison];
    analysis->compared |= step->inputs;
    if (is_faithful(a, right, b, step->signs) ||
        is_faithful(b, left, a, pav_signs_negated(step->signs))) {
        x = compared_range(left, a);
        y = compared_range(right, b);
    } else if (!taken && !decides(step, pav_band_order(x, y)))
        return PAV_ROUNDOFF_BRANCH;
    pav_signs possible = pav_band_order(x, y) & signs_in_case(step, taken);
    if (!possible || (taken && !(narrow(p, left, possible, y) &&
                                 narrow(p, right, pav_signs_negated(possible), x))))
        return PAV_ROUNDOFF_EMPTY;
    pav_step_estimate *out = pav_estimate_of(analysis, step);
    *out = (pav_step_estimate){.range = {!(possible & ~step->signs), (possible & step->signs) != 0},
                               .largest = 1,
                               .quantum = 1};
    if (!decides(step, possible) && !analysis->undecided)
        analysis->undecided = step;
    return PAV_ROUNDOFF_NONE;
}

static pav_roundoff_cause branch(pass *p, const pav_step *step) {
    pav_band truth = pav_estimate_of(p->analysis, step->operands[0])->range;
    const pav_step *const *choices = step->operands + (truth.high == 0 ? 2 : 1);
    unsigned count = truth.low == truth.high ? 1 : 2;
    pav_roundoff_cause cause = PAV_ROUNDOFF_NONE;
    for (unsigned i = 0; i < count && !cause; i++)
        cause = visit(p, choices[i]);
    if (!cause)
        pav_estimate_choice(p->analysis, step, choices, count);
    return cause;
}

static pav_roundoff_cause estimate(pass *p, const pav_step *step) {
    switch (step->op) {
    case PAV_STEP_INPUT:
        return read_input(p, step);
    case PAV_STEP_COMPARE:
        return compare(p, step);
    case PAV_STEP_IF:
        return branch(p, step);
    case PAV_STEP_SUB:
        return pav_estimate_step(p->analysis, step,
                                 known_order(p, step->operands[0], step->operands[1]));
    default:
        return pav_estimate_step(p->analysis, step, PAV_ANY_SIGN);
    }
}

static pav_roundoff_cause visit(pass *p, const pav_step *step) {
    pav_analysis *analysis = p->analysis;
    pav_step_estimate *e = pav_estimate_of(analysis, step);
    if (e->pass == analysis->pass)
        return PAV_ROUNDOFF_NONE;
    pav_roundoff_cause cause = PAV_ROUNDOFF_NONE;
    for (unsigned i = 0; i < (step->op == PAV_STEP_IF ? 1 : step->count); i++)
        if ((cause = visit(p, step->operands[i])))
            return cause;
    analysis->work += step->op == PAV_STEP_CALL ? pav_library_cost(step->function) : 1;
    /* A constant is the same in every pass. */
    if (step->op != PAV_STEP_CONSTANT || !e->pass)
        cause = estimate(p, step);
    if (cause) {
        analysis->culprit = analysis->culprit ? analysis->culprit : step;
        return cause;
    }
    e->pass = analysis->pass;
    analysis->order[analysis->count++] = step;
    return PAV_ROUNDOFF_NONE;
}

static pav_roundoff_cause run_once(pass *p) {
    pav_analysis *analysis = p->analysis;
    const pav_tape *tape = analysis->tape;
    analysis->pass++;
    analysis->count = 0;
    analysis->compared = 0;
    analysis->undecided = NULL;
    analysis->work += WORK_OF_A_PASS;
    p->narrowed = false;
    for (unsigned i = 0; i < tape->input_count; i++)
        if (visit(p, tape->inputs[i].step) == PAV_ROUNDOFF_EMPTY)
            return PAV_ROUNDOFF_EMPTY;
    analysis->culprit = NULL;
    return visit(p, tape->result);
}

pav_roundoff_cause pav_analysis_run(pav_analysis *analysis, const pav_input_region *region) {
    pass p = {analysis, region, true};
    pav_roundoff_cause cause = PAV_ROUNDOFF_NONE;
    for (int i = 0; i < MOST_PASSES && p.narrowed && cause != PAV_ROUNDOFF_EMPTY; i++)
        cause = run_once(&p);
    return cause;
}
