/* What the recursion for a list of moments has to carry, and its exact coefficients. */
#ifndef PAV_NETWORKS_PA_MOMENTS_PLAN_H
#define PAV_NETWORKS_PA_MOMENTS_PLAN_H

#include <paverify/moments.h>

#include "base/status.h"

/* (D + delta)^(order) of a node, and 1 until its birth. Order 0 goes with node 1. */
typedef struct {
    uint64_t node;
    unsigned order;
} pav_moment_factor;

typedef struct {
    pav_moment_factor in, out;
} pav_moment_product;

/* The first product is the constant 1, whose expectations are the law of the node count. */
typedef struct {
    const pav_pa_params *params;
    const pav_pa_moment *moments;
    size_t moment_count, product_count;
    uint64_t steps; /* the most that any moment asks for */
    pav_moment_product products[PAV_MOMENTS_MAX_COUNT + 1];
    size_t product_of[PAV_MOMENTS_MAX_COUNT];
} pav_moments_plan;

pav_status pav_moments_plan_init(pav_moments_plan *plan, const pav_pa_moment *moments, size_t count,
                                 const pav_pa_params *params, uint64_t max_steps, pav_error *error);

typedef enum { PAV_NODE_LATER, PAV_NODE_NEXT, PAV_NODE_BORN, PAV_NODE_PHASES } pav_node_phase;

static inline pav_node_phase pav_moment_phase(pav_moment_factor factor, uint64_t nodes) {
    return nodes >= factor.node       ? PAV_NODE_BORN
           : nodes + 1 == factor.node ? PAV_NODE_NEXT
                                      : PAV_NODE_LATER;
}

/* The coefficients of equations (1) and (2) in proofs-notes/moments.md. */
enum {
    PAV_RULE_P,
    PAV_RULE_Q,
    PAV_RULE_ALPHA,
    PAV_RULE_BETA,
    PAV_RULE_GAMMA,
    PAV_RULE_GAIN,
    PAV_RULE_SIZE
};

void pav_moment_rule(mpq_t rule[PAV_RULE_SIZE], pav_moment_product product, pav_node_phase in,
                     pav_node_phase out, const pav_pa_params *params);

/* The product where each of its nodes up to `last_node` has the given degree. */
void pav_moment_value(mpq_ptr value, pav_moment_product product, uint64_t last_node,
                      uint64_t degree, const pav_pa_params *params);

#endif
