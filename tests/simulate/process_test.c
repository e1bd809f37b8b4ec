/* What is refused, and that nothing else is. */
#include "models.h"

static pav_graph loops_of(const uint8_t *groups, size_t count) {
    static const pav_edge loops[] = {{0, 0}, {1, 1}};
    return (pav_graph){.edges = loops, .edge_count = count, .node_count = count, .groups = groups};
}

static const uint8_t red_and_blue[] = {PAV_RED, PAV_BLUE};

TEST(a_process_is_refused_just_where_the_transcription_gets_stuck) {
    static const char *const levels[] = {"0", "0.5", "1"};
    static const char *const events[] = {"p=1 q=0", "p=0 q=1", "p=0 q=0", "p=0.3 q=0.3"};
    const pav_graph starts[] = {loops_of(red_and_blue, 2), loops_of(red_and_blue, 1),
                                loops_of(red_and_blue + 1, 1)};
    pav_random random = test_random(0);
    literal_graph grown;
    for (int i = 0; i < 4 * 27 * 3; i++) {
        const char *params = test_format("r=%s rho_red=%s rho_blue=%s %s delta=1", levels[i % 3],
                                         levels[i / 3 % 3], levels[i / 9 % 3], events[i / 27 % 4]);
        literal_model model = literal_model_of(params);
        bool ends = true;
        for (int run = 0; ends && run < 200; run++)
            ends = literal_run(&grown, &model, &starts[i / 108], 4, &random);
        g_autoptr(pav_process) process = NULL;
        require(try_process(&process, params, &starts[i / 108], NULL) ==
                    (ends ? PAV_OK : PAV_UNDEFINED),
                "%s from start %d", params, i / 108);
    }
}
END_TEST

static const struct {
    const char *params;
    size_t start_nodes;
    pav_status status;
    const char *message;
} refusals[] = {
    {"r=0.5 p=1e-400 q=0.5 rho_red=1 rho_blue=0 delta=1", 2, PAV_UNDEFINED,
     "event 1 would never end: with rho_red1 = 1 and rho_blue1 = 0, nobody follows a blue "
     "newcomer"},
    {"r=0.5 p=0 q=0.5 rho_red=1 rho_blue=1 delta=1", 1, PAV_UNDEFINED,
     "event 2 would never end: with rho_blue2 = 1 and no blue node at the start, a blue newcomer "
     "follows nobody"},
    {"r=0 p=0.5 q=0 rho_red=0 rho_blue=1 delta=1", 1, PAV_UNDEFINED,
     "event 3 would never end: with rho_red3 = 0 and no blue node at the start, no node follows "
     "another"},
    {"r=0 p=0 q=0 rho_red=1e-91 rho_blue=1 delta=1", 2, PAV_LIMIT,
     "rho_red1 is positive but below 1e-90, the limit of a simulation"},
    {"r=0 p=0 q=0 rho_red=1 rho_blue=1 delta_in=1 delta_out=1e400", 2, PAV_LIMIT,
     "delta_out is above 1e+90, the limit of a simulation"},
    {"alpha=1 beta=0 delta=1e-400", 2, PAV_LIMIT,
     "delta_in is positive but below 1e-90, the limit of a simulation"},
    {PA, 0, PAV_INVALID, "the initial graph has no edge"},
};

TEST_EACH(a_refusal_names_its_cause, refusals) {
    pav_process *process = NULL;
    pav_error error;
    pav_graph start = loops_of(red_and_blue, refusals[_i].start_nodes);
    ck_assert_int_eq(try_process(&process, refusals[_i].params, &start, &error),
                     refusals[_i].status);
    ck_assert_str_eq(error.message, refusals[_i].message);
    ck_assert_ptr_null(process);
    pav_process_free(process);
}
END_TEST

/* Node 2, the only blue one, has no edge. */
TEST(a_group_without_weight_cannot_end_a_loop) {
    pav_graph start = {(const pav_edge[]){{0, 0}}, 1, 2, red_and_blue, NULL};
    g_autoptr(pav_process) process = NULL;
    pav_error error;
    const char *model = "r=0 p=0 q=1 rho_red=1 rho_blue=1";
    ck_assert(
        try_process(&process, test_format("%s delta_in=1 delta_out=0", model), &start, &error));
    assert_contains(error.message, "no blue node of positive weight at the start");
    assert_ok(
        try_process(&process, test_format("%s delta_in=0 delta_out=1", model), &start, &error),
        &error);
}
END_TEST

TEST(a_start_without_red_nodes_is_named_too) {
    pav_process *process = NULL;
    pav_error error;
    pav_graph start = loops_of(red_and_blue + 1, 1);
    ck_assert(try_process(&process, "r=1 p=1 q=0 rho_red=1 rho_blue=1 delta=1", &start, &error));
    ck_assert_str_eq(error.message, "event 1 would never end: with rho_blue1 = 1 and no red node "
                                    "at the start, nobody follows a red newcomer");
}
END_TEST

static void assert_start_refused(pav_graph start, pav_status status, const char *part) {
    pav_process *process = NULL;
    pav_error error;
    ck_assert_int_eq(try_process(&process, DMPA, &start, &error), status);
    assert_contains(error.message, part);
}

TEST(bad_initial_graphs_are_refused) {
    assert_start_refused(loops_of(NULL, 2), PAV_INVALID, "needs a group for each node");
    assert_start_refused(loops_of((uint8_t[]){0, 2}, 2), PAV_INVALID, "node 1 is neither");
    pav_graph start = loops_of(red_and_blue, 2);
    start.counts = (uint32_t[]){PAV_GROWTH_MAX_EDGES, 1};
    assert_start_refused(start, PAV_LIMIT, "2000000001 edges is too large");
    start.node_count = 1;
    assert_start_refused(start, PAV_INVALID, "node");
}
END_TEST

static const struct {
    pav_counts counts;
    pav_status status;
} starts[] = {{{1000000000000, {3, 4}, {5, 1000000000000}}, PAV_OK},
              {{2, {0, 1}, {0, 0}}, PAV_OK},
              {{2, {1, 0}, {2, 2}}, PAV_OK},
              {{0, {1, 1}, {0, 0}}, PAV_INVALID},
              {{2, {1, 1}, {3, 0}}, PAV_INVALID},
              {{2, {0, 1}, {0, 1}}, PAV_INVALID},
              {{2, {1, 0}, {2, 1}}, PAV_INVALID},
              {{UINT64_MAX, {1, 1}, {0, 0}}, PAV_LIMIT},
              {{2, {PAV_CHAIN_MAX_STEPS + 1, 1}, {0, 0}}, PAV_LIMIT},
              {{2, {1, 1}, {0, 3}}, PAV_INVALID},
              {{2, {0, 1}, {1, 0}}, PAV_INVALID},
              {{2, {1, UINT64_MAX}, {0, 0}}, PAV_LIMIT}};

TEST_EACH(counts_alone_start_a_chain_but_no_graph, starts) {
    g_auto(pav_dmpa_params) params;
    parse_dmpa(&params, DMPA);
    g_autoptr(pav_process) process = NULL;
    ck_assert_int_eq(pav_dmpa_process_from_counts(&process, &params, &starts[_i].counts, NULL),
                     starts[_i].status);
    if (process) {
        g_autoptr(pav_chain) chain = make_chain(process);
        ck_assert(same_counts(pav_chain_counts(chain, 63), starts[_i].counts));
        pav_growth *growth = NULL;
        ck_assert_int_eq(pav_growth_new(&growth, process, 1, NULL), PAV_INVALID);
        pav_growth_free(growth);
    }
}
END_TEST

TEST(parameters_set_by_hand_are_checked) {
    g_auto(pav_pa_params) pa;
    g_auto(pav_dmpa_params) dmpa;
    pav_pa_params_init(&pa);
    pav_dmpa_params_init(&dmpa);
    mpq_set_si(dmpa.delta_in, -1, 1);
    pav_process *process = NULL;
    ck_assert_int_eq(pav_pa_process_new(&process, &pa, NULL, NULL), PAV_INVALID);
    ck_assert_int_eq(pav_dmpa_process_new(&process, &dmpa, NULL, NULL), PAV_INVALID);
    ck_assert_int_eq(pav_dmpa_process_from_counts(&process, &dmpa, &starts[0].counts, NULL),
                     PAV_INVALID);
}
END_TEST
