/* A run is the same however it is taken. */
#include "models.h"
#include "networks/dmpa/simulator/step.h"
#include "networks/graph/growth/growth.h"

static const struct {
    const char *params;
    const pav_graph *initial;
} processes[] = {{DMPA, NULL},
                 {DMPA, &lopsided_graph},
                 {"r=0.5 p=0.01 q=0.01 rho_red=1 rho_blue=1 delta=1e-3", NULL},
                 {"r=0 p=0.5 q=0.5 rho_red=0.5 rho_blue=0.5 delta=1", NULL},
                 {PA, NULL},
                 {PA, &lopsided_graph}};
enum { DMPA_PROCESSES = 4, STEPS = 3001, SEED = 77 };

TEST_EACH(pauses_room_and_earlier_runs_change_nothing, processes) {
    g_autoptr(pav_process) process = make_process(processes[_i].params, processes[_i].initial);
    g_autoptr(pav_growth) straight = make_growth(process, STEPS);
    g_autoptr(pav_growth) paused = make_growth(process, 5000);
    pav_growth_restart(straight, SEED, 5);
    pav_growth_advance_to(straight, UINT64_MAX);
    pav_graph whole = pav_growth_graph(straight);
    ck_assert_uint_eq(whole.edge_count, process->start.edges + STEPS);

    pav_growth_advance_to(paused, 1234);
    pav_growth_restart(paused, SEED, 5);
    pav_random random = test_random(0);
    for (uint64_t steps = 0; steps < STEPS; steps += pav_random_below(&random, steps / 8 + 3)) {
        pav_growth_advance_to(paused, steps);
        pav_growth_advance_to(paused, steps / 2);
        pav_graph part = pav_growth_graph(paused), prefix = whole;
        prefix.edge_count = process->start.edges + steps;
        prefix.node_count = part.node_count;
        require(same_graph(&part, &prefix), "the graphs differ after %d steps", (int)steps);
        require(same_counts(counts_of(&part), pav_growth_counts(paused)), "the counts differ");
    }
    uint64_t reciprocated = 0;
    ck_assert_int_eq(pav_graph_reciprocated(&reciprocated, &whole, NULL), PAV_OK);
    pav_growth_advance_to(paused, STEPS);
    ck_assert_uint_eq(pav_growth_reciprocated(paused), reciprocated);
}
END_TEST

/* The counts one step at a time, in code that is built for no vector unit. */
static pav_counts scalar_counts(const pav_process *process, uint64_t run) {
    pav_random random = pav_random_stream(SEED, run);
    pav_counts counts = process->start;
    for (int step = 0; step < STEPS; step++) {
        pav_dmpa_outcome outcome =
            pav_dmpa_step(pav_dmpa_law_of(process), pav_dmpa_state_of(&counts),
                          pav_bits_to_unit(pav_random_bits(&random)));
        counts.edges++;
        counts.nodes[PAV_RED] += outcome.red_birth & 1;
        counts.nodes[PAV_BLUE] += outcome.blue_birth & 1;
        counts.red_degree[PAV_IN] += outcome.red_target & 1;
        counts.red_degree[PAV_OUT] += outcome.red_source & 1;
    }
    return counts;
}

TEST_CASES(vector_code_agrees_with_scalar_code, DMPA_PROCESSES) {
    g_autoptr(pav_process) process = make_process(processes[_i].params, processes[_i].initial);
    g_autoptr(pav_chain) chain = make_chain(process);
    g_autoptr(pav_growth) growth = make_growth(process, STEPS);
    static const size_t widths[] = {1, 3, 21, 1000};
    for (size_t w = 0; w < G_N_ELEMENTS(widths); w++) {
        pav_chain_restart(chain, SEED, w, widths[w]);
        pav_chain_advance_to(chain, 1);
        pav_chain_advance_to(chain, STEPS);
        pav_chain_advance_to(chain, 10);
        for (size_t lane = 0; lane < MIN(widths[w], PAV_CHAIN_LANES); lane++) {
            pav_counts expected = scalar_counts(process, w + lane);
            require(same_counts(pav_chain_counts(chain, lane), expected), "lane %zu", lane);
            require(pav_chain_state(chain)->nodes[PAV_BLUE][lane] == (double)expected.nodes[1],
                    "the state of lane %zu", lane);
            pav_growth_restart(growth, SEED, w + lane);
            pav_growth_advance_to(growth, STEPS);
            require(same_counts(pav_growth_counts(growth), expected), "graph %zu", w + lane);
        }
    }
}
END_TEST

/* Small graphs, lopsided groups and extreme parameters move the cuts fastest. */
TEST(tables_never_change_a_step) {
    static const char *const chances[] = {"0",   "1e-20", "1e-4",   "0.02",
                                          "0.3", "0.5",   "0.9999", "1"};
    static const char *const births[] = {"0", "1e-3", "0.1", "0.5"};
    static const char *const deltas[] = {"1e-90", "1e-3", "1", "7", "1e3", "1e90"};
    pav_random random = test_random(2);
#define ANY(list) (list)[pav_random_below(&random, G_N_ELEMENTS(list))]
    int tried = test_count(1000), ran = 0;
    for (int i = 0; i < tried; i++) {
        g_autoptr(GString) text = g_string_new(NULL);
        for (int k = 0; k < 6; k++)
            g_string_append_printf(text, "rho_%s%d=%s ", k % 2 ? "red" : "blue", k / 2 + 1,
                                   ANY(chances));
        for (int k = 0; k < 2; k++) {
            g_string_append_printf(text, "%c=%s ", "pq"[k], ANY(births));
            g_string_append_printf(text, "delta_%s=%s ", k ? "in" : "out", ANY(deltas));
        }
        g_string_append_printf(text, "r=%s", ANY(chances));
        g_auto(pav_dmpa_params) params;
        parse_dmpa(&params, text->str);
        uint64_t edges = UINT64_C(1) << pav_random_below(&random, 22);
        const uint64_t parts[] = {0, 1, edges / 3, edges - 1, edges};
        pav_counts start = {.edges = edges};
        for (int k = 0; k < 2; k++) {
            start.nodes[k] = 1 + ANY(parts);
            start.red_degree[k] = ANY(parts);
        }
        g_autoptr(pav_process) process = NULL;
        if (pav_dmpa_process_from_counts(&process, &params, &start, NULL) != PAV_OK)
            continue;
        g_autoptr(pav_chain) chain = make_chain(process);
        pav_chain_restart(chain, SEED, (uint64_t)i, 1);
        pav_chain_advance_to(chain, STEPS);
        require(same_counts(pav_chain_counts(chain, 0), scalar_counts(process, (uint64_t)i)),
                "case %d: %s", i, text->str);
        ran++;
    }
    ck_assert_int_gt(ran, tried / 2);
}
END_TEST

/* Recorded from a build without vector code. A change here changes what users' seeds give. */
static const char *const digests[][2] = {{PA, "f9158792e3cb8217"}, {DMPA, "bc0c0a66bb44ca6f"}};

TEST_EACH(every_processor_grows_the_same_graph, digests) {
    g_autoptr(pav_process) process = make_process(digests[_i][0], NULL);
    g_autoptr(pav_growth) growth = make_growth(process, 1000000);
    pav_growth_advance_to(growth, 1000000);
    pav_graph graph = pav_growth_graph(growth);
    uint64_t digest = 0;
    for (size_t i = 0; i < graph.edge_count; i++)
        digest = (digest * 1000003 + graph.edges[i].source) * 1000003 + graph.edges[i].target;
    ck_assert_str_eq(test_format("%016" G_GINT64_MODIFIER "x", digest), digests[_i][1]);
}
END_TEST

static int32_t pick(double unit, bool newborn, int32_t ends, int32_t nodes, double delta) {
    return pav_pick_end(pav_aim_end(unit, ends, nodes, delta, 1 / delta), -newborn, ends, nodes);
}

TEST(extreme_draws_stay_in_range) {
    const double last = pav_bits_to_unit(UINT64_MAX), deltas[] = {1e-90, 1e-9, 0.1, 3, 1e90};
    ck_assert_double_eq(last, 1 - 0x1p-52);
    for (size_t i = 0; i < G_N_ELEMENTS(deltas); i++) {
        ck_assert_int_le(pick(last, false, 2000000000, 7, deltas[i]), 6);
        ck_assert_int_eq(pick(0, false, 2000000000, 7, deltas[i]), -2000000000);
        ck_assert_int_eq(pick(0, false, 0, 7, deltas[i]), 0);
        ck_assert_int_eq(pick(0, true, 5, 7, deltas[i]), 7);
        ck_assert_int_eq(pick(last, true, 0, 0, deltas[i]), 0);
    }
}
END_TEST

TEST(the_ends_of_a_case_take_no_pair_of_weight_zero) {
    pav_random random = test_random(1);
    for (int i = test_count(200); i--;) {
        g_autoptr(pav_process) process =
            make_process(test_format("r=%d/101 p=%d/211 q=1/3 rho_red=0 rho_blue=0 delta=0.7",
                                     1 + i % 100, 1 + (int)pav_random_below(&random, 100)),
                         NULL);
        const pav_dmpa_law *law = pav_dmpa_law_of(process);
        for (int edge = 0; edge < 2 * PAV_CASES; edge++) {
            double start = law->case_start[edge / 2];
            double unit = edge % 2 ? start : (start > 0 ? start : 1) - 0x1p-52;
            pav_dmpa_outcome outcome =
                pav_dmpa_step(law, (pav_dmpa_state){2 + i, 3, 5, 1, 2}, unit);
            require(outcome.red_source != outcome.red_target, "an edge within a group");
        }
    }
}
END_TEST
