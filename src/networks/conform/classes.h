/* Classes of nodes, by degree and by age, with the attachment weight that each holds. The sums are
 * whole numbers, so that no error builds up as a graph grows. */
#ifndef PAV_NETWORKS_CONFORM_CLASSES_H
#define PAV_NETWORKS_CONFORM_CLASSES_H

#include "base/lanes.h"

#include <paverify/graph.h>

/* Degree classes come first, and of them first those by the degree that the weight is made of. */
enum { PAV_OWN_DEGREE_CLASSES = 5, PAV_DEGREE_CLASSES = 8, PAV_AGE_CLASSES = 8, PAV_CLASSES = 16 };

static const int32_t pav_least_degree[PAV_DEGREE_CLASSES] = {1, 2, 4, 16, 128, 1, 2, 8};

enum {
    PAV_FIRST_NODE,
    PAV_LAST_INITIAL_NODE,
    PAV_INITIAL_NODES,
    PAV_OLDEST_16,
    PAV_YOUNGER_HALF, /* this class and the next ones lose their oldest node as others are born */
    PAV_NEWEST_256,
    PAV_NEWEST_16,
    PAV_NEWEST_NODE
};

typedef struct {
    int32_t degree[2];   /* by pav_direction */
    uint32_t partner[2]; /* the other end of its last edge in that direction, or else 0 */
} pav_replayed_node;

/* Of one group, in one direction. */
typedef struct {
    int32_t degree[PAV_CLASSES], nodes[PAV_CLASSES];
    int32_t all_degree, all_nodes;
} pav_class_sums;

/* A graph as it stood after some edges. Nodes are numbered in order of birth. */
typedef struct {
    pav_replayed_node *nodes;
    const uint8_t *groups; /* or NULL */
    uint32_t node_count;
    int32_t from[PAV_AGE_CLASSES], below[PAV_AGE_CLASSES];
    pav_class_sums sums[2][2]; /* by pav_direction, then by pav_group */
} pav_classes;

PAV_LANE pav_group pav_classes_group(const pav_classes *classes, uint32_t node) {
    return classes->groups ? (pav_group)classes->groups[node] : PAV_RED;
}

/* Members get all ones, and others 0. */
PAV_LANE void pav_classify_degrees(int32_t *member, int32_t own, int32_t other) {
#pragma omp simd
    for (int i = 0; i < PAV_DEGREE_CLASSES; i++)
        member[i] = -((i < PAV_OWN_DEGREE_CLASSES ? own : other) >= pav_least_degree[i]);
}

PAV_LANE void pav_classify_age(int32_t *member, const pav_classes *classes, uint32_t node) {
#pragma omp simd
    for (int i = 0; i < PAV_AGE_CLASSES; i++)
        member[i] = -(((int32_t)node >= classes->from[i]) & ((int32_t)node < classes->below[i]));
}

/* `nodes` must be zeroed, with room for all that will be born. */
static inline pav_classes pav_classes_start(pav_replayed_node *nodes, const uint8_t *groups,
                                            int32_t initial_nodes) {
    return (pav_classes){
        .nodes = nodes,
        .groups = groups,
        .from[PAV_LAST_INITIAL_NODE] = initial_nodes - 1,
        .below = {1, initial_nodes, initial_nodes, 16, INT32_MAX, INT32_MAX, INT32_MAX, INT32_MAX}};
}

PAV_LANE void pav_classes_add_node(pav_classes *classes) {
    uint32_t node = classes->node_count++;
    int32_t count = (int32_t)classes->node_count, member[PAV_AGE_CLASSES];
    pav_classify_age(member, classes, node);
    for (int direction = 0; direction < 2; direction++) {
        pav_class_sums *sums = &classes->sums[direction][pav_classes_group(classes, node)];
        sums->all_nodes++;
#pragma omp simd
        for (int i = 0; i < PAV_AGE_CLASSES; i++)
            sums->nodes[PAV_DEGREE_CLASSES + i] -= member[i];
    }
    const int32_t from[] = {count / 2, count - 256, count - 16, count - 1};
    for (int i = PAV_YOUNGER_HALF; i < PAV_AGE_CLASSES; i++) {
        if (classes->from[i] >= from[i - PAV_YOUNGER_HALF])
            continue;
        uint32_t leaving = (uint32_t)classes->from[i]++;
        for (int direction = 0; direction < 2; direction++) {
            pav_class_sums *sums = &classes->sums[direction][pav_classes_group(classes, leaving)];
            sums->degree[PAV_DEGREE_CLASSES + i] -= classes->nodes[leaving].degree[direction];
            sums->nodes[PAV_DEGREE_CLASSES + i]--;
        }
    }
}

/* Moves a node between degree classes. Each pair is a degree of its own, then the other one. */
PAV_LANE void pav_class_sums_move(pav_class_sums *sums, int32_t own, int32_t other, int32_t new_own,
                                  int32_t new_other) {
    int32_t before[PAV_DEGREE_CLASSES], after[PAV_DEGREE_CLASSES];
    pav_classify_degrees(before, own, other);
    pav_classify_degrees(after, new_own, new_other);
#pragma omp simd
    for (int i = 0; i < PAV_DEGREE_CLASSES; i++) {
        sums->degree[i] += (after[i] & new_own) - (before[i] & own);
        sums->nodes[i] += before[i] - after[i];
    }
}

PAV_LANE void pav_classes_add_end(pav_classes *classes, uint32_t node, pav_direction direction,
                                  uint32_t partner) {
    pav_group group = pav_classes_group(classes, node);
    pav_class_sums *sums = &classes->sums[direction][group];
    pav_replayed_node *state = &classes->nodes[node];
    int32_t grown = state->degree[direction]++, kept = state->degree[1 - direction];
    int32_t member[PAV_AGE_CLASSES];
    state->partner[direction] = partner;
    sums->all_degree++;
    pav_class_sums_move(sums, grown, kept, grown + 1, kept);
    pav_class_sums_move(&classes->sums[1 - direction][group], kept, grown, kept, grown + 1);
    pav_classify_age(member, classes, node);
#pragma omp simd
    for (int i = 0; i < PAV_AGE_CLASSES; i++)
        sums->degree[PAV_DEGREE_CLASSES + i] -= member[i];
}

PAV_LANE void pav_classes_add_edge(pav_classes *classes, pav_edge edge) {
    while (classes->node_count <= edge.source || classes->node_count <= edge.target)
        pav_classes_add_node(classes);
    pav_classes_add_end(classes, edge.source, PAV_OUT, edge.target);
    pav_classes_add_end(classes, edge.target, PAV_IN, edge.source);
}

#endif
