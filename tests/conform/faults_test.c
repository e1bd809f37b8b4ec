/* A plain generator, with its rejection loops as the paper writes them, and faults planted in it.
 */
#include "networks/dmpa/params.h"
#include "networks/graph/growth/cleanup.h"
#include "networks/pa/params.h"
#include "support/test.h"

#include <paverify/conform.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(pav_conform, pav_conform_free)

typedef enum {
    NO_FAULT,
    DEGREE_PLUS_ONE,
    SWAPPED_DELTAS,
    SWAPPED_EVENTS,
    WRONG_DEGREE,
    NO_DUPLICATES,
    NO_LOOPS,
    INITIAL_EDGE_OFF_BY_ONE,
    STALE_DEGREES,
    ONE_EDGE_BEHIND,
    ONE_DRAW_FOR_BOTH_ENDS,
    EXTRA_REVERSALS,
    SWAPPED_SHARES,
    FOLLOWED_DECIDES,
    COLOUR_REDRAWN,
    SOURCE_KEPT
} fault;

typedef struct {
    fault planted;
    bool grouped;
    pav_random random;
    pav_edge *edges;
    uint8_t *groups;
    uint32_t edge_count, node_count;
} generator;

#define PA "alpha=0.2 gamma=0.1 delta_in=2 delta_out=0.3"
#define DMPA "r=0.3 p=0.2 q=0.1 rho_red=0.6 rho_blue=0.9 delta_in=2 delta_out=0.3"

static uint32_t choose(generator *g, pav_direction direction, double draw) {
    double delta = (direction == PAV_IN) != (g->planted == SWAPPED_DELTAS) ? 2 : 0.3;
    delta = g->planted == DEGREE_PLUS_ONE ? 1 : delta;
    uint32_t known = g->planted == STALE_DEGREES     ? 1 + (g->edge_count - 1) / 100 * 100
                     : g->planted == ONE_EDGE_BEHIND ? MAX(g->edge_count - 1, 1)
                                                     : g->edge_count;
    double place = draw * (known + delta * g->node_count);
    if (place >= known)
        return (uint32_t)pav_random_below(&g->random, g->node_count);
    if (g->planted == INITIAL_EDGE_OFF_BY_ONE && place < 1)
        return MIN(1, g->node_count - 1);
    pav_edge edge = g->edges[(size_t)place];
    return direction == PAV_IN && g->planted != WRONG_DEGREE ? edge.target : edge.source;
}

static bool accepts(generator *g, pav_edge edge) {
    for (size_t i = 0; g->planted == NO_DUPLICATES && i < g->edge_count; i++)
        if (g->edges[i].source == edge.source && g->edges[i].target == edge.target)
            return false;
    if (!g->grouped)
        return g->planted != NO_LOOPS || edge.source != edge.target;
    uint32_t decider = g->planted == FOLLOWED_DECIDES ? edge.source : edge.target;
    double rho = g->groups[decider] == PAV_RED ? 0.6 : 0.9;
    return pav_random_unit(&g->random) <
           (g->groups[edge.source] == g->groups[edge.target] ? rho : 1 - rho);
}

static void step(generator *g) {
    double event = pav_random_unit(&g->random);
    bool new_source = event < (g->planted == SWAPPED_EVENTS ? 0.1 : 0.2);
    bool new_target = !new_source && event < 0.3;
    pav_edge edge = {g->node_count, g->node_count};
    for (bool first = true; first || !accepts(g, edge); first = false) {
        if (!first && !g->grouped)
            return; /* a removed edge */
        if (first || g->planted == COLOUR_REDRAWN)
            g->groups[g->node_count] =
                pav_random_unit(&g->random) >= (g->planted == SWAPPED_SHARES ? 0.7 : 0.3);
        double draw = pav_random_unit(&g->random);
        if (!new_source && (first || new_target || g->planted != SOURCE_KEPT))
            edge.source = choose(g, PAV_OUT, draw);
        if (!new_target)
            edge.target =
                choose(g, PAV_IN,
                       g->planted == ONE_DRAW_FOR_BOTH_ENDS ? draw : pav_random_unit(&g->random));
    }
    pav_edge last = g->edges[g->edge_count - 1];
    bool reverse = g->planted == EXTRA_REVERSALS && event > 0.95;
    g->edges[g->edge_count++] = reverse ? (pav_edge){last.target, last.source} : edge;
    g->node_count += new_source || new_target;
}

static pav_conform *start(pav_process **process, bool grouped) {
    g_auto(pav_pa_params) pa;
    g_auto(pav_dmpa_params) dmpa;
    pav_pa_params_init(&pa);
    pav_dmpa_params_init(&dmpa);
    pav_conform *conform = NULL;
    ck_assert(pav_pa_params_parse(&pa, PA, NULL) == PAV_OK &&
              pav_dmpa_params_parse(&dmpa, DMPA, NULL) == PAV_OK);
    ck_assert_int_eq(grouped ? pav_dmpa_conform_new(&conform, &dmpa, 0, NULL)
                             : pav_pa_conform_new(&conform, &pa, 0, NULL),
                     PAV_OK);
    if (process)
        ck_assert_int_eq(grouped ? pav_dmpa_process_new(process, &dmpa, NULL, NULL)
                                 : pav_pa_process_new(process, &pa, NULL, NULL),
                         PAV_OK);
    return conform;
}

static const struct {
    fault planted;
    bool grouped;
    int runs;
    uint32_t steps;
    const char *finding; /* the start of a deviation: part, + or -, and what */
} cases[] = {{NO_FAULT, false, 2, 100000, NULL},
             {NO_FAULT, false, 20000, 6, NULL},
             {NO_FAULT, true, 2, 100000, NULL},
             {NO_FAULT, true, 20000, 6, NULL},
             {DEGREE_PLUS_ONE, false, 1, 20000, "target + the target has in-degree"},
             {DEGREE_PLUS_ONE, true, 1, 20000, "source - the source has out-degree"},
             {SWAPPED_DELTAS, false, 1, 5000, "source - the source has out-degree"},
             {SWAPPED_EVENTS, false, 1, 5000, "event_mix + the target is new (gamma)"},
             {WRONG_DEGREE, false, 1, 5000, "target + the target has out-degree"},
             {NO_DUPLICATES, false, 20, 500, "dependence - the edge duplicates"},
             {NO_LOOPS, false, 20, 500, "loops - the edge is a loop"},
             {INITIAL_EDGE_OFF_BY_ONE, false, 1000, 40, "source - the source is the first node"},
             {STALE_DEGREES, false, 20, 500, "target - the target has in-degree"},
             {ONE_EDGE_BEHIND, false, 2000, 40, "source - the source is that of the edge before"},
             {ONE_DRAW_FOR_BOTH_ENDS, false, 1, 5000, "dependence + "},
             {EXTRA_REVERSALS, false, 1, 5000, "dependence + the edge reverses"},
             {SWAPPED_SHARES, true, 1, 2000, "group_mix + the new node is red"},
             {FOLLOWED_DECIDES, true, 20, 1000,
              "homophily - both ends are in one group, in event 3 with a red"},
             {COLOUR_REDRAWN, true, 100, 1000, "group_mix - the new node is red"},
             {SOURCE_KEPT, true, 100, 1000, "homophily + the source is red"}};

TEST_EACH(planted_faults_are_named, cases) {
    bool grouped = cases[_i].grouped;
    g_autoptr(pav_conform) conform = start(NULL, grouped);
    g_autofree pav_edge *edges = g_new0(pav_edge, cases[_i].steps + 2);
    g_autofree uint8_t *groups = g_new0(uint8_t, cases[_i].steps + 3);
    generator g = {cases[_i].planted, grouped, test_random((uint64_t)_i), edges, groups, 0, 0};
    for (int run = 0; run < cases[_i].runs; run++) {
        edges[1] = (pav_edge){1, 1};
        groups[1] = PAV_BLUE;
        g.edge_count = g.node_count = grouped ? 2 : 1;
        for (uint32_t i = 0; i < cases[_i].steps; i++)
            step(&g);
        pav_graph graph = {edges, g.edge_count, g.node_count, groups, NULL};
        require(pav_conform_add_graph(conform, &graph, NULL) == PAV_OK, "a valid run");
    }
    const pav_conformance *result = pav_conform_result(conform);
    g_autoptr(GString) findings = g_string_new(NULL);
    for (size_t i = 0; i < result->deviation_count; i++) {
        const pav_deviation *found = &result->deviations[i];
        g_string_append_printf(findings, "%s %c %s\n", pav_part_name(found->part),
                               "-+"[found->too_often], found -> what);
        ck_assert(found->too_often == (found->observed > found->expected));
        ck_assert(result->parts[found->part].p_value <= found->p_value &&
                  found->p_value <= PAV_CONFORM_LEVEL);
    }
    if (cases[_i].finding)
        assert_contains(findings->str, cases[_i].finding);
    ck_assert_int_eq(result->verdict, cases[_i].finding ? PAV_REJECTED : PAV_SUPPORTED);
}
END_TEST

TEST_CASES(our_simulators_pass, 2) {
    g_autoptr(pav_process) process = NULL;
    g_autoptr(pav_conform) conform = start(&process, _i);
    g_autoptr(pav_growth) growth = NULL;
    ck_assert_int_eq(pav_growth_new(&growth, process, 200000, NULL), PAV_OK);
    pav_random random = test_random(0);
    uint64_t seed = pav_random_bits(&random);
    for (uint64_t run = 0; run < 5000; run++) {
        pav_growth_restart(growth, seed, run);
        pav_growth_advance_to(growth, run ? 1 + run % 64 : 200000);
        pav_graph graph = pav_growth_graph(growth);
        require(pav_conform_add_graph(conform, &graph, NULL) == PAV_OK, "a valid run");
    }
    const pav_conformance *result = pav_conform_result(conform);
    ck_assert_int_eq(result->verdict, PAV_SUPPORTED);
    for (int part = 0; part < (_i ? PAV_PARTS : PAV_PART_GROUP_MIX); part++)
        ck_assert(result->parts[part].steps > 0 && result->parts[part].detectable < 0.02);
}
END_TEST
