/* The rules for limits, orders, `eventually` and `exists`. */
#ifndef PAV_CLAIMS_CALCULUS_LIMITS_BINDERS_H
#define PAV_CLAIMS_CALCULUS_LIMITS_BINDERS_H

#include "claims/calculus/context.h"

/* binders.c */
pav_rule pav_limit_rule, pav_limit_convergence_rule, pav_eventually_rule, pav_order_rule;

/* existence.c */
pav_rule pav_existence_rule;

#endif
