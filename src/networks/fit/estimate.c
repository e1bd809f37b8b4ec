/* The estimates and their intervals. See proofs-notes/fit.md. */
#include "base/rational.h"
#include "networks/fit/likelihood.h"
#include "networks/graph/steps.h"

#include <math.h>

enum { PREFETCH_DISTANCE = 32, REPEATS_OF_A_SORTED_LIST = 50 };

typedef struct {
    uint64_t kinds[2][2]; /* steps, by whether the source is new, and the target */
    uint64_t repeats[2],
        returns[2]; /* by pav_direction: to the last edge's node; to an earlier's */
    pav_likelihood deltas[2];
} evidence;

static inline void weigh_end(evidence *seen, pav_direction direction, uint32_t degree, bool is_new,
                             bool is_repeat, double mean) {
    if (!is_new)
        pav_likelihood_add(&seen->deltas[direction], degree, mean);
    seen->repeats[direction] += is_repeat;
    seen->returns[direction] += degree && !is_repeat;
}

static pav_status replay(evidence *seen, const pav_graph *graph, size_t initial, pav_error *error) {
    g_autofree struct {
        uint32_t in, out;
    } *degrees = pav_graph_zeros(graph->node_count, sizeof *degrees);
    PAV_TRY(pav_graph_memory(degrees, error));
    uint32_t nodes = 0;
    for (size_t i = 0; i < graph->edge_count; i++) {
        pav_edge edge = graph->edges[i];
        pav_edge ahead = graph->edges[MIN(i + PREFETCH_DISTANCE, graph->edge_count - 1)];
        __builtin_prefetch(&degrees[ahead.source]);
        __builtin_prefetch(&degrees[ahead.target]);
        uint32_t out = degrees[edge.source].out++, in = degrees[edge.target].in++;
        if (i >= initial) {
            bool new_source = edge.source >= nodes, new_target = edge.target >= nodes;
            double mean = (double)(int64_t)i / nodes;
            seen->kinds[new_source][new_target]++;
            weigh_end(seen, PAV_OUT, out, new_source, edge.source == graph->edges[i - 1].source,
                      mean);
            weigh_end(seen, PAV_IN, in, new_target, edge.target == graph->edges[i - 1].target,
                      mean);
        }
        nodes = MAX(nodes, MAX(edge.source, edge.target) + 1);
    }
    return PAV_OK;
}

/* With Wilson's interval. */
static pav_estimate proportion(uint64_t hits, uint64_t trials) {
    const double k = (double)hits, n = (double)trials, z2 = PAV_FIT_Z * PAV_FIT_Z;
    if (!trials)
        return (pav_estimate){NAN, 0, 1};
    double centre = (k + z2 / 2) / (n + z2);
    double radius = PAV_FIT_Z * sqrt(k * (n - k) / n + z2 / 4) / (n + z2);
    return (pav_estimate){k / n, hits ? centre - radius : 0, hits < trials ? centre + radius : 1};
}

/* The likelihood is a product of a factor for each of these, so their estimates are independent. */
enum { BIRTH, NEW_SOURCE_IF_BIRTH, DELTA_IN, DELTA_OUT, FACTORS };

/* (2.1) of arXiv:2103.07424, where `never` is the chance that this end is a new node. */
static double rate(double never, double birth, double delta) {
    return (1 - never) / (birth > 0 ? 1 + delta * birth : 1);
}

static double sum_of_rates(const double *at, bool with_c1, bool with_c2) {
    double alpha = at[BIRTH] * at[NEW_SOURCE_IF_BIRTH], gamma = at[BIRTH] - alpha;
    return with_c1 * rate(gamma, at[BIRTH], at[DELTA_IN]) +
           with_c2 * rate(alpha, at[BIRTH], at[DELTA_OUT]);
}

/* Each factor in turn goes to the ends of its interval. The falls add as squares, and so do the
 * rises, which keeps an interval's skew and its infinite end. */
static pav_estimate estimate_rates(const pav_estimate *factors, bool with_c1, bool with_c2) {
    double at[FACTORS], squares[2] = {0, 0};
    for (int i = 0; i < FACTORS; i++)
        at[i] = isnan(factors[i].value) ? 0.5 : factors[i].value;
    double value = sum_of_rates(at, with_c1, with_c2);
    bool known = true;
    for (int i = 0; i < FACTORS; i++) {
        double centre = at[i];
        for (int end = 0; end < 2; end++) {
            at[i] = end ? factors[i].high : factors[i].low;
            double change = sum_of_rates(at, with_c1, with_c2) - value;
            squares[change > 0] += change * change;
            known &= change == 0 || !isnan(factors[i].value);
        }
        at[i] = centre;
    }
    if (!known)
        return (pav_estimate){NAN, 0, with_c1 + with_c2};
    return (pav_estimate){value, fmax(value - sqrt(squares[0]), 0),
                          fmin(value + sqrt(squares[1]), with_c1 + with_c2)};
}

static pav_side side_of(pav_estimate estimate, double border) {
    return estimate.high < border  ? PAV_SIDE_BELOW
           : estimate.low > border ? PAV_SIDE_ABOVE
                                   : PAV_SIDE_OPEN;
}

static void estimate(pav_pa_fit *fit, const evidence *seen) {
    uint64_t alphas = seen->kinds[1][0], gammas = seen->kinds[0][1], betas = seen->kinds[0][0];
    fit->steps = alphas + betas + gammas;
    fit->both_new = seen->kinds[1][1];
    for (pav_direction direction = PAV_IN; direction <= PAV_OUT; direction++)
        fit->looks_sorted |=
            !seen->returns[direction] && seen->repeats[direction] >= REPEATS_OF_A_SORTED_LIST;
    fit->alpha = proportion(alphas, fit->steps);
    fit->beta = proportion(betas, fit->steps);
    fit->gamma = proportion(gammas, fit->steps);
    fit->delta_in = pav_likelihood_estimate(&seen->deltas[PAV_IN]);
    fit->delta_out = pav_likelihood_estimate(&seen->deltas[PAV_OUT]);
    const pav_estimate factors[FACTORS] = {proportion(alphas + gammas, fit->steps),
                                           proportion(alphas, alphas + gammas), fit->delta_in,
                                           fit->delta_out};
    fit->c1 = estimate_rates(factors, true, false);
    fit->c2 = estimate_rates(factors, false, true);
    fit->c_sum = estimate_rates(factors, true, true);
    fit->against_one = side_of(fit->c_sum, 1);
    fit->against_five_thirds = side_of(fit->c_sum, 5.0 / 3);
}

pav_status pav_pa_fit_graph(pav_pa_fit *fit, const pav_graph *graph, size_t initial_edges,
                            pav_error *error) {
    PAV_TRY(pav_graph_check(graph, error));
    g_auto(pav_steps) steps;
    PAV_TRY(pav_steps_init(&steps, graph, error));
    *fit = (pav_pa_fit){.nodes = steps.graph.node_count,
                        .edges = steps.graph.edge_count,
                        .initial_edges = MAX(initial_edges, 1)};
    if (fit->edges < fit->initial_edges)
        return pav_fail(error, PAV_INVALID,
                        "this run ends within its initial graph, after %zu of %zu edges",
                        steps.graph.edge_count, MAX(initial_edges, 1));
    g_autofree evidence *seen = g_new0(evidence, 1);
    PAV_TRY(replay(seen, &steps.graph, fit->initial_edges, error));
    estimate(fit, seen);
    return PAV_OK;
}

pav_status pav_pa_fit_params(pav_pa_params *params, const pav_pa_fit *fit, pav_error *error) {
    const double huge = 1e30;
    if (!fit->steps)
        return pav_fail(error, PAV_UNDEFINED,
                        "no edge is a step of the model, so nothing is fitted");
    /* The chances are counts over the steps. */
    double steps = (double)fit->steps;
    mpq_set_ui(params->alpha, (unsigned long)round(fit->alpha.value * steps), fit->steps);
    mpq_set_ui(params->gamma, (unsigned long)round(fit->gamma.value * steps), fit->steps);
    mpq_canonicalize(params->alpha);
    mpq_canonicalize(params->gamma);
    if (fit->beta.value == 1)
        mpq_set_d(params->alpha, 1 / huge);
    mpq_set_ui(params->beta, 1, 1);
    mpq_sub(params->beta, params->beta, params->alpha);
    mpq_sub(params->beta, params->beta, params->gamma);
    mpq_set_d(params->delta_in, isnan(fit->delta_in.value) ? 1 : fmin(fit->delta_in.value, huge));
    mpq_set_d(params->delta_out,
              isnan(fit->delta_out.value) ? 1 : fmin(fit->delta_out.value, huge));
    params->adjusted = NULL;
    return pav_pa_params_check(params, error);
}
