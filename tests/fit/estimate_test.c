#include <paverify/fit.h>

#include "base/stats/stats.h"
#include "networks/graph/growth/cleanup.h"
#include "networks/pa/params.h"
#include "support/test.h"

#include <math.h>

static pav_process *process_of(const char *text) {
    g_auto(pav_pa_params) params;
    pav_pa_params_init(&params);
    pav_process *process = NULL;
    pav_error error;
    assert_ok(pav_pa_params_parse(&params, text, &error), &error);
    assert_ok(pav_pa_process_new(&process, &params, NULL, &error), &error);
    return process;
}

static pav_pa_fit fit_of(const pav_graph *graph, size_t initial) {
    pav_pa_fit fit;
    pav_error error;
    require(pav_pa_fit_graph(&fit, graph, initial, &error) == PAV_OK, "%s", error.message);
    return fit;
}

static pav_graph grow(pav_growth **growth, const pav_process *process, uint64_t steps,
                      uint64_t run) {
    pav_random random = test_random(0);
    require(*growth || pav_growth_new(growth, process, steps, NULL) == PAV_OK, "no memory");
    pav_growth_restart(*growth, pav_random_bits(&random), run);
    pav_growth_advance_to(*growth, steps);
    return pav_growth_graph(*growth);
}

/* The logarithm of the product of (1.1)'s chances for one end, step by step. */
static double log_likelihood(const pav_graph *graph, pav_direction direction, double delta) {
    g_autofree uint32_t *degrees = g_new0(uint32_t, graph->node_count);
    long double sum = 0;
    for (uint32_t i = 0, nodes = 0; i < graph->edge_count; i++) {
        pav_edge edge = graph->edges[i];
        uint32_t node = direction == PAV_IN ? edge.target : edge.source;
        if (node < nodes)
            sum += log((degrees[node] + delta) / (i + delta * nodes));
        degrees[node]++;
        nodes = MAX(nodes, MAX(edge.source, edge.target) + 1);
    }
    return (double)sum;
}

static const struct {
    const char *text;
    double alpha, beta, delta_in, delta_out;
} models[] = {{"alpha=0.1 beta=0.8 delta_in=2 delta_out=1", 0.1, 0.8, 2, 1},
              {"alpha=0.41 beta=0.54 delta_in=0.2 delta_out=0.3", 0.41, 0.54, 0.2, 0.3},
              {"alpha=0.3 beta=0.2 delta_in=20 delta_out=0.05", 0.3, 0.2, 20, 0.05}};

TEST_EACH(a_delta_is_at_the_peak_and_its_limits_are_a_chi_square_below, models) {
    g_autoptr(pav_process) process = process_of(models[_i].text);
    g_autoptr(pav_growth) growth = NULL;
    pav_graph graph = grow(&growth, process, 100000, 0);
    pav_pa_fit fit = fit_of(&graph, 0);
    for (pav_direction direction = PAV_IN; direction <= PAV_OUT; direction++) {
        pav_estimate delta = direction == PAV_IN ? fit.delta_in : fit.delta_out;
        double peak = log_likelihood(&graph, direction, delta.value);
        for (int side = -1; side <= 1; side += 2)
            ck_assert(log_likelihood(&graph, direction, delta.value * (1 + side * 1e-5)) < peak);
        ck_assert_double_eq_tol(peak - log_likelihood(&graph, direction, delta.low), 1.920729,
                                1e-4);
        ck_assert_double_eq_tol(peak - log_likelihood(&graph, direction, delta.high), 1.920729,
                                1e-4);
    }
}
END_TEST

TEST_EACH(intervals_cover_95_times_in_100, models) {
    const double alpha = models[_i].alpha, beta = models[_i].beta, gamma = 1 - alpha - beta;
    const double c1 = (alpha + beta) / (1 + models[_i].delta_in * (1 - beta));
    const double c2 = (beta + gamma) / (1 + models[_i].delta_out * (1 - beta));
    const double truth[] = {alpha, beta, gamma,  models[_i].delta_in, models[_i].delta_out,
                            c1,    c2,   c1 + c2};
    g_autoptr(pav_process) process = process_of(models[_i].text);
    g_autoptr(pav_growth) growth = NULL;
    uint64_t covered[G_N_ELEMENTS(truth)] = {0}, runs = (uint64_t)test_count(600);
    for (uint64_t run = 0; run < runs; run++) {
        pav_graph graph = grow(&growth, process, 1000, run);
        pav_pa_fit fit = fit_of(&graph, 0);
        const pav_estimate found[] = {fit.alpha,     fit.beta, fit.gamma, fit.delta_in,
                                      fit.delta_out, fit.c1,   fit.c2,    fit.c_sum};
        for (size_t i = 0; i < G_N_ELEMENTS(truth); i++)
            covered[i] += found[i].low <= truth[i] && truth[i] <= found[i].high;
    }
    /* The method is asymptotic, so a point either way is allowed. */
    for (size_t i = 0; i < G_N_ELEMENTS(truth); i++) {
        pav_bounds chance = pav_binomial_interval(covered[i], runs, 1e-4);
        require(chance.low < 0.96 && chance.high > 0.94, "estimate %zu: %g", i,
                (double)covered[i] / (double)runs);
    }
}
END_TEST

static const struct {
    const char *text;
    pav_side one, five_thirds;
} regimes[] = {{"alpha=0.3 beta=0.4 delta=3", PAV_SIDE_BELOW, PAV_SIDE_BELOW},
               {"alpha=0.25 beta=0.5 delta=1", PAV_SIDE_OPEN, PAV_SIDE_BELOW},
               {"alpha=0.1 beta=0.8 delta=0.4", PAV_SIDE_ABOVE, PAV_SIDE_OPEN},
               {"alpha=0.05 beta=0.9 delta=0.2", PAV_SIDE_ABOVE, PAV_SIDE_ABOVE}};

/* On a border, an interval misses one time in twenty. */
TEST_EACH(a_regime_is_given_unless_the_model_is_on_its_border, regimes) {
    g_autoptr(pav_process) process = process_of(regimes[_i].text);
    g_autoptr(pav_growth) growth = NULL;
    int right = 0;
    for (uint64_t run = 0; run < 20; run++) {
        pav_graph graph = grow(&growth, process, 20000, run);
        pav_pa_fit fit = fit_of(&graph, 0);
        right += fit.against_one == regimes[_i].one &&
                 fit.against_five_thirds == regimes[_i].five_thirds;
    }
    ck_assert_int_ge(right, 13);
}
END_TEST

TEST(deltas_reach_zero_and_infinity) {
    g_autoptr(pav_process) process = process_of("alpha=0.2 beta=0.5 delta_in=0 delta_out=1e30");
    g_autoptr(pav_growth) growth = NULL;
    int infinite = 0;
    for (uint64_t run = 0; run < 40; run++) {
        pav_graph graph = grow(&growth, process, 2000, run);
        pav_pa_fit fit = fit_of(&graph, 0);
        require(fit.delta_in.value == 0 && fit.delta_in.low == 0, "%g", fit.delta_in.value);
        require(fit.delta_in.high > 0 && fit.delta_in.high < 0.02, "%g", fit.delta_in.high);
        require(fit.delta_out.low > 3 && fit.delta_out.low < 1000, "%g", fit.delta_out.low);
        require(!isinf(fit.delta_out.value) || (fit.c2.value == 0 && fit.c2.high > 0), "c2");
        infinite += isinf(fit.delta_out.value) != 0;
    }
    ck_assert(infinite > 5 && infinite < 35);
}
END_TEST

#define GRAPH(nodes, ...)                                                                          \
    {                                                                                              \
        (const pav_edge[]){__VA_ARGS__}, G_N_ELEMENTS(((const pav_edge[]){__VA_ARGS__})), nodes,   \
            NULL, NULL                                                                             \
    }

TEST(edges_of_new_nodes_alone_are_counted_apart) {
    const pav_graph graph = GRAPH(9, {7, 3}, {1, 0}, {5, 5}, {2, 3}, {7, 4}, {0, 5}, {3, 7});
    pav_pa_fit fit = fit_of(&graph, 0);
    ck_assert(fit.nodes == 7 && fit.edges == 7 && fit.both_new == 2 && fit.steps == 4);
    ck_assert(fit.alpha.value == 0.25 && fit.gamma.value == 0.25 && fit.beta.value == 0.5);
    fit = fit_of(&graph, 3);
    ck_assert(fit.both_new == 0 && fit.steps == 4 && !fit.looks_sorted);
    ck_assert_int_eq(pav_pa_fit_graph(&fit, &graph, 8, NULL), PAV_INVALID);
}
END_TEST

TEST(a_multiplicity_is_that_many_steps_in_a_row) {
    const pav_graph listed = GRAPH(3, {0, 1}, {0, 1}, {2, 1}, {2, 1}, {2, 1}, {1, 0}, {0, 2});
    pav_graph counted = GRAPH(3, {0, 1}, {2, 1}, {1, 0}, {0, 2});
    counted.counts = (const uint32_t[]){2, 3, 1, 1};
    pav_pa_fit one = fit_of(&listed, 0), other = fit_of(&counted, 0);
    ck_assert(other.edges == 7 && one.beta.value == other.beta.value &&
              one.c_sum.low == other.c_sum.low);
    counted.counts = (const uint32_t[]){2, UINT32_MAX, 1, 1};
    ck_assert_int_eq(pav_pa_fit_graph(&one, &counted, 0, NULL), PAV_LIMIT);
}
END_TEST

TEST(what_the_data_cannot_show_is_not_a_number) {
    const pav_graph loops = GRAPH(1, {0, 0}, {0, 0}, {0, 0}), apart = GRAPH(4, {0, 1}, {2, 3});
    pav_pa_fit fit = fit_of(&loops, 0);
    ck_assert(isnan(fit.delta_in.value) && fit.delta_in.low == 0 && isinf(fit.delta_in.high));
    pav_fit_comparison comparison;
    pav_error error;
    assert_ok(pav_pa_fit_compare(&comparison, &fit, &loops, NULL, NULL, &error), &error);
    ck_assert(comparison.verdict == PAV_UNDECIDED && comparison.reciprocity.simulated.high == 0);
    ck_assert_int_eq(pav_pa_fit_compare(&comparison, &fit, &apart, NULL, NULL, NULL), PAV_INVALID);
    ck_assert_int_eq(pav_pa_fit_compare(&comparison, &fit, &loops,
                                        &(pav_fit_options){.runs = UINT64_MAX}, NULL, NULL),
                     PAV_LIMIT);
    fit = fit_of(&apart, 0);
    ck_assert(isnan(fit.alpha.value) && isnan(fit.c_sum.value) && fit.against_one == PAV_SIDE_OPEN);
    ck_assert_int_eq(pav_pa_fit_compare(&comparison, &fit, &apart, NULL, NULL, NULL),
                     PAV_UNDEFINED);
}
END_TEST

/* In the second case, one step in five between old nodes is made to answer the edge before. */
TEST_CASES(the_model_explains_its_own_runs_but_not_replies, 2) {
    g_autoptr(pav_process) process = process_of("alpha=0.2 beta=0.6 delta=2");
    g_autoptr(pav_growth) growth = NULL;
    pav_graph graph = grow(&growth, process, 5000, 0);
    g_autofree pav_edge *edges = g_memdup2(graph.edges, graph.edge_count * sizeof *edges);
    for (size_t i = 5; _i && i < graph.edge_count; i += 5)
        edges[i] = (pav_edge){edges[i - 1].target, edges[i - 1].source};
    graph.edges = edges;
    pav_pa_fit fit = fit_of(&graph, 0);
    pav_fit_comparison found, plain;
    pav_error error;
    assert_ok(pav_pa_fit_compare(&found, &fit, &graph,
                                 &(pav_fit_options){.seed = 1, .curves = true}, NULL, &error),
              &error);
    assert_ok(pav_pa_fit_compare(&plain, &fit, &graph, NULL, &(pav_control){.threads = 1}, &error),
              &error);
    ck_assert_int_eq(found.side, _i ? PAV_SIDE_ABOVE : PAV_SIDE_OPEN);
    ck_assert_int_eq(found.verdict, _i ? PAV_REJECTED : PAV_SUPPORTED);
    if (_i)
        assert_contains(found.deviations[0].what, "reverses");
    ck_assert_mem_eq(&found.reciprocity, &plain.reciprocity, sizeof plain.reciprocity);
    ck_assert(found.runs == 199 && found.size_count > 10 && found.run_degrees[4].count > 10);
    for (size_t i = 0; i < found.size_count; i++) {
        pav_graph start = {edges, found.sizes[i].edges, graph.node_count, NULL, NULL};
        uint64_t reciprocated = 0;
        assert_ok(pav_graph_reciprocated(&reciprocated, &start, &error), &error);
        ck_assert(found.sizes[i].observed == (double)reciprocated / (double)start.edge_count);
    }
    pav_fit_comparison_clear(&found);
    pav_fit_comparison_clear(&plain);
}
END_TEST
