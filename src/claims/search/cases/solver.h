/* Looks for the points where a formula of cases/logic.h holds, or shows that there are none. */
#ifndef PAV_CLAIMS_SEARCH_CASES_SOLVER_H
#define PAV_CLAIMS_SEARCH_CASES_SOLVER_H

#include "base/random.h"
#include "claims/search/cases/logic.h"
#include "claims/search/points/point.h"

enum { PAV_MAX_CLAIM_VARIABLES = 60 };

typedef enum {
    PAV_NO_POINT, /* for certain */
    PAV_OPEN,     /* the work is spent, or no candidate was accepted */
    PAV_ACCEPTED
} pav_search_result;

/* What a proof has needed, from the plainest tool to the heaviest. */
typedef enum {
    PAV_BY_ALGEBRA,
    PAV_BY_SIGNS,
    PAV_BY_ROOTS,
    PAV_BY_SUBDIVISION,
    PAV_BY_CELLS,
    PAV_BY_ENUMERATION,
    PAV_BY_INTERVALS,
    PAV_BY_SLOPES,
    PAV_BY_EVALUATION
} pav_tool;

typedef struct {
    const pav_lowered *statement; /* for its variables */
    pav_pool *pool;
    pav_logic *logic;
    pav_tool heaviest;
} pav_solver;

/* Makes a search pick values for as many variables as the equations leave free. */
typedef struct {
    pav_random *random;
    unsigned fineness;        /* a range is cut into 2^fineness cells to draw from */
    const mpq_srcptr *wishes; /* unless NULL: for each variable, a value to try first, or NULL */
    long decades; /* unless 0: most values lie this many powers of ten next to an end, or out */
} pav_guesses;

typedef struct {
    const pav_expr *formula;
    /* Is offered candidates, which need not satisfy the formula. True ends the search. Or NULL. */
    bool (*accept)(pav_point *point, void *data);
    void *data;
    const pav_guesses *guesses; /* or NULL. With guesses PAV_NO_POINT says nothing. */
    bool by_intervals;          /* leaves all but the smallest literals to interval arithmetic */
} pav_query;

/* Spends from `work`, in the units of search/boxes/box.h. */
pav_search_result pav_solver_run(pav_solver *solver, const pav_query *query, int64_t *work);

#endif
