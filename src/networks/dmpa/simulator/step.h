/* One step of DMPA's counts (arXiv:2103.12149v1, Section 2.1) from one uniform draw, without the
 * rejection loops. The count chain and the graph share it. See proofs-notes/simulators.md. */
#ifndef PAV_NETWORKS_DMPA_SIMULATOR_STEP_H
#define PAV_NETWORKS_DMPA_SIMULATOR_STEP_H

#include "base/lanes.h"
#include "networks/graph/growth/process.h"

/* The unit interval is cut into these cases, in this order. */
enum { PAV_EVENT1_RED, PAV_EVENT1_BLUE, PAV_EVENT2_RED, PAV_EVENT2_BLUE, PAV_EVENT3, PAV_CASES };

typedef struct {
    double case_start[PAV_CASES], case_stretch[PAV_CASES]; /* stretch is 1 over the length */
    double accept[3][2][2]; /* by event, the follower's group, and the followed node's group */
    double delta[2];
} pav_dmpa_law;

typedef struct {
    pav_process process;
    pav_dmpa_law law;
} pav_dmpa_process;

static inline const pav_dmpa_law *pav_dmpa_law_of(const pav_process *process) {
    return &((const pav_dmpa_process *)process)->law;
}

/* pav_counts, in doubles. */
typedef struct {
    double edges, red_nodes, blue_nodes, red_in, red_out;
} pav_dmpa_state;

static inline pav_dmpa_state pav_dmpa_state_of(const pav_counts *counts) {
    return (pav_dmpa_state){(double)counts->edges, (double)counts->nodes[PAV_RED],
                            (double)counts->nodes[PAV_BLUE], (double)counts->red_degree[PAV_IN],
                            (double)counts->red_degree[PAV_OUT]};
}

/* The source is the followed node, and the target its follower. */
typedef struct {
    pav_mask red_source, red_target, red_birth, blue_birth, new_source, new_target;
} pav_dmpa_outcome;

typedef struct {
    pav_mask new_source, birth, red_newcomer, below_second, below_fourth;
} pav_dmpa_branch;

PAV_LANE pav_dmpa_branch pav_dmpa_case_of(const pav_dmpa_law *law, double unit) {
    pav_dmpa_branch drawn = {.below_second = pav_less(unit, law->case_start[PAV_EVENT1_BLUE]),
                             .new_source = pav_less(unit, law->case_start[PAV_EVENT2_RED]),
                             .below_fourth = pav_less(unit, law->case_start[PAV_EVENT2_BLUE]),
                             .birth = pav_less(unit, law->case_start[PAV_EVENT3])};
    drawn.red_newcomer = drawn.below_second | (drawn.below_fourth & ~drawn.new_source);
    return drawn;
}

PAV_LANE double pav_by_event(const pav_dmpa_branch *drawn, double first, double second,
                             double third) {
    return pav_select(drawn->new_source, first, pav_select(drawn->birth, second, third));
}

PAV_LANE double pav_by_case(const pav_dmpa_branch *drawn, const double *values) {
    return pav_by_event(
        drawn, pav_select(drawn->below_second, values[PAV_EVENT1_RED], values[PAV_EVENT1_BLUE]),
        pav_select(drawn->below_fourth, values[PAV_EVENT2_RED], values[PAV_EVENT2_BLUE]),
        values[PAV_EVENT3]);
}

PAV_LANE double pav_acceptance(const pav_dmpa_law *law, const pav_dmpa_branch *drawn,
                               pav_group follower, pav_group followed) {
    return pav_by_event(drawn, law->accept[0][follower][followed],
                        law->accept[1][follower][followed], law->accept[2][follower][followed]);
}

PAV_LANE pav_dmpa_outcome pav_dmpa_step(const pav_dmpa_law *law, pav_dmpa_state now, double unit) {
    pav_dmpa_branch drawn = pav_dmpa_case_of(law, unit);
    pav_mask new_target = drawn.birth & ~drawn.new_source;

    /* Each group's weight as follower (x) and as followed (y). A newcomer has its end to itself. */
    double red = pav_one_if(drawn.red_newcomer), blue = pav_one_if(~drawn.red_newcomer);
    double in = law->delta[PAV_IN], out = law->delta[PAV_OUT];
    double x_red = pav_select(new_target, red, now.red_in + in * now.red_nodes);
    double x_blue = pav_select(new_target, blue, now.edges - now.red_in + in * now.blue_nodes);
    double y_red = pav_select(drawn.new_source, red, now.red_out + out * now.red_nodes);
    double y_blue =
        pav_select(drawn.new_source, blue, now.edges - now.red_out + out * now.blue_nodes);

    /* Running sums of weight times acceptance, over (follower, followed). */
    double red_red = x_red * y_red * pav_acceptance(law, &drawn, PAV_RED, PAV_RED);
    double red_blue = red_red + x_red * y_blue * pav_acceptance(law, &drawn, PAV_RED, PAV_BLUE);
    double blue_red = red_blue + x_blue * y_red * pav_acceptance(law, &drawn, PAV_BLUE, PAV_RED);
    double total = blue_red + x_blue * y_blue * pav_acceptance(law, &drawn, PAV_BLUE, PAV_BLUE);

    /* The draw's place within its case is uniform again. It stays below 1, and so `point` below
     * `total`: a pair of weight 0 is never taken. */
    double within =
        (unit - pav_by_case(&drawn, law->case_start)) * pav_by_case(&drawn, law->case_stretch);
    double point = within * total;
    pav_mask red_target = pav_less(point, red_blue);
    return (pav_dmpa_outcome){.red_source = pav_less(point, red_red) |
                                            (pav_less(point, blue_red) & ~red_target),
                              .red_target = red_target,
                              .red_birth = drawn.red_newcomer,
                              .blue_birth = drawn.birth & ~drawn.red_newcomer,
                              .new_source = drawn.new_source,
                              .new_target = new_target};
}

#endif
