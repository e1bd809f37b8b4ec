#include "processes/chains.h"

pav_markov *test_chain(const char *text, const char *settings) {
    pav_markov *chain = NULL;
    pav_error error;
    assert_ok(pav_markov_read(&chain, test_write("p.claims", text), "p", settings, NULL, &error),
              &error);
    return chain;
}

typedef struct {
    GArray *rows;
    size_t size;
} table;

static bool keep_row(void *data, uint64_t run, uint64_t steps, const double *state) {
    table *t = data;
    g_array_append_vals(t->rows, (double[]){(double)run, (double)steps}, 2);
    g_array_append_vals(t->rows, state, (guint)t->size);
    return true;
}

pav_status test_rows(GArray *rows, const pav_markov *chain, pav_markov_plan plan,
                     const pav_control *control, pav_error *error) {
    table t = {rows, pav_markov_size(chain)};
    plan.take = keep_row;
    plan.data = &t;
    return pav_markov_simulate(chain, &plan, control, error);
}
