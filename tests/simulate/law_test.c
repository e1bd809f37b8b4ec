/* The simulators against exact enumeration, and against the literal transcription. */
#include "base/stats/stats.h"
#include "models.h"

#define LEVEL 1e-9

static uint64_t test_seed(void) {
    pav_random random = test_random(0);
    return pav_random_bits(&random);
}

/* The exact chance of each history, and how often it was seen. Cell 0 is for all others. */
typedef struct {
    GHashTable *cells;
    GArray *chances;
    uint64_t *seen;
} tally;

static void *key_of(const pav_graph *graph) {
    size_t key = 0;
    for (size_t i = 0; i < graph->edge_count; i++)
        key = key << 6 | graph->edges[i].source << 3 | graph->edges[i].target;
    for (size_t node = 0; node < 8; node++)
        key = key << 1 | (graph->groups && node < graph->node_count && graph->groups[node]);
    return GSIZE_TO_POINTER(key); /* NOLINT(performance-no-int-to-ptr): GLib's integer keys */
}

static bool add_cell(void *data, const pav_graph *history, mpq_srcptr probability) {
    tally *law = data;
    double chance = mpq_get_d(probability);
    void *cell = GSIZE_TO_POINTER(law->chances->len); /* NOLINT(performance-no-int-to-ptr) */
    require(g_hash_table_insert(law->cells, key_of(history), cell), "a history came twice");
    g_array_append_val(law->chances, chance);
    return true;
}

static tally exact_tally(const char *params, const pav_graph *initial, unsigned steps) {
    tally law = {g_hash_table_new(NULL, NULL), g_array_new(FALSE, TRUE, sizeof(double)), NULL};
    g_array_set_size(law.chances, 1);
    ck_assert_int_eq(visit_histories(params, initial, steps, add_cell, &law, NULL), PAV_OK);
    law.seen = g_new0(uint64_t, law.chances->len);
    return law;
}

static void count_history(tally *law, const pav_graph *graph) {
    law->seen[GPOINTER_TO_SIZE(g_hash_table_lookup(law->cells, key_of(graph)))]++;
}

static double finish_tally(tally *law) {
    pav_test test = pav_counts_test(law->seen, &g_array_index(law->chances, double, 0),
                                    law->chances->len, LEVEL);
    g_hash_table_unref(law->cells);
    g_array_unref(law->chances);
    g_free(law->seen);
    return test.p_value;
}

static double simulator_fit(const char *simulated, const char *exact, const pav_graph *initial,
                            unsigned steps) {
    tally law = exact_tally(exact, initial, steps);
    g_autoptr(pav_process) process = make_process(simulated, initial);
    g_autoptr(pav_growth) growth = make_growth(process, steps);
    uint64_t seed = test_seed();
    for (int run = test_count(60000); run--;) {
        pav_growth_restart(growth, seed, (uint64_t)run);
        pav_growth_advance_to(growth, steps);
        pav_graph graph = pav_growth_graph(growth);
        count_history(&law, &graph);
    }
    return finish_tally(&law);
}

static const pav_graph red_loop = {.edges = &(const pav_edge){0, 0},
                                   .edge_count = 1,
                                   .node_count = 1,
                                   .groups = &(const uint8_t){PAV_RED}};

static const struct {
    const char *params;
    const pav_graph *initial;
    unsigned steps;
    bool too_rare_to_wait_for;
} short_runs[] = {
    {PA, NULL, 3, false},
    {PA, &lopsided_graph, 2, false},
    {"alpha=1 beta=0 delta_in=1e-9 delta_out=1", NULL, 3, false},
    {"alpha=0 beta=0.5 delta_in=1e90 delta_out=1e-90", &lopsided_graph, 2, false},
    {"alpha=0.3 beta=0.4 delta=0", &lopsided_graph, 2, false},
    {"r=0.4 p=0.3 q=0.3 rho_red=0.7 rho_blue=0.4 delta=0", &lopsided_graph, 2, false},
    {DMPA, NULL, 1, false},
    {DMPA, NULL, 2, false},
    {DMPA, &lopsided_graph, 2, false},
    {DMPA, &red_loop, 2, false},
    {"r=0.5 p=0.3 q=0.3 rho_red=1 rho_blue=1 delta=0.5", NULL, 2, false},
    {"r=0.4 p=0.5 q=0.5 rho_red=0 rho_blue=0 delta=1e90", &lopsided_graph, 2, false},
    {"r=0.4 p=0 q=0 rho_red=1 rho_blue=0 delta=1", NULL, 3, false},
    {"r=0 p=0.6 q=0 rho_red=0.999999999999999999999999999998 rho_blue=1e-30 delta=1", NULL, 2,
     true},
    {"r=1 p=0.2 q=0.2 rho_red=1e-90 rho_blue=0.5 delta=1e-90", &red_loop, 3, true},
};

TEST_EACH(graphs_follow_the_exact_law, short_runs) {
    const char *params = short_runs[_i].params;
    ck_assert_double_gt(simulator_fit(params, params, short_runs[_i].initial, short_runs[_i].steps),
                        LEVEL);
}
END_TEST

TEST_EACH(the_transcription_follows_the_exact_law, short_runs) {
    literal_model model = literal_model_of(short_runs[_i].params);
    literal_graph grown;
    pav_random random = test_random(1);
    tally law = exact_tally(short_runs[_i].params, short_runs[_i].initial, short_runs[_i].steps);
    bool ended = true;
    for (int run = test_count(60000); ended && run--;) {
        ended = literal_run(&grown, &model, short_runs[_i].initial, short_runs[_i].steps, &random);
        count_history(&law, &grown.graph);
    }
    double p_value = finish_tally(&law);
    ck_assert_int_eq(ended, !short_runs[_i].too_rare_to_wait_for);
    ck_assert(!ended || p_value > LEVEL);
}
END_TEST

#define RHO_1_2 "rho_red1=0.9 rho_red2=0.2 rho_blue1=0.4 rho_blue2=0.75 "
static const char *const faults[][2] = {
    {"alpha=0.25 beta=0.4 delta_in=0.3 delta_out=2", PA},
    {"alpha=0.27 beta=0.38 delta_in=2 delta_out=0.3", PA},
    {"r=0.3 p=0.25 q=0.35 " RHO_1_2 "rho_red3=0.65 rho_blue3=0.15 delta_in=2 delta_out=0.6", DMPA},
    {"r=0.3 p=0.25 q=0.35 " RHO_1_2 "rho_red3=0.55 rho_blue3=0.15 delta_in=2 delta_out=0.3", DMPA},
};

TEST_EACH(a_planted_fault_is_caught, faults) {
    ck_assert_double_lt(simulator_fit(faults[_i][0], faults[_i][1], &lopsided_graph, 1), LEVEL);
}
END_TEST

enum { LONG_RUNS = 1500, LONG_STEPS = 300, STATISTICS = 8 };

static void measure(double statistics[STATISTICS][LONG_RUNS], size_t run, const pav_graph *graph) {
    unsigned degree[2][LITERAL_ROOM] = {{0}};
    double age = 0, loops = 0, unfollowed = 0;
    for (const pav_edge *edge = graph->edges; edge < graph->edges + graph->edge_count; edge++) {
        degree[PAV_IN][edge->target]++;
        degree[PAV_OUT][edge->source]++;
        age += edge->target / (double)graph->node_count;
        loops += edge->source == edge->target;
    }
    for (size_t node = 0; node < graph->node_count; node++)
        unfollowed += degree[PAV_OUT][node] == 0;
    pav_counts counts = counts_of(graph);
    const double values[STATISTICS] = {(double)graph->node_count,
                                       (double)counts.red_degree[PAV_IN],
                                       (double)counts.red_degree[PAV_OUT],
                                       degree[PAV_IN][1],
                                       degree[PAV_OUT][0],
                                       age,
                                       loops,
                                       unfollowed};
    for (int i = 0; i < STATISTICS; i++)
        statistics[i][run] = values[i];
}

static const struct {
    const char *simulated, *transcribed;
    bool agree;
} long_runs[] = {{PA, PA, true},
                 {DMPA, DMPA, true},
                 {"alpha=0.25 beta=0.4 delta_in=2 delta_out=0.6", PA, false}};

TEST_EACH(longer_runs_match_the_transcription, long_runs) {
    static double fast[STATISTICS][LONG_RUNS], slow[STATISTICS][LONG_RUNS];
    g_autoptr(pav_process) process = make_process(long_runs[_i].simulated, NULL);
    g_autoptr(pav_growth) growth = make_growth(process, LONG_STEPS);
    literal_model model = literal_model_of(long_runs[_i].transcribed);
    literal_graph grown;
    pav_random random = test_random(2);
    for (size_t run = 0; run < LONG_RUNS; run++) {
        pav_growth_restart(growth, test_seed(), run);
        pav_growth_advance_to(growth, LONG_STEPS);
        pav_graph graph = pav_growth_graph(growth);
        measure(fast, run, &graph);
        require(literal_run(&grown, &model, NULL, LONG_STEPS, &random), "a loop did not end");
        measure(slow, run, &grown.graph);
    }
    pav_test tests[STATISTICS];
    for (int i = 0; i < STATISTICS; i++)
        tests[i] = pav_two_sample_test(fast[i], slow[i], LONG_RUNS, LEVEL / STATISTICS);
    ck_assert_int_eq(pav_tests_combine(tests, STATISTICS).p_value > LEVEL, long_runs[_i].agree);
}
END_TEST

/* With rho = 1/2 the groups play no part, so both models pick a node by degree + delta. */
static const char *const unbiased[] = {
    PA, "r=0.3 p=0.25 q=0.35 rho_red=0.5 rho_blue=0.5 delta_in=2 delta_out=0.3"};

TEST_EACH(each_step_of_a_long_run_has_its_conditional_mean, unbiased) {
    enum { STEPS = 500000, CLASSES = 3 };
    const double delta[] = {2, 0.3}, picks_old_node[] = {0.65, 0.75};
    g_autoptr(pav_process) process = make_process(unbiased[_i], NULL);
    g_autoptr(pav_growth) growth = make_growth(process, STEPS);
    size_t initial = pav_growth_counts(growth).edges;
    pav_growth_restart(growth, test_seed(), 0);
    pav_growth_advance_to(growth, STEPS);
    pav_graph graph = pav_growth_graph(growth);
    for (int direction = 0; direction < 2; direction++) {
        g_autofree uint32_t *degree = g_new0(uint32_t, graph.node_count);
        g_autofree double *with_degree = g_new0(double, graph.edge_count + 1);
        pav_martingale sums[CLASSES] = {{0}};
        uint32_t nodes = 0;
        for (size_t i = 0; i < graph.edge_count; i++) {
            pav_edge edge = graph.edges[i];
            uint32_t end = direction == PAV_IN ? edge.target : edge.source;
            for (uint32_t k = 0; i >= initial && k < CLASSES; k++)
                pav_martingale_add_event(&sums[k], end < nodes && degree[end] == k,
                                         picks_old_node[direction] * with_degree[k] *
                                             (k + delta[direction]) /
                                             ((double)i + delta[direction] * nodes));
            if (MAX(edge.source, edge.target) == nodes) {
                nodes++;
                with_degree[0]++;
            }
            with_degree[degree[end]]--;
            with_degree[++degree[end]]++;
        }
        for (int k = 0; k < CLASSES; k++)
            ck_assert_double_gt(pav_martingale_test(&sums[k], LEVEL).p_value, LEVEL);
    }
}
END_TEST
