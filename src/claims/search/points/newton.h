/* Solutions of equations that algebra cannot solve, such as x = exp(-x). */
#ifndef PAV_CLAIMS_SEARCH_POINTS_NEWTON_H
#define PAV_CLAIMS_SEARCH_POINTS_NEWTON_H

#include "claims/search/points/point.h"

/* `point` is rational, and has as many enclosed coordinates as equations: at most
 * PAV_MAX_ENCLOSED. Moves them by Newton's method, and returns true if Krawczyk's test shows that
 * a solution lies within the point's radius. */
bool pav_point_solve(pav_point *point, const pav_lowered *statement, const pav_pool *pool);

#endif
