/* A number system that runs a formula on many states at once. */
#ifndef PAV_EXPERIMENTS_DMPA_BLOCK_H
#define PAV_EXPERIMENTS_DMPA_BLOCK_H

#include "base/arith/arith.h"

enum { PAV_BLOCK_SIZE = 256 };

/* Values are arrays of PAV_BLOCK_SIZE doubles, which spreads the evaluator's cost over as many
 * states. It has + - * / alone, and a pole shows as an infinity or a NaN. */
pav_arith pav_arith_block(void);

#endif
