/* Where to cut a patch, and where to look for a failure. Guesses: no proof depends on them. */
#ifndef PAV_CLAIMS_SEARCH_BOXES_STEER_H
#define PAV_CLAIMS_SEARCH_BOXES_STEER_H

#include "claims/search/boxes/patch.h"

typedef struct {
    slong variable;        /* to cut */
    bool corners_differ;   /* in sign, so that the polynomial does change sign */
    slong least, greatest; /* indices of the extreme Bernstein coefficients */
} pav_advice;

/* For a patch whose signs are PAV_ANY_SIGN. */
pav_advice pav_patch_advise(const pav_patch *patch, const pav_range *box);

/* Moves those coordinates of `point` that the patch uses to near the coefficient at `index`. */
void pav_patch_locate(mpq_t *point, const pav_patch *patch, slong index, const pav_range *box);

#endif
