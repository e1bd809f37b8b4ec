/* Makes the program for a step of a process. */
#ifndef PAV_CLAIMS_SIMULATION_COMPILE_H
#define PAV_CLAIMS_SIMULATION_COMPILE_H

#include "claims/simulation/program.h"

/* With `wary`, runs also check that the chances are not negative and total 1. The program uses the
 * instance's terms, and is only read from then on. */
pav_status pav_compile(pav_program **out, const pav_chain_instance *instance, bool wary,
                       pav_error *error);

#endif
