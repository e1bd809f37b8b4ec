#include "report/simulation.h"
#include "support/test.h"

TEST(edges_are_written_as_printf_would) {
    g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(pav_edge));
    pav_random random = test_random(0);
    for (uint64_t power = 10; power <= 1000000000; power *= 10)
        g_array_append_val(edges, ((pav_edge){(uint32_t)power - 2, (uint32_t)power - 1}));
    for (uint32_t i = 0; i < 10000; i++) {
        uint32_t any = (uint32_t)pav_random_below(&random, PAV_GROWTH_MAX_EDGES) >> i % 31;
        g_array_append_val(edges, ((pav_edge){i * 10001, any}));
    }
    pav_snapshot snapshot = {
        .run = UINT64_MAX,
        .graph = {.edges = &g_array_index(edges, pav_edge, 0), .edge_count = edges->len}};
    g_autoptr(GString) expected = g_string_new("run,source,target\n");
    for (size_t i = 0; i < edges->len; i++)
        g_string_append_printf(expected, "18446744073709551615,%u,%u\n",
                               snapshot.graph.edges[i].source + 1,
                               snapshot.graph.edges[i].target + 1);

    g_autoptr(pav_output) output = NULL;
    const char *path = test_scratch_path("edges.csv");
    ck_assert_int_eq(pav_output_open(&output, path, NULL), PAV_OK);
    ck_assert_int_eq(pav_write_edges(output, &snapshot, true, NULL), PAV_OK);
    ck_assert_int_eq(pav_output_commit(output, NULL), PAV_OK);
    ck_assert(g_str_equal(test_read(path), expected->str));
}
END_TEST
