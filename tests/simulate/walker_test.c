/* The tables settle every draw that they can, and are seldom renewed. growth_test.c shows that
 * they settle none wrongly. */
#include "models.h"
#include "networks/dmpa/simulator/walker.h"

#include <math.h>
#include <string.h>

enum { CELLS = 2048 };

static pav_walker walker_after_a_step(const pav_process *process, pav_dmpa_state state) {
    pav_walker walker;
    pav_walker_start(&walker, pav_dmpa_law_of(process), state);
    pav_walker_count(&walker, (uint64_t[]){0}, 1);
    return walker;
}

static bool same_outcome(const pav_dmpa_law *law, pav_dmpa_state state, double one, double other) {
    pav_dmpa_outcome a = pav_dmpa_step(law, state, one), b = pav_dmpa_step(law, state, other);
    return memcmp(&a, &b, sizeof a) == 0;
}

static const char *const models[] = {DMPA, "r=0.3 p=0.1 q=0.2 rho_red=1 rho_blue=1 delta=1",
                                     "r=0.3 p=0.1 q=0.2 rho_red=0 rho_blue=0 delta=1"};

TEST_EACH(in_a_vast_graph_only_the_cells_with_a_cut_are_unsettled, models) {
    g_autoptr(pav_process) process = make_process(models[_i], NULL);
    const pav_dmpa_state state = {1e14, 1e13, 3e13, 2.1e13, 5.3e13};
    pav_walker walker = walker_after_a_step(process, state);
    ck_assert_uint_eq(sizeof walker.table, CELLS);
    for (int cell = 1; cell < CELLS - 1; cell++)
        require(same_outcome(walker.law, state, (cell - 1e-6) / CELLS, (cell + 1.000001) / CELLS) ==
                    (walker.table[cell] != PAV_UNSETTLED),
                "cell %d", cell);
}
END_TEST

TEST(inertia_is_the_lesser_weight_over_the_most_that_a_step_adds) {
    g_autoptr(pav_process) process = make_process(DMPA, NULL);
    const pav_dmpa_law *law = pav_dmpa_law_of(process);
    ck_assert_double_eq(pav_dmpa_inertia(law, &(pav_dmpa_state){100, 3, 7, 1, 2}), 120.0 / 3);
    ck_assert_double_eq_tol(pav_dmpa_inertia(law, &(pav_dmpa_state){10, 30, 70, 1, 2}), 40 / 1.3,
                            1e-12);
}
END_TEST

/* A stride of 0 stands for no table. */
static const struct {
    double inertia;
    size_t stride;
} strides[] = {{255, 0},    {256, 15},    {3600, 15},    {3601, 30}, {14401, 60},
               {57600, 60}, {57601, 120}, {230401, 240}, {1e12, 240}};

TEST_EACH(the_stride_grows_like_the_root_of_the_inertia, strides) {
    g_autoptr(pav_process) process = make_process(models[1], NULL);
    double weight = 2 * strides[_i].inertia, edges = weight - 2;
    pav_walker walker = walker_after_a_step(process, (pav_dmpa_state){edges, 1, 1, 99, 199});
    bool settles = false;
    for (int cell = 0; cell < CELLS; cell++)
        settles |= walker.table[cell] != PAV_UNSETTLED;
    ck_assert_uint_eq(settles ? walker.stride : 0, strides[_i].stride);
    if (settles) {
        ck_assert_double_eq(walker.renewal, 1.5 * edges);
        for (int d = 0; d < 2; d++) {
            ck_assert_double_eq(walker.centre[d], (d == PAV_IN ? 100 : 200) / weight);
            ck_assert_double_eq_tol(walker.reach[d], 2.5 * (double)walker.stride / weight + 1e-12,
                                    1e-15);
        }
    }
}
END_TEST

/* The shares may drift by a fifth of the reach before a stride could leave it. */
TEST_CASES(a_table_is_renewed_just_when_a_stride_could_outrun_it, 10) {
    g_autoptr(pav_process) process = make_process(models[1], NULL);
    pav_walker walker = walker_after_a_step(process, (pav_dmpa_state){1e6, 1e5, 2e5, 3e5, 4e5});
    const double renewal = walker.renewal, centre = walker.centre[PAV_IN],
                 drift = _i % 2 ? 122 : 118;
    if (_i < 8) {
        *(_i / 4 ? &walker.state.red_out : &walker.state.red_in) += _i / 2 % 2 ? drift : -drift;
    } else {
        walker.state = (pav_dmpa_state){renewal - 1 + _i % 2, 1.5e5, 3e5, 4.5e5 + 1, 6e5};
    }
    pav_walker_count(&walker, (uint64_t[]){0}, 1);
    ck_assert_int_eq(walker.renewal != renewal || walker.centre[PAV_IN] != centre, _i % 2);
}
END_TEST
