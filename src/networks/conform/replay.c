/* A step is revealed in stages: its kind, the groups of its ends, the source within its group, then
 * the target. Each chance is conditional on the stages before. See proofs-notes/conform.md. */
#include "networks/conform/replay.h"

#include "networks/graph/graph.h"

enum { PREFETCH_DISTANCE = 16 };

typedef struct {
    pav_step_kind kind;
    uint32_t node[2]; /* by pav_direction, like `group` */
    pav_group group[2];
} step;

typedef struct {
    const pav_step_law *law;
    pav_tallies *tallies;
    pav_classes classes;
    step previous;
} walk;

/* How a chosen node's classes differ from what was expected, and the variance of that. */
typedef struct {
    double excess[PAV_CLASSES], variance[PAV_CLASSES];
    double per_weight; /* the chance of a node of its group, for each unit of weight */
} choice;

PAV_LANE void record(pav_tally *tally, int outcome, bool happened, double chance) {
    tally->excess[outcome] += happened - chance;
    tally->variance[outcome] += chance * (1 - chance);
    tally->hits[outcome] += happened;
}

/* For a tally of one outcome. */
PAV_LANE void record_step(pav_tally *tally, bool happened, double chance) {
    record(tally, 0, happened, chance);
    tally->steps++;
}

PAV_LANE double group_weight(const walk *run, pav_direction direction, pav_group group) {
    const pav_class_sums *sums = &run->classes.sums[direction][group];
    return sums->all_degree + run->law->delta[direction] * sums->all_nodes;
}

/* The chance that the step's end in that direction is `node`, given the end's group. */
PAV_LANE double chance_of(const walk *run, const step *now, pav_direction direction,
                          const choice *made, uint32_t node) {
    double weight = run->classes.nodes[node].degree[direction] + run->law->delta[direction];
    return weight * made->per_weight *
           (pav_classes_group(&run->classes, node) == now->group[direction]);
}

PAV_LANE void test_event(walk *run, const step *now) {
    pav_tally *tally = &run->tallies->events;
    for (pav_step_kind kind = 0; kind < PAV_STEP_KINDS; kind++)
        record(tally, (int)kind, now->kind == kind, run->law->event[kind]);
    record(tally, PAV_SAME_KIND_AGAIN, now->kind == run->previous.kind,
           run->law->event[run->previous.kind]);
    tally->steps++;
}

/* Drawing until a link is accepted is drawing once, by weight times chance of acceptance. */
PAV_LANE void test_groups(walk *run, const step *now) {
    pav_tallies *tallies = run->tallies;
    const double(*accept)[2] = run->law->accept[now->kind];
    pav_direction second = now->kind == PAV_TARGET_IS_NEW ? PAV_OUT : PAV_IN;
    pav_group first = now->group[1 - second];
    double odds[2][2]; /* by the group of the first end, then of the second */
    for (pav_group a = 0; a < 2; a++)
        for (pav_group b = 0; b < 2; b++)
            odds[a][b] =
                group_weight(run, second, b) * (second == PAV_IN ? accept[b][a] : accept[a][b]);
    if (now->kind == PAV_NO_NEW_NODE) {
        double red = group_weight(run, PAV_OUT, PAV_RED) * (odds[PAV_RED][0] + odds[PAV_RED][1]);
        double blue =
            group_weight(run, PAV_OUT, PAV_BLUE) * (odds[PAV_BLUE][0] + odds[PAV_BLUE][1]);
        record_step(&tallies->red_source, first == PAV_RED, red / (red + blue));
    } else {
        record_step(&tallies->red_birth[now->kind], first == PAV_RED, run->law->birth[PAV_RED]);
    }
    record_step(&tallies->same_group[now->kind][first], now->group[second] == first,
                odds[first][first] / (odds[first][0] + odds[first][1]));
}

PAV_LANE void test_choice(choice *made, walk *run, const step *now, pav_direction direction) {
    pav_group group = now->group[direction];
    uint32_t node = now->node[direction], previous = run->previous.node[direction];
    const pav_class_sums *sums = &run->classes.sums[direction][group];
    const int32_t *degree = run->classes.nodes[node].degree;
    int32_t member[PAV_CLASSES];
    pav_classify_degrees(member, degree[direction], degree[1 - direction]);
    pav_classify_age(member + PAV_DEGREE_CLASSES, &run->classes, node);

    bool with_birth = now->kind != PAV_NO_NEW_NODE;
    pav_tally *tally = &run->tallies->choices[direction][with_birth][group];
    double delta = run->law->delta[direction], per_weight = 1 / group_weight(run, direction, group);
#pragma omp simd
    for (int i = 0; i < PAV_CLASSES; i++) {
        double chance = (sums->degree[i] + delta * sums->nodes[i]) * per_weight, hit = -member[i];
        tally->excess[i] += made->excess[i] = hit - chance;
        tally->variance[i] += made->variance[i] = chance * (1 - chance);
        tally->hits[i] += hit;
    }
    tally->steps++;
    made->per_weight = per_weight;
    record_step(&run->tallies->returns[direction][with_birth][group], node == previous,
                chance_of(run, now, direction, made, previous));
}

PAV_LANE void test_pair(walk *run, const step *now, const choice *source, const choice *target) {
    pav_tally *tally = &run->tallies->correlations;
#pragma omp simd
    for (int i = 0; i < PAV_CLASSES; i++) {
        tally->excess[i] += source->excess[i] * target->excess[i];
        tally->variance[i] += source->excess[i] * source->excess[i] * target->variance[i];
    }
    tally->steps++;

    const pav_replayed_node *from = &run->classes.nodes[now->node[PAV_OUT]];
    const uint32_t suspects[] = {now->node[PAV_OUT], from->partner[PAV_OUT], from->partner[PAV_IN]};
    const bool exists[] = {true, from->degree[PAV_OUT] > 0, from->degree[PAV_IN] > 0};
    for (int i = 0; i < PAV_PAIR_OUTCOMES; i++) {
        bool applies = exists[i] & ((i == PAV_IS_LOOP) | (suspects[i] != suspects[PAV_IS_LOOP]));
        record(&run->tallies->pairs, i, applies & (now->node[PAV_IN] == suspects[i]),
               applies * chance_of(run, now, PAV_IN, target, suspects[i]));
    }
    run->tallies->pairs.steps++;
}

PAV_LANE bool is_weightless(const walk *run, const step *now, pav_direction direction) {
    uint32_t node = now->node[direction];
    return run->law->delta[direction] == 0 && node < run->classes.node_count &&
           run->classes.nodes[node].degree[direction] == 0;
}

PAV_LANE const char *why_impossible(const walk *run, const step *now) {
    static const char *const never[PAV_STEP_KINDS] = {
        "its source is new, which has chance 0", "its target is new, which has chance 0",
        "it joins two existing nodes, which has chance 0"};
    if (MIN(now->node[0], now->node[1]) >= run->classes.node_count)
        return now->node[0] == now->node[1] ? "a new node links to itself"
                                            : "both of its nodes are new";
    if (run->law->event[now->kind] == 0)
        return never[now->kind];
    if (is_weightless(run, now, PAV_IN))
        return "its target had in-degree 0, which has chance 0 where delta_in is 0";
    if (is_weightless(run, now, PAV_OUT))
        return "its source had out-degree 0, which has chance 0 where delta_out is 0";
    pav_group newcomer = now->group[now->kind == PAV_TARGET_IS_NEW ? PAV_IN : PAV_OUT];
    if (now->kind != PAV_NO_NEW_NODE && run->law->birth[newcomer] == 0)
        return "its new node is in a group that has chance 0";
    if (run->law->accept[now->kind][now->group[PAV_IN]][now->group[PAV_OUT]] == 0)
        return "a link between these groups is never accepted in this event";
    return NULL;
}

PAV_LANE void test_step(walk *run, const step *now) {
    choice source, target;
    test_event(run, now);
    if (run->law->grouped)
        test_groups(run, now);
    if (now->kind == PAV_SOURCE_IS_NEW) {
        test_choice(&target, run, now, PAV_IN);
        return;
    }
    test_choice(&source, run, now, PAV_OUT);
    if (now->kind == PAV_NO_NEW_NODE) {
        test_choice(&target, run, now, PAV_IN);
        test_pair(run, now, &source, &target);
    }
}

PAV_LANE step read_step(const pav_classes *classes, pav_edge edge) {
    return (step){.kind = edge.source >= classes->node_count   ? PAV_SOURCE_IS_NEW
                          : edge.target >= classes->node_count ? PAV_TARGET_IS_NEW
                                                               : PAV_NO_NEW_NODE,
                  .node = {[PAV_IN] = edge.target, [PAV_OUT] = edge.source},
                  .group = {[PAV_IN] = pav_classes_group(classes, edge.target),
                            [PAV_OUT] = pav_classes_group(classes, edge.source)}};
}

PAV_LANE void prefetch(const pav_replayed_node *nodes, const pav_graph *graph, size_t at) {
    if (at + PREFETCH_DISTANCE >= graph->edge_count)
        return;
    const pav_replayed_node *sooner = &nodes[graph->edges[at + PREFETCH_DISTANCE / 2].source];
    __builtin_prefetch(&nodes[graph->edges[at + PREFETCH_DISTANCE].source]);
    __builtin_prefetch(&nodes[graph->edges[at + PREFETCH_DISTANCE].target]);
    __builtin_prefetch(&nodes[sooner->partner[PAV_IN]]);
    __builtin_prefetch(&nodes[sooner->partner[PAV_OUT]]);
}

PAV_VECTOR_CLONES static void walk_edges(walk *run, pav_replay *replay, const pav_graph *graph) {
    for (size_t at = 0, epoch = 0; at < graph->edge_count; at++) {
        prefetch(run->classes.nodes, graph, at);
        step now = read_step(&run->classes, graph->edges[at]);
        if (at >= replay->initial_edges) {
            epoch += at - replay->initial_edges == pav_epoch_end[epoch];
            run->tallies = &replay->epochs[epoch];
            const char *reason = why_impossible(run, &now);
            if (reason)
                replay->impossible(replay->data, at, reason);
            else
                test_step(run, &now);
        }
        pav_classes_add_edge(&run->classes, graph->edges[at]);
        run->previous = now;
    }
}

pav_status pav_replay_run(pav_replay *replay, const pav_graph *graph, pav_error *error) {
    g_autofree pav_replayed_node *nodes = pav_graph_zeros(graph->node_count, sizeof *nodes);
    PAV_TRY(pav_graph_memory(nodes, error));
    uint32_t last_initial = 0;
    for (size_t i = 0; i < replay->initial_edges; i++)
        last_initial = MAX(last_initial, MAX(graph->edges[i].source, graph->edges[i].target));
    walk run = {.law = &replay->law,
                .classes = pav_classes_start(nodes, replay->law.grouped ? graph->groups : NULL,
                                             (int32_t)last_initial + 1)};
    walk_edges(&run, replay, graph);
    return PAV_OK;
}
