#include "networks/graph/dyads.h"

#include <paverify/measure.h>

enum { EVERY_K_UP_TO = 100 };

const char *pav_convention_name(pav_convention convention) {
    static const char *const names[PAV_CONVENTIONS] = {"reciprocity",
                                                       "reciprocity_collapsed",
                                                       "reciprocity_without_loops",
                                                       "reciprocity_collapsed_without_loops",
                                                       "reciprocity_mutual_loops",
                                                       "reciprocity_collapsed_mutual_loops",
                                                       "reciprocity_of_pairs"};
    return names[convention];
}

static void set_reciprocity(pav_ratio *ratios, const pav_census *census) {
    const uint64_t edges[] = {census->edges, census->distinct_edges};
    const uint64_t loops[] = {census->loops, census->distinct_loops};
    const uint64_t mutual[] = {census->reciprocated, census->distinct_reciprocated};
    /* Each convention is followed by its collapsed form. */
    for (int i = 0; i < 2; i++) {
        ratios[PAV_RECIPROCITY + i] = (pav_ratio){mutual[i], edges[i]};
        ratios[PAV_RECIPROCITY_WITHOUT_LOOPS + i] = (pav_ratio){mutual[i], edges[i] - loops[i]};
        ratios[PAV_RECIPROCITY_MUTUAL_LOOPS + i] = (pav_ratio){mutual[i] + loops[i], edges[i]};
    }
    ratios[PAV_RECIPROCITY_OF_PAIRS] =
        (pav_ratio){mutual[1] / 2, edges[1] - loops[1] - mutual[1] / 2};
}

static void set_shares(pav_measures *measures) {
    for (int side = 0; side < 2; side++) {
        measures->theta[side].denominator = measures->edges;
        for (size_t i = 0; i < measures->degrees.count; i++) {
            const pav_degree_count *row = &measures->degrees.items[i];
            measures->theta[side].numerator += row->degree * row->nodes[side][PAV_RED];
            measures->group_nodes[side] += row->nodes[PAV_IN][side];
        }
    }
}

static void set_ceiling(pav_measures *measures) {
    const uint64_t *nodes = measures->group_nodes;
    pav_ceiling_ratio at = {.top = {{nodes[0], nodes[1]}, {nodes[0], nodes[1]}}};
    uint64_t *in = at.top[PAV_IN], *out = at.top[PAV_OUT];
    measures->ceiling = g_new(pav_ceiling_ratio, measures->degrees.count + EVERY_K_UP_TO);
    for (const pav_degree_count *row = measures->degrees.items; in[PAV_RED] && out[PAV_BLUE];
         row++) {
        at.ratio = (double)(out[PAV_RED] * in[PAV_BLUE]) / (double)(in[PAV_RED] * out[PAV_BLUE]);
        while (at.k < row->degree) {
            at.k = at.k < EVERY_K_UP_TO ? at.k + 1 : row->degree;
            measures->ceiling[measures->ceiling_count++] = at;
        }
        for (int group = 0; group < 2; group++) {
            in[group] -= row->nodes[PAV_IN][group];
            out[group] -= row->nodes[PAV_OUT][group];
        }
    }
}

pav_status pav_graph_measure(pav_measures *measures, const pav_graph *graph, pav_error *error) {
    *measures = (pav_measures){.nodes = graph->node_count, .has_groups = graph->groups != NULL};
    pav_census census;
    PAV_TRY(pav_graph_degree_counts(&measures->degrees, graph, error));
    PAV_TRY(pav_dyads_census(&census, graph, error));
    measures->edges = census.edges;
    measures->loops = census.loops;
    measures->distinct_edges = census.distinct_edges;
    set_reciprocity(measures->reciprocity, &census);
    if (measures->has_groups) {
        set_shares(measures);
        set_ceiling(measures);
    }
    return PAV_OK;
}

void pav_measures_clear(pav_measures *measures) {
    pav_degree_counts_clear(&measures->degrees);
    g_free(measures->ceiling);
    *measures = (pav_measures){0};
}
