#ifndef PAV_NETWORKS_DMPA_KERNEL_H
#define PAV_NETWORKS_DMPA_KERNEL_H

#include <paverify/formulas_d.h>

/* The kernel on inputs in the order of dmpa/reference.h. */
pav_status pav_dmpa_evaluate_at(pav_dmpa_values_d *values, const double *point);

/* The inverse of I - J, which is not finite where there is none. */
void pav_dmpa_newton_matrix(double inverse[2][2], const pav_dmpa_values_d *at);

#endif
