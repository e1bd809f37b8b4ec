/* Rigorous bounds on a model's outputs over a box of inputs. */
#ifndef PAV_NUMERICS_ACCURACY_SPREAD_H
#define PAV_NUMERICS_ACCURACY_SPREAD_H

#include <paverify/accuracy.h>

#include "claims/document/model.h"

/* Input i runs from centre[i] + low[i] to centre[i] + high[i], with the sums taken exactly. */
typedef struct {
    double centre[PAV_ACCURACY_MAX_INPUTS];
    double low[PAV_ACCURACY_MAX_INPUTS], high[PAV_ACCURACY_MAX_INPUTS];
} pav_input_box;

/* The inputs within `radii` of `centre`, held back at those ends of the domains that are doubles.
 */
void pav_input_box_set(pav_input_box *box, const pav_model *model, const double *centre,
                       const double *radii);

/* What is known of an output's values, at the points where it has one. `low` is above `high` if it
 * has none, and is infinite only if they are all far beyond the range of doubles. */
typedef struct {
    double low, high;
    double least;    /* their least size */
    bool total;      /* it has one at every point */
    bool continuous; /* and no jump */
} pav_extent;

/* Serves one thread. The model must outlive it. */
typedef struct pav_spread pav_spread;

pav_spread *pav_spread_new(const pav_model *model);
void pav_spread_free(pav_spread *spread);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(pav_spread, pav_spread_free)

/* The methods, from the cheapest: balls of two doubles, intervals, and from PAV_BY_TAYLOR on,
 * Taylor models of growing degree. */
enum { PAV_BY_BALLS, PAV_BY_ENDS, PAV_BY_TAYLOR };

/* Narrows the extents by that method, at that precision; the first method sets them. Returns its
 * cost in about microseconds, or 0 and does nothing if the box has too many sides for it. */
double pav_spread_narrow(pav_extent *extents, pav_spread *spread, const pav_input_box *box,
                         int method, int bits);

/* The extents by the first few methods. */
void pav_spread_run(pav_extent *extents, pav_spread *spread, const pav_input_box *box, int bits);

#endif
