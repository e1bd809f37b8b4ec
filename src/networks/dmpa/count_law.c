/* The exact law of DMPA's counts: the step of the graph, with each group taken as one node. */
#include "base/rational.h"
#include "networks/dmpa/exact_step.h"

enum { NEWCOMER = 2 };

/* A law is a GTree of these, each its own key. */
typedef struct {
    pav_counts counts;
    mpq_t probability;
} state;

static int compare_states(const void *first, const void *second, void *unused) {
    (void)unused;
    const pav_counts *a = first, *b = second;
    const uint64_t left[] = {a->nodes[0], a->nodes[1], a->red_degree[0], a->red_degree[1]};
    const uint64_t right[] = {b->nodes[0], b->nodes[1], b->red_degree[0], b->red_degree[1]};
    for (size_t i = 0; i < G_N_ELEMENTS(left); i++)
        if (left[i] != right[i])
            return left[i] < right[i] ? -1 : 1;
    return 0;
}

static void free_state(void *entry) {
    mpq_clear(((state *)entry)->probability);
    g_free(entry);
}

static GTree *empty_law(void) {
    return g_tree_new_full(compare_states, NULL, NULL, free_state);
}

static mpq_ptr probability_of(GTree *law, const pav_counts *counts) {
    state *entry = g_tree_lookup(law, counts);
    if (!entry) {
        entry = g_new(state, 1);
        entry->counts = *counts;
        mpq_init(entry->probability);
        g_tree_insert(law, &entry->counts, entry);
    }
    return entry->probability;
}

typedef struct {
    const state *from;
    GTree *next;
} move;

static void add_branch(void *data, const pav_branch *branch) {
    const move *moving = data;
    pav_counts counts = moving->from->counts;
    const uint32_t ends[] = {[PAV_IN] = branch->edge.target, [PAV_OUT] = branch->edge.source};
    counts.edges++;
    for (int direction = 0; direction < 2; direction++) {
        bool born = ends[direction] == NEWCOMER;
        counts.nodes[branch->newcomer] += born;
        counts.red_degree[direction] += (born ? branch->newcomer : ends[direction]) == PAV_RED;
    }
    pav_scoped(mpq) share;
    mpq_init(share);
    mpq_mul(share, moving->from->probability, branch->chance);
    mpq_ptr sum = probability_of(moving->next, &counts);
    mpq_add(sum, sum, share);
}

/* Frees `law`. */
static GTree *law_after_step(GTree *law, const pav_dmpa_params *params) {
    GTree *next = empty_law();
    for (GTreeNode *node = g_tree_node_first(law); node; node = g_tree_node_next(node)) {
        move moving = {g_tree_node_value(node), next};
        const pav_counts *now = &moving.from->counts;
        const uint64_t *red = now->red_degree;
        const pav_candidate groups[] = {
            {{red[0], red[1]}, now->nodes[PAV_RED], PAV_RED},
            {{now->edges - red[0], now->edges - red[1]}, now->nodes[PAV_BLUE], PAV_BLUE}};
        pav_dmpa_exact_step(params, groups, NEWCOMER, add_branch, &moving);
    }
    g_tree_unref(law);
    return next;
}

pav_status pav_dmpa_count_law(const pav_dmpa_params *params, const pav_counts *start,
                              unsigned steps, pav_counts_visitor visit, void *data,
                              pav_error *error) {
    if (steps > PAV_MAX_EXACT_COUNT_STEPS)
        return pav_fail(error, PAV_LIMIT, "the exact law of the counts is limited to %d steps",
                        PAV_MAX_EXACT_COUNT_STEPS);
    g_autoptr(pav_process) process = NULL;
    PAV_TRY(start ? pav_dmpa_process_from_counts(&process, params, start, error)
                  : pav_dmpa_process_new(&process, params, NULL, error));
    g_autoptr(GTree) law = empty_law();
    mpq_set_ui(probability_of(law, &process->start), 1, 1);
    for (unsigned step = 0; step < steps; step++)
        law = law_after_step(law, params);
    for (GTreeNode *node = g_tree_node_first(law); node; node = g_tree_node_next(node)) {
        const state *entry = g_tree_node_value(node);
        if (!visit(data, &entry->counts, entry->probability))
            return PAV_STOPPED;
    }
    return PAV_OK;
}
