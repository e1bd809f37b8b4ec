/* Reads an edge list and measures and fits each of its runs. */
#include "fuzz.h"

#include <paverify/edge_list.h>
#include <paverify/fit.h>
#include <paverify/measure.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *path = as_file(data, size);
    const pav_edge_format formats[] = {{0},
                                       {.header = true, .red = "a"},
                                       {.source = "2", .target = "1", .no_header = true},
                                       {.node_file = path},
                                       {.find_time = true},
                                       {.count = "3", .time = "4"},
                                       {.drop_ungrouped = true, .node_file = path}};
    pav_edge_list *list = NULL;
    pav_error error = {""};
    if (!succeeded(pav_edge_list_read(&list, path, &formats[size % G_N_ELEMENTS(formats)],
                                      &(pav_control){.threads = 1}, &error),
                   &error))
        return 0;
    for (size_t run = 0; run < pav_edge_list_runs(list); run++) {
        pav_graph graph = pav_edge_list_graph(list, run);
        pav_measures measures;
        if (succeeded(pav_graph_measure(&measures, &graph, &error), &error)) {
            insist(measures.reciprocity[PAV_RECIPROCITY].numerator + measures.loops <=
                   measures.edges);
            insist(measures.distinct_edges <= measures.edges);
            insist(pav_edge_list_line(list, run, graph.edge_count - 1) > 0);
        }
        pav_measures_clear(&measures);
        pav_pa_fit fit;
        if (!graph.counts && succeeded(pav_pa_fit_graph(&fit, &graph, 0, &error), &error)) {
            insist(fit.steps + fit.both_new + 1 == fit.edges);
            const pav_estimate all[] = {fit.alpha, fit.delta_in, fit.delta_out, fit.c_sum};
            for (size_t i = 0; i < G_N_ELEMENTS(all); i++)
                insist(all[i].low <= all[i].high && !(all[i].value < all[i].low) &&
                       !(all[i].value > all[i].high));
        }
    }
    pav_edge_list_free(list);
    return 0;
}
