/* Turns the lists of ends into ordered edges and back, in place. See graph.h. */
#include "networks/dmpa/simulator/graph.h"

static uint32_t *end_of(pav_edge *edge, pav_direction direction) {
    return direction == PAV_IN ? &edge->target : &edge->source;
}

static unsigned red_bit(pav_direction direction) {
    return direction == PAV_IN ? PAV_RED_TARGET : PAV_RED_SOURCE;
}

/* The next index of a red run or a blue run, without a branch on the colour. */
static inline size_t take_index(size_t *red_next, size_t *blue_next, size_t red, size_t blue_step) {
    size_t mask = -red, index = (*red_next & mask) | (*blue_next & ~mask);
    *red_next += red;
    *blue_next += blue_step & ~mask;
    return index;
}

static void record_births(pav_growth *growth) {
    const pav_graph *initial = &growth->process->initial;
    const uint8_t *end = growth->outcomes + growth->grown.edges;
    uint8_t *group = growth->groups + initial->node_count;
    for (const uint8_t *outcome = growth->outcomes + initial->edge_count; outcome < end;
         outcome++) {
        unsigned births = *outcome & (PAV_RED_BIRTH | PAV_BLUE_BIRTH);
        *group = births == PAV_BLUE_BIRTH;
        group += births != 0;
    }
}

static inline void order_ends(pav_growth *growth, pav_direction direction,
                              const uint32_t *by_rank) {
    size_t edges = growth->grown.edges, red_ends = growth->grown.red_degree[direction];
    const uint32_t *blue_by_rank = by_rank + growth->grown.nodes[PAV_RED];
    uint32_t *ends = growth->scratch;
    pav_edge *front = growth->edges, *back = front + growth->capacity - 1;
    for (size_t k = 0; k < red_ends; k++)
        ends[k] = by_rank[*end_of(front + k, direction)];
    for (size_t k = 0; k < edges - red_ends; k++)
        ends[red_ends + k] = blue_by_rank[*end_of(back - k, direction)];
    for (size_t i = 0, red = 0, blue = red_ends; i < edges; i++)
        *end_of(front + i, direction) =
            ends[take_index(&red, &blue, (growth->outcomes[i] & red_bit(direction)) != 0, 1)];
}

void pav_dmpa_order_edges(pav_growth *growth) {
    record_births(growth);
    const uint64_t *nodes = growth->grown.nodes;
    uint32_t *by_rank = growth->scratch + growth->grown.edges;
    for (size_t node = 0, red = 0, blue = nodes[PAV_RED]; node < nodes[0] + nodes[1]; node++)
        by_rank[take_index(&red, &blue, growth->groups[node] == PAV_RED, 1)] = (uint32_t)node;
    order_ends(growth, PAV_IN, by_rank);
    order_ends(growth, PAV_OUT, by_rank);
    growth->in_order = true;
}

static inline void list_direction(pav_growth *growth, pav_direction direction,
                                  const uint32_t *ranks) {
    size_t edges = growth->grown.edges;
    uint32_t *ends = growth->scratch;
    for (size_t i = 0; i < edges; i++)
        ends[i] = ranks[*end_of(growth->edges + i, direction)];
    for (size_t i = 0, red = 0, blue = growth->capacity - 1; i < edges; i++) {
        size_t slot =
            take_index(&red, &blue, (growth->outcomes[i] & red_bit(direction)) != 0, (size_t)-1);
        *end_of(growth->edges + slot, direction) = ends[i];
    }
}

void pav_dmpa_list_ends(pav_growth *growth) {
    const pav_graph *initial = &growth->process->initial;
    for (size_t i = 0; i < initial->edge_count; i++)
        growth->outcomes[i] =
            (uint8_t)((initial->groups[initial->edges[i].target] == PAV_RED) * PAV_RED_TARGET |
                      (initial->groups[initial->edges[i].source] == PAV_RED) * PAV_RED_SOURCE);
    const uint64_t *nodes = growth->grown.nodes;
    uint32_t *ranks = growth->scratch + growth->grown.edges;
    for (size_t node = 0, red = 0, blue = 0; node < nodes[0] + nodes[1]; node++)
        ranks[node] = (uint32_t)take_index(&red, &blue, growth->groups[node] == PAV_RED, 1);
    list_direction(growth, PAV_IN, ranks);
    list_direction(growth, PAV_OUT, ranks);
    growth->in_order = false;
}
