/* The inputs with the highest scores so far, to climb from. No two have all their inputs in the
 * same binades, so that one peak cannot crowd out the others. */
#ifndef PAV_NUMERICS_ACCURACY_HUNT_ELITE_H
#define PAV_NUMERICS_ACCURACY_HUNT_ELITE_H

#include "numerics/accuracy/floats.h"

enum { PAV_ELITE_SIZE = 48 };

/* Zeros are a fair start. The best comes first. */
typedef struct {
    struct {
        double score, point[PAV_ACCURACY_MAX_INPUTS];
    } members[PAV_ELITE_SIZE];
    size_t count;
} pav_elite;

void pav_elite_offer(pav_elite *elite, double score, const double *point, size_t input_count);

/* A member's point, more often one of the best. There must be one. */
const double *pav_elite_pick(const pav_elite *elite, pav_random *random);

#endif
