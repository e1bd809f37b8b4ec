/* Replays a run, and sums each outcome's excess over its chance given the past. */
#ifndef PAV_NETWORKS_CONFORM_REPLAY_H
#define PAV_NETWORKS_CONFORM_REPLAY_H

#include "networks/conform/classes.h"
#include "networks/conform/law.h"

/* Sums for several outcomes side by side. */
typedef struct {
    double excess[PAV_CLASSES], variance[PAV_CLASSES], hits[PAV_CLASSES];
    uint64_t steps;
} pav_tally;

/* The outcomes of the tallies that are not by class. A step's kind is one of the first. */
enum { PAV_SAME_KIND_AGAIN = PAV_STEP_KINDS, PAV_EVENT_OUTCOMES };
enum { PAV_IS_LOOP, PAV_IS_REPEAT, PAV_IS_REVERSAL, PAV_PAIR_OUTCOMES };

/* Steps are tallied by how far into their run they come, since a fault of the start is soon lost
 * in the noise of a long run. */
enum { PAV_EPOCHS = 4 };
static const size_t pav_epoch_end[PAV_EPOCHS] = {4, 32, 1024, SIZE_MAX};

typedef struct {
    pav_tally events;
    pav_tally red_birth[2]; /* by pav_step_kind */
    pav_tally same_group[PAV_STEP_KINDS]
                        [2]; /* then by the group of the end that is settled first */
    pav_tally red_source;    /* this and the next two: of steps with no new node */
    pav_tally pairs;
    pav_tally correlations; /* of the two ends' being in a class */
    /* By pav_direction, by whether the other end is new, and by pav_group: the classes that the
     * chosen node is in, and whether the edge before had the same node at this end. */
    pav_tally choices[2][2][2], returns[2][2][2];
} pav_tallies;

typedef struct {
    pav_step_law law;
    size_t initial_edges;
    pav_tallies epochs[PAV_EPOCHS];
    void (*impossible)(void *data, size_t edge, const char *reason);
    void *data;
} pav_replay;

/* For a valid graph with nodes numbered in order of first appearance, and at least the initial
 * edges. */
pav_status pav_replay_run(pav_replay *replay, const pav_graph *graph, pav_error *error);

#endif
