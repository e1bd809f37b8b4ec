/* The domains of a model's inputs, for points given as doubles. A bound that uses a variable which
 * is no input counts as absent. */
#ifndef PAV_NUMERICS_ACCURACY_DOMAIN_H
#define PAV_NUMERICS_ACCURACY_DOMAIN_H

#include "base/arith/ball.h"
#include "claims/document/model.h"

#define PAV_ALL_INSIDE SIZE_MAX

/* A bound as the nearest double, or `absent` unless it is a constant. */
double pav_constant_end(const pav_bound *bound, double absent);

/* Serves one thread. The model must outlive it, and its pool must not grow meanwhile. */
typedef struct pav_domain pav_domain;

pav_domain *pav_domain_new(const pav_model *model);
void pav_domain_free(pav_domain *domain);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(pav_domain, pav_domain_free)

/* The inputs in an order in which each one's bounds use only those before it. */
const size_t *pav_domain_order(const pav_domain *domain);

/* The low and high end for an input, to the nearest double. All of `point` must be finite. */
void pav_domain_ends(double ends[2], pav_domain *domain, size_t input, const double *point);

/* An input that is outside its domain, or PAV_ALL_INSIDE. With `radii`, a bound
 * counts as met if it may be met within them. */
size_t pav_domain_outsider(pav_domain *domain, const double *point, const double *radii);

/* Whether a point is beyond a bound that is no constant. */
bool pav_domain_is_overstepped(pav_domain *domain, const pav_ball *point);

#endif
