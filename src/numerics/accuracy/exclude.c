/* Each box gets Taylor models of higher degree for as long as that narrows them, and is then
 * halved. */
#include "numerics/accuracy/exclude.h"

#include <float.h>
#include <math.h>

enum { MOST_DEPTH = 256, MOST_OUTPUTS = 3, LAST_BLIND_METHOD = PAV_BY_TAYLOR + 2 };

bool pav_extent_excludes(const pav_extent *extent, const pav_target *target) {
    if (!isfinite(target->value)) {
        double reach = target->value > 0 ? extent->high : -extent->low;
        return extent->total &&
               (isnan(target->value) || reach < target->greatest - target->tolerance);
    }
    double low = nextafter(target->value - target->tolerance, -INFINITY);
    double high = nextafter(target->value + target->tolerance, INFINITY);
    low = MAX(low, -DBL_MAX);
    high = MIN(high, DBL_MAX);
    return extent->low > high || extent->high < low || extent->least > MAX(high, -low);
}

typedef struct {
    const pav_exclusion *how;
    const pav_target *target;
    const pav_input_box *whole;
    pav_input_box part;
    double spent;
} search;

static bool is_ruled_out(const search *s, const pav_extent *extents) {
    bool out = pav_extent_excludes(extents, s->target);
    for (size_t o = 1; o < s->how->model->output_count; o++)
        out |= extents[o].low > 0 || extents[o].high < 0;
    return out;
}

static bool rule_out(search *s, int depth) {
    pav_extent extents[MOST_OUTPUTS];
    double width = INFINITY;
    for (int method = PAV_BY_BALLS; s->spent < s->how->budget; method++) {
        /* Intervals can be the better for several degrees, which would hide the models' progress.
         */
        if (method >= PAV_BY_TAYLOR) {
            extents->low = -INFINITY;
            extents->high = INFINITY;
        }
        double cost = pav_spread_narrow(extents, s->how->spread, &s->part, method, s->how->bits);
        s->spent += cost;
        if (is_ruled_out(s, extents))
            return true;
        double before = width;
        width = method < PAV_BY_TAYLOR ? INFINITY : extents->high - extents->low;
        bool hopeless = isfinite(width) ? width > before / 2 : method >= LAST_BLIND_METHOD && depth;
        if (cost == 0 || hopeless)
            break;
    }
    return false;
}

/* By weight, but every fourth time by length alone, since weights are only a guess. */
static size_t side_to_halve(const search *s, int depth) {
    size_t best = 0;
    double most = -1;
    for (size_t i = 0; i < s->how->model->input_count; i++) {
        double length = s->part.high[i] - s->part.low[i];
        if (length == 0)
            continue;
        double weight = depth % 4 == 3 ? 1 : s->how->weights[i];
        double score = weight * (length / (s->whole->high[i] - s->whole->low[i]));
        best = score > most ? i : best;
        most = MAX(most, score);
    }
    return best;
}

static bool exclude(search *s, int depth) {
    if (rule_out(s, depth))
        return true;
    size_t i = side_to_halve(s, depth);
    double low = s->part.low[i], high = s->part.high[i], middle = low / 2 + high / 2;
    if (s->spent >= s->how->budget || depth == MOST_DEPTH || !(low < middle && middle < high))
        return false;
    s->part.high[i] = middle;
    bool out = exclude(s, depth + 1);
    s->part.low[i] = middle;
    s->part.high[i] = high;
    out = out && exclude(s, depth + 1);
    s->part.low[i] = low;
    return out;
}

bool pav_exclude(const pav_exclusion *how, const pav_input_box *box, const pav_target *target) {
    search s = {how, target, box, *box, 0};
    return how->model->input_count ? exclude(&s, 0) : rule_out(&s, 0);
}
