/* Takes the steps of one run's counts by looking them up.
 *
 * In a large graph the groups' shares of the weight move slowly, so most draws have the same
 * outcome in every state near the present one. A table holds those outcomes by the draw's leading
 * bits, and the few other draws go to pav_dmpa_step. The result is always that of pav_dmpa_step. */
#ifndef PAV_NETWORKS_DMPA_SIMULATOR_WALKER_H
#define PAV_NETWORKS_DMPA_SIMULATOR_WALKER_H

#include "networks/dmpa/simulator/step.h"
#include "networks/graph/growth/growth.h"

/* An outcome as bits. Bit k adds 1 to byte k of a pav_gain. */
enum {
    PAV_RED_BIRTH = 1,
    PAV_BLUE_BIRTH = 2,
    PAV_RED_TARGET = 4,
    PAV_RED_SOURCE = 8,
    PAV_NEW_SOURCE = 16,
    PAV_NEW_TARGET = 32,
    PAV_UNSETTLED = 64
};

enum { PAV_TABLE_BITS = 11 };

typedef struct {
    const pav_dmpa_law *law;
    pav_dmpa_state state;
    /* The table holds while red's share of each direction's weight is within reach of its centre.
     */
    double centre[2], reach[2];
    double renewal; /* the edges at which a narrower table is due */
    size_t stride;  /* steps between two checks of the shares */
    uint8_t table[1 << PAV_TABLE_BITS];
} pav_walker;

void pav_walker_start(pav_walker *walker, const pav_dmpa_law *law, pav_dmpa_state state);

/* About how many steps it would take to upset the shares. Tables pay where this is large. */
double pav_dmpa_inertia(const pav_dmpa_law *law, const pav_dmpa_state *state);

/* Takes up to PAV_BLOCK steps, by draws that are PAV_DRAW_LANES apart. */
void pav_walker_count(pav_walker *walker, const uint64_t *draws, size_t length);

/* The same by a stream. Keeps each step's outcome, and what was gained up to and including it. */
void pav_walker_record(pav_walker *walker, pav_random *random, size_t length, uint32_t *outcomes,
                       pav_gain *gained);

#endif
