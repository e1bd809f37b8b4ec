/* The result's error is a sum of the steps' own errors, each times an adjoint. Errors that reach
 * the result along several paths can cancel in that adjoint. See proofs-notes/roundoff.md. */
#include "numerics/roundoff/analysis.h"

enum { MOST_VERTEX_WORK = 200000, MOST_VERTEX_DEPTH = 24 };

static void seed(pav_analysis *analysis) {
    for (unsigned i = 0; i < analysis->count; i++)
        analysis->adjoints[analysis->order[i]->id] = pav_band_point(0);
    analysis->adjoints[analysis->tape->result->id] = pav_band_point(1);
}

static void pass_to(pav_band *adjoints, const pav_step *operand, const pav_step *step,
                    pav_band factor) {
    adjoints[operand->id] =
        pav_band_add(adjoints[operand->id], pav_band_mul(adjoints[step->id], factor));
}

/* Nothing is passed to an operand without error. */
static void pass_down(const pav_analysis *analysis, pav_band *adjoints, const pav_step *step,
                      const pav_band *factors) {
    const pav_step_estimate *e = pav_estimate_of(analysis, step);
    for (unsigned i = 0; i < e->count; i++)
        if (pav_estimate_of(analysis, e->operands[i])->error > 0)
            pass_to(adjoints, e->operands[i], step, factors[i]);
}

double pav_analysis_error(pav_analysis *analysis) {
    seed(analysis);
    pav_band total = {0, 0};
    for (unsigned i = analysis->count; i-- > 0;) {
        const pav_step *step = analysis->order[i];
        const pav_step_estimate *e = pav_estimate_of(analysis, step);
        total = pav_band_add(total, pav_band_mul(analysis->adjoints[step->id], e->own));
        pass_down(analysis, analysis->adjoints, step, e->slopes);
    }
    return MIN(pav_band_most(total), pav_estimate_of(analysis, analysis->tape->result)->error);
}

/* By the mean value theorem, which is far sharper than the result's range where terms cancel. */
pav_band pav_analysis_spread(pav_analysis *analysis, const pav_band *inputs, const double *centre) {
    seed(analysis);
    pav_band total = {0, 0}, *adjoints = analysis->adjoints;
    for (unsigned i = analysis->count; i-- > 0;) {
        const pav_step *step = analysis->order[i];
        const pav_step_estimate *e = pav_estimate_of(analysis, step);
        if (e->cut)
            return PAV_WHOLE_LINE;
        if (step->op == PAV_STEP_INPUT) {
            pav_band offset =
                pav_band_add(inputs[step->input], pav_band_point(-centre[step->input]));
            total = pav_band_add(total, pav_band_mul(adjoints[step->id], offset));
        }
        for (unsigned k = 0; k < e->count; k++)
            pass_to(adjoints, e->operands[k], step, e->slopes[k]);
    }
    return total;
}

/* Rounded up to a few binary places, on which arithmetic is exact. */
static double coarser(double share) {
    return fabs(share) < 1 ? ceil(share * 1024) / 1024 : share;
}

/* The bound is convex in each share, so it is greatest where each is at an end of its range. A
 * share that is known fairly well is left as an interval, as all are once the work runs out. */
static double at_vertices(pav_analysis *analysis, pav_band *adjoints, unsigned count, int depth,
                          uint64_t work_limit) {
    double total = 0;
    for (unsigned i = count; i-- > 0;) {
        const pav_step *step = analysis->order[i];
        const pav_step_estimate *e = pav_estimate_of(analysis, step);
        double size = pav_band_most(adjoints[step->id]);
        if (size == 0)
            continue;
        analysis->work++;
        total = pav_add_up(total, pav_mul_up(size, e->own_log));
        pav_band share = e->weights[0];
        if (!e->shares || share.high - share.low < 0.5 || pav_band_most(share) == INFINITY ||
            depth == MOST_VERTEX_DEPTH || analysis->work > work_limit) {
            pass_down(analysis, adjoints, step, e->weights);
            continue;
        }
        g_autofree pav_band *copy = g_memdup2(adjoints, analysis->tape->steps->len * sizeof *copy);
        analysis->work += analysis->tape->steps->len / 64;
        double greatest = 0;
        for (int end = 0; end < 2; end++) {
            pav_band *these = end ? adjoints : copy;
            pav_band first = pav_band_point(end ? coarser(share.high) : -coarser(-share.low));
            pass_down(analysis, these, step,
                      (pav_band[PAV_MAX_ARITY]){first, pav_band_complement(first)});
            double rest = at_vertices(analysis, these, i, depth + 1, work_limit);
            greatest = MAX(greatest, rest);
        }
        return pav_add_up(total, greatest);
    }
    return total;
}

double pav_analysis_log_error(pav_analysis *analysis) {
    double forward = pav_estimate_of(analysis, analysis->tape->result)->log_error;
    if (forward == 0 || forward == INFINITY)
        return forward;
    seed(analysis);
    double backward = at_vertices(analysis, analysis->adjoints, analysis->count, 0,
                                  analysis->work + MOST_VERTEX_WORK);
    return MIN(forward, backward);
}
