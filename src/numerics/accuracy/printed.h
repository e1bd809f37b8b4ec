/* What the DMPA paper's formulas lose when they are typed into a program as printed. */
#ifndef PAV_NUMERICS_ACCURACY_PRINTED_H
#define PAV_NUMERICS_ACCURACY_PRINTED_H

#include "numerics/accuracy/oracle.h"

typedef struct pav_printed pav_printed;

pav_printed *pav_printed_new(void);
void pav_printed_free(pav_printed *printed);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(pav_printed, pav_printed_free)

/* Raises max_ulp[o], which may start as NaN, for each output of dmpa/reference.h that the paper
 * prints. It has one homophily matrix and one delta: event 3's and delta_in are taken. */
void pav_printed_measure(double *max_ulp, pav_printed *printed, const double *inputs);

#endif
