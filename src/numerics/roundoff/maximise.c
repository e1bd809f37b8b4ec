#include "numerics/roundoff/maximise.h"

#include <string.h>

/* No input is split this many times more often than another that matters. */
enum { GREATEST_LEAD = 12 };
enum { SIGN_PROBES = 256, BISECTIONS = 64 };

/* What is known about splitting a box along one input. */
typedef struct {
    double gain; /* from the last try, on this box or one around it */
    unsigned splits;
    bool upper; /* the half that the last split left */
} axis;

typedef struct {
    double bound;
    uint64_t serial;
    pav_roundoff_cause cause;
    const pav_step *culprit, *undecided;
    uint64_t inputs; /* a bit for each input that the bound depends on */
    axis *axes;
    pav_input_region region;
    pav_band memory[];
} box;

typedef struct {
    pav_analysis *analysis;
    const pav_tape *tape;
    pav_error_measure measure;
    pav_band domain[PAV_TAPE_MAX_INPUTS];
    uint64_t serial, samples;
    double reached; /* the greatest bound at a single point */
    pav_error_bound found;
} search;

/* A copy of `model`, unless that is NULL. */
static box *box_new(search *s, const box *model) {
    size_t n = s->tape->input_count;
    size_t size = sizeof(box) + n * (sizeof(pav_band) + sizeof(axis)) + s->tape->comparisons->len;
    box *b = model ? g_memdup2(model, size) : g_malloc0(size);
    b->serial = s->serial++;
    b->region.inputs = b->memory;
    b->axes = (axis *)(b->memory + n);
    b->region.cases = (unsigned char *)(b->axes + n);
    return b;
}

/* Where to cut a range that is not negative. One that spans many binades is cut between them, and
 * one that starts at zero ever nearer to zero, so that a few cuts reach any scale. */
static double cut_of_sizes(double low, double high, double greatest) {
    high = MIN(high, DBL_MAX);
    if (low == 0)
        return high > 0x1p64 ? 1 : high / 2 * MIN(high / MIN(greatest, 1) * 2, 1);
    return high > 8 * low ? sqrt(low) * sqrt(high) : low + (high - low) / 2;
}

/* A number of the type in the range, and below its upper end unless that is all there is. */
static double cut_of(const search *s, const box *b, unsigned i) {
    pav_band range = b->region.inputs[i];
    const pav_floats *floats = s->tape->floats;
    double greatest = pav_band_most(s->domain[i]);
    double cut = range.low >= 0    ? cut_of_sizes(range.low, range.high, greatest)
                 : range.high <= 0 ? -cut_of_sizes(-range.high, -range.low, greatest)
                                   : 0;
    cut = pav_floats_nearest(floats, s->tape->inputs[i].integer ? floor(cut) : cut);
    cut = MIN(cut, -pav_floats_after(floats, -range.high));
    return MAX(cut, range.low) + 0.0;
}

static void find_centre(double *centre, const search *s, const box *b) {
    for (unsigned i = 0; i < s->tape->input_count; i++)
        centre[i] = cut_of(s, b, i);
}

/* The least size of the exact result, from its value at the centre and its slopes; or 0. */
static double least_by_slopes(const search *s, const box *b) {
    double centre[PAV_TAPE_MAX_INPUTS];
    pav_band point[PAV_TAPE_MAX_INPUTS];
    find_centre(centre, s, b);
    for (unsigned i = 0; i < s->tape->input_count; i++)
        point[i] = pav_band_point(centre[i]);
    pav_band spread = pav_analysis_spread(s->analysis, b->region.inputs, centre);
    if (pav_band_most(spread) == INFINITY ||
        pav_analysis_run(s->analysis, &(pav_input_region){point, NULL}))
        return 0;
    return pav_band_least(
        pav_band_add(pav_estimate_of(s->analysis, s->tape->result)->range, spread));
}

static double bound_after_run(const search *s, const box *b) {
    const pav_floats *floats = s->tape->floats;
    double error = pav_analysis_error(s->analysis), unit = pav_floats_unit(floats);
    if (s->measure == PAV_MEASURE_ABSOLUTE)
        return error;
    const pav_step_estimate result = *pav_estimate_of(s->analysis, s->tape->result);
    double log_error = pav_analysis_log_error(s->analysis), least = pav_band_least(result.range);
    log_error = MIN(log_error, pav_div_up(error, least));
    if (s->analysis->all_slopes && least < pav_band_most(result.range) * 0.99) {
        double by_slopes = least_by_slopes(s, b), relative = pav_div_up(error, by_slopes);
        least = MAX(least, by_slopes);
        log_error = MIN(log_error, relative <= 0.5 ? pav_expm1_up(relative) : INFINITY);
    }
    if (s->measure == PAV_MEASURE_LOG)
        return log_error < 1 ? log_error : INFINITY;
    double ulps = pav_div_up(error, pav_floats_spacing(floats, least));
    ulps = MIN(MIN(ulps, result.ulps), pav_expm1_up(log_error) / unit);
    return ulps * unit < 1 ? ulps : INFINITY;
}

/* A box without points gets a negative bound. */
static box *assess(const search *s, box *b) {
    pav_analysis *analysis = s->analysis;
    b->cause = pav_analysis_run(analysis, &b->region);
    b->bound = b->cause == PAV_ROUNDOFF_EMPTY ? -1 : b->cause ? INFINITY : bound_after_run(s, b);
    b->culprit = b->cause ? analysis->culprit : s->tape->result;
    b->undecided = analysis->undecided;
    b->inputs = b->culprit ? b->culprit->inputs | analysis->compared : 0;
    return b;
}

/* False where input i cannot be split. Reals share the cut, and numbers of the type do not. */
static bool halve(box *halves[2], search *s, const box *b, unsigned i) {
    const pav_floats *floats = s->tape->floats;
    pav_band range = b->region.inputs[i];
    double cut = cut_of(s, b, i), after = pav_floats_after(floats, cut);
    if (s->analysis->round_inputs && !(s->tape->inputs[i].integer && after - cut <= 1))
        after = cut = cut > range.low ? cut : after;
    if (cut >= range.high || isinf(cut))
        return false;
    for (int side = 0; side < 2; side++) {
        halves[side] = box_new(s, b);
        halves[side]->region.inputs[i] =
            side ? (pav_band){after, range.high} : (pav_band){range.low, cut};
        halves[side]->axes[i].splits++;
        halves[side]->axes[i].upper = side;
        assess(s, halves[side]);
    }
    return true;
}

/* How far a split lowers the bound, or how many of its halves get one. */
static double gain_of(const box *b, box *const halves[2]) {
    double gain = 0;
    for (int side = 0; side < 2; side++)
        if (halves[side]->bound < b->bound)
            gain += b->bound == INFINITY ? 1 : b->bound - MAX(halves[side]->bound, 0);
    return gain;
}

/* The input that lags far behind, or else that whose split promises most. Ties go to the least
 * split. */
static unsigned most_promising(const box *b, uint64_t inputs, bool *lags) {
    unsigned best = (unsigned)__builtin_ctzll(inputs), last = best;
    for (; inputs; inputs &= inputs - 1) {
        unsigned i = (unsigned)__builtin_ctzll(inputs);
        const axis *next = &b->axes[i];
        last = next->splits < b->axes[last].splits ? i : last;
        if (next->gain != b->axes[best].gain ? next->gain > b->axes[best].gain
                                             : next->splits < b->axes[best].splits)
            best = i;
    }
    *lags = b->axes[best].splits > b->axes[last].splits + GREATEST_LEAD;
    return *lags ? last : best;
}

/* Tries inputs until the best split so far gains more than the rest did when they were last tried.
 */
static bool split_input(box *best[2], search *s, box *b) {
    unsigned chosen = 0;
    bool lags = false;
    for (uint64_t untried = b->inputs; untried && !(lags && best[0]);) {
        unsigned i = most_promising(b, untried, &lags);
        untried &= ~(UINT64_C(1) << i);
        if (best[0] && (lags || b->axes[chosen].gain > b->axes[i].gain / 2))
            break;
        box *halves[2];
        if (!halve(halves, s, b, i))
            continue;
        b->axes[i].gain = gain_of(b, halves);
        bool better = !best[0] || b->axes[i].gain > b->axes[chosen].gain;
        for (int side = 0; side < 2; side++) {
            g_free(better ? best[side] : halves[side]);
            best[side] = better ? halves[side] : best[side];
        }
        chosen = better ? i : chosen;
    }
    for (int side = 0; best[0] && side < 2; side++) {
        bool first_bound = b->bound == INFINITY && best[side]->bound < INFINITY;
        for (unsigned i = 0; i < s->tape->input_count; i++)
            best[side]->axes[i].gain = first_bound ? INFINITY : b->axes[i].gain;
        best[side]->axes[chosen].gain /= 2;
    }
    return best[0] != NULL;
}

static bool split(box *parts[2], search *s, box *b) {
    if (!b->undecided)
        return split_input(parts, s, b);
    for (int side = 0; side < 2; side++) {
        parts[side] = box_new(s, b);
        parts[side]->region.cases[b->undecided->comparison] =
            side ? PAV_TAKEN_FALSE : PAV_TAKEN_TRUE;
        assess(s, parts[side]);
    }
    return true;
}

/* The corner toward which the splits have led. */
static void find_corner(double *corner, const search *s, const box *b) {
    double largest = s->tape->floats->greatest;
    for (unsigned i = 0; i < s->tape->input_count; i++) {
        pav_band range = b->region.inputs[i];
        corner[i] = b->axes[i].upper ? MIN(range.high, largest) : MAX(range.low, -largest);
    }
}

static void describe(search *s, const box *b) {
    s->found.cause = b->cause;
    s->found.culprit = b->culprit;
    find_centre(s->found.centre, s, b);
}

/* The bound at a point of the box is one that no splitting can get below. */
static void sample(search *s, const box *b, const double *inputs) {
    g_autofree box *point = box_new(s, b);
    for (unsigned i = 0; i < s->tape->input_count; i++)
        point->region.inputs[i] = pav_band_point(inputs[i]);
    assess(s, point);
    if (point->undecided || point->bound <= s->reached)
        return;
    s->reached = point->bound;
    describe(s, point);
}

static double between(const search *s, unsigned input, double a, double b, double share) {
    double x = CLAMP(a * (1 - share) + b * share, MIN(a, b), MAX(a, b));
    return pav_floats_nearest(s->tape->floats, s->tape->inputs[input].integer ? round(x) : x);
}

/* Where the result changes sign it seldom has a relative bound, which splitting is slow to show. */
static void sample_a_zero(search *s, const box *b) {
    unsigned count = s->tape->input_count, signs = 0;
    g_autofree double *values = g_new(double, s->tape->steps->len);
    double ends[2][PAV_TAPE_MAX_INPUTS], point[PAV_TAPE_MAX_INPUTS];
    pav_random random = pav_random_stream(0, 0);
    for (int k = 0; k < (signs == 3 ? SIGN_PROBES + BISECTIONS : SIGN_PROBES); k++) {
        for (unsigned i = 0; i < count; i++) {
            pav_band range = b->region.inputs[i];
            point[i] = signs == 3 ? between(s, i, ends[0][i], ends[1][i], 0.5)
                                  : between(s, i, range.low, range.high,
                                            k % 2 ? pav_random_unit(&random)
                                                  : (double)pav_random_below(&random, 2));
        }
        bool negative = pav_tape_run(s->tape, point, values) < 0;
        memcpy(ends[negative], point, count * sizeof *point);
        signs |= 1u << negative;
    }
    if (signs == 3)
        sample(s, b, ends[0]);
}

/* The greatest bound first, and among equals the newest, so that a fault is followed to its end. */
static int precedes(const void *left, const void *right, G_GNUC_UNUSED void *data) {
    const box *a = left, *b = right;
    return a->bound != b->bound ? (a->bound > b->bound ? -1 : 1) : a->serial > b->serial ? -1 : 1;
}

static box *whole_domain(search *s) {
    box *b = box_new(s, NULL);
    for (unsigned i = 0; i < s->tape->input_count; i++) {
        b->region.inputs[i] =
            pav_band_around_zero(s->analysis->round_inputs ? INFINITY : s->tape->floats->greatest);
        b->axes[i].gain = INFINITY;
    }
    assess(s, b);
    memcpy(s->domain, b->region.inputs, s->tape->input_count * sizeof *s->domain);
    return b;
}

/* Puts the box's parts into the queue. False where it cannot be split, or need not be. */
static bool refine(GSequence *queue, search *s, box *b, const pav_error_goal *goal) {
    double point[PAV_TAPE_MAX_INPUTS];
    (s->samples++ % 2 ? find_corner : find_centre)(point, s, b);
    sample(s, b, point);
    bool near_limit = s->reached <= goal->limit && goal->limit < b->bound;
    box *parts[2] = {NULL, NULL};
    if ((b->bound <= s->reached * goal->tolerance && !near_limit) || !split(parts, s, b))
        return false;
    for (int side = 0; side < 2; side++) {
        /* What holds on a box holds on its parts. */
        if (parts[side]->bound > b->bound) {
            parts[side]->bound = b->bound;
            parts[side]->cause = PAV_ROUNDOFF_NONE;
        }
        g_sequence_insert_sorted(queue, parts[side], precedes, NULL);
    }
    return true;
}

static bool has_whole_boxes(const pav_tape *tape) {
    bool whole = tape->comparisons->len == 0;
    for (unsigned i = 0; i < tape->input_count; i++)
        whole = whole && tape->inputs[i].step->inputs == UINT64_C(1) << i;
    return whole;
}

pav_error_bound pav_bound_error(pav_analysis *analysis, pav_error_goal goal) {
    search s = {.analysis = analysis, .tape = analysis->tape, .measure = goal.measure};
    analysis->all_slopes = goal.measure != PAV_MEASURE_ABSOLUTE && has_whole_boxes(s.tape);
    uint64_t work_limit = analysis->work + goal.work_to_find;
    g_autoptr(GSequence) queue = g_sequence_new(g_free);
    box *worst = whole_domain(&s);
    GSequenceIter *first = g_sequence_append(queue, worst);
    if (goal.measure != PAV_MEASURE_ABSOLUTE && worst->bound == INFINITY)
        sample_a_zero(&s, worst);
    s.found.sharp = true;
    for (bool bounded = false; worst->bound > goal.enough;) {
        if (!bounded && worst->bound < INFINITY)
            work_limit = analysis->work + goal.work_to_lower;
        bounded = worst->bound < INFINITY;
        s.found.sharp = analysis->work < work_limit;
        if (!s.found.sharp || !refine(queue, &s, worst, &goal))
            break;
        g_sequence_remove(first);
        first = g_sequence_get_begin_iter(queue);
        worst = g_sequence_get(first);
    }
    s.found.bound = worst->bound < 0 ? INFINITY : worst->bound;
    /* A single point without a bound says more than a box. */
    if (s.reached < INFINITY || s.found.bound < INFINITY)
        describe(&s, worst);
    return s.found;
}
