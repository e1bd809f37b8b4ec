#include "numerics/accuracy/witness.h"

#include <string.h>

enum { SECANT_STEPS = 3, BISECTIONS = 64, SCATTERED = 48, COMPASS_STEPS = 56, MOST_PROBES = 600 };

/* A point of the box, by its offsets from the centre. */
typedef struct {
    double offsets[PAV_ACCURACY_MAX_INPUTS];
    pav_exact value;
    double gap; /* the value less the target's, in tolerances; NaN where that is not known */
} visit;

typedef struct {
    const pav_probe *probe;
    const pav_input_box *box;
    const pav_target *target;
    visit sides[2]; /* the nearest so far below the target, and above it */
    bool seen[2], hit;
    int probes;
} search;

static double gap_to(double *doubt, const pav_target *target, const pav_exact *exact) {
    *doubt = 0;
    return exact->outcome != PAV_DEFINED || isnan(target->value)
               ? NAN
               : pav_exact_minus(doubt, exact,
                                 CLAMP(target->value, -target->greatest, target->greatest),
                                 target->tolerance > 0 ? target->tolerance : DBL_TRUE_MIN);
}

bool pav_target_is_hit(const pav_target *target, const pav_exact *exact) {
    double doubt = 0, gap = gap_to(&doubt, target, exact);
    if (!isfinite(target->value))
        return pav_exact_is_undefined(exact) || (target->value > 0 ? gap : -gap) - doubt >= -1;
    return fabs(gap) + doubt <= (target->tolerance > 0);
}

static double difference(const pav_exact *a, const pav_exact *b) {
    double doubt = 0, base = CLAMP(b->high, -DBL_MAX, DBL_MAX);
    return pav_exact_minus(&doubt, a, base, 1) - pav_exact_minus(&doubt, b, base, 1);
}

/* Returns whether the point is the nearest so far on its side. */
static bool record(search *s, visit *v) {
    double doubt = 0;
    v->gap = gap_to(&doubt, s->target, &v->value);
    s->hit |= pav_target_is_hit(s->target, &v->value);
    if (s->hit || !(fabs(v->gap) > doubt))
        return false;
    int side = v->gap > 0;
    if (s->seen[side] && !(difference(&v->value, &s->sides[side].value) * v->gap < 0))
        return false;
    s->seen[side] = true;
    s->sides[side] = *v;
    return true;
}

static bool try_point(search *s, visit *v) {
    pav_ball point[PAV_ACCURACY_MAX_INPUTS];
    bool finite = true;
    for (size_t i = 0; i < s->probe->input_count; i++) {
        v->offsets[i] = CLAMP(v->offsets[i], s->box->low[i], s->box->high[i]);
        point[i] = pav_ball_sum(s->box->centre[i], v->offsets[i]);
        finite &= isfinite(point[i].high + point[i].low);
    }
    s->probes++;
    v->value = finite ? s->probe->at(s->probe->data, point) : (pav_exact){.outcome = PAV_UNABLE};
    return record(s, v);
}

static void try_between(search *s, visit *v, const visit *from, const visit *to, double share) {
    for (size_t i = 0; i < s->probe->input_count; i++)
        v->offsets[i] = from->offsets[i] + share * (to->offsets[i] - from->offsets[i]);
    try_point(s, v);
}

static bool is_continuous_between(const search *s, const visit ends[2]) {
    pav_input_box hull = *s->box;
    for (size_t i = 0; i < s->probe->input_count; i++) {
        hull.low[i] = MIN(ends[0].offsets[i], ends[1].offsets[i]);
        hull.high[i] = MAX(ends[0].offsets[i], ends[1].offsets[i]);
    }
    return s->probe->is_continuous && s->probe->is_continuous(s->probe->data, &hull);
}

/* Closes in on the target from both sides. A jump or a pole may lie there instead. */
static bool close_in(search *s) {
    if (s->hit || !s->seen[0] || !s->seen[1])
        return s->hit;
    visit ends[2] = {s->sides[0], s->sides[1]}, inner;
    for (int step = 0; step < BISECTIONS && !s->hit; step++) {
        if (step % (BISECTIONS / 4) == SECANT_STEPS && is_continuous_between(s, ends))
            return true;
        double share = ends[0].gap / (ends[0].gap - ends[1].gap), doubt = 0;
        bool secant = (step < SECANT_STEPS || step % 2) && share > 0 && share < 1;
        try_between(s, &inner, &ends[0], &ends[1], secant ? share : 0.5);
        if (fabs(gap_to(&doubt, s->target, &inner.value)) > doubt)
            ends[inner.gap > 0] = inner;
        else if (step >= SECANT_STEPS)
            break;
    }
    return s->hit;
}

/* The big members are set as they are needed. */
static void start(search *s, const pav_probe *probe, const pav_input_box *box,
                  const pav_target *target) {
    s->probe = probe;
    s->box = box;
    s->target = target;
    s->seen[0] = s->seen[1] = s->hit = false;
    s->probes = 0;
}

bool pav_witness_nearby(double *weights, const pav_probe *probe, const pav_input_box *box,
                        const pav_target *target, const pav_exact *central) {
    search s;
    start(&s, probe, box, target);
    visit centre = {0}, moved, corner = {0};
    /* A box that an end of the domain has cut is entered at its middle, away from that end. */
    for (size_t i = 0; i < probe->input_count; i++) {
        centre.offsets[i] = box->low[i] / 2 + box->high[i] / 2;
        central = centre.offsets[i] == 0 ? central : NULL;
    }
    if (central)
        centre.value = *central;
    (central ? record : try_point)(&s, &centre);
    double change = 0; /* from the centre to the corner that lies towards the target */
    for (size_t i = 0; i < probe->input_count && !s.hit; i++) {
        weights[i] = 0;
        if (box->low[i] == box->high[i])
            continue;
        moved = centre;
        moved.offsets[i] = box->high[i] < -box->low[i] ? box->low[i] : box->high[i];
        try_point(&s, &moved);
        double slope = difference(&moved.value, &centre.value) /
                       ((moved.offsets[i] - centre.offsets[i]) / (box->high[i] - box->low[i]));
        corner.offsets[i] = (slope > 0) == (centre.gap > 0) ? box->low[i] : box->high[i];
        weights[i] = fmin(fabs(slope), DBL_MAX);
        change += slope * ((corner.offsets[i] - centre.offsets[i]) / (box->high[i] - box->low[i]));
    }
    double share = -centre.gap * target->tolerance / change;
    if (!s.hit && share > 0 && share < 1)
        try_between(&s, &moved, &centre, &corner, share);
    if (!s.hit)
        try_point(&s, &corner);
    return close_in(&s);
}

/* Every corner of a box with a few sides, and then points at random. */
static void scatter(search *s) {
    pav_random random = pav_random_stream(0, 0);
    visit v;
    for (uint64_t k = 0; k < SCATTERED && !s->hit; k++) {
        uint64_t corner = k < SCATTERED / 3 ? k : pav_random_bits(&random);
        for (size_t i = 0; i < s->probe->input_count; i++) {
            const double low = s->box->low[i], high = s->box->high[i];
            v.offsets[i] = k >= SCATTERED / 2 ? low + pav_random_unit(&random) * (high - low)
                           : corner & 1       ? high
                                              : low;
            corner >>= low < high;
        }
        try_point(s, &v);
    }
}

/* Walks from the nearest point on one side, along each input in turn, in shrinking steps. */
static void descend(search *s, int side) {
    double size = 0.5;
    for (int shrunk = 0; shrunk < COMPASS_STEPS && s->probes < MOST_PROBES;) {
        bool better = false;
        for (size_t k = 0; k < 2 * s->probe->input_count; k++) {
            double step = size * (s->box->high[k / 2] - s->box->low[k / 2]);
            if (s->hit || s->seen[!side] || step == 0)
                continue;
            visit v = s->sides[side];
            v.offsets[k / 2] += k % 2 ? step : -step;
            better |= try_point(s, &v);
        }
        shrunk += !better;
        size /= better ? 1 : 2;
    }
}

bool pav_witness_anywhere(const pav_probe *probe, const pav_input_box *box,
                          const pav_target *target) {
    search s;
    start(&s, probe, box, target);
    scatter(&s);
    if (s.seen[0] != s.seen[1])
        descend(&s, s.seen[1]);
    return close_in(&s);
}
