/* The derivative of a formula that has a case of its own at one point, as sin(x)/x has. */
#ifndef PAV_CLAIMS_CALCULUS_SWITCHES_SWITCH_H
#define PAV_CLAIMS_CALCULUS_SWITCHES_SWITCH_H

#include "claims/calculus/context.h"

pav_rule pav_switch_derivative_rule;

#endif
