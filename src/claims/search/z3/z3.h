/* The program z3, run as a child process on SMT-LIB text. */
#ifndef PAV_CLAIMS_SEARCH_Z3_Z3_H
#define PAV_CLAIMS_SEARCH_Z3_Z3_H

#include "claims/terms/expr.h"

typedef enum { PAV_Z3_UNKNOWN, PAV_Z3_NO_POINT, PAV_Z3_POINT } pav_z3_result;

typedef struct {
    pav_z3_result result;
    char *text; /* "z3 4.8.12" with PAV_Z3_NO_POINT; else a clause on why it did not help */
    size_t count;
    mpq_srcptr *values; /* by variable: z3's point, irrational coordinates rounded; or NULL */
} pav_z3_answer;

void pav_z3_answer_clear(pav_z3_answer *answer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(pav_z3_answer, pav_z3_answer_clear)

/* Whether some values of the statement's variables satisfy a formula of cases/logic.h. */
void pav_z3_check(pav_z3_answer *answer, const pav_lowered *statement, const pav_expr *formula,
                  unsigned effort);

/* Declares variable number i as xi, asserts the formula and checks it. No text of the user's gets
 * into the script. NULL where SMT-LIB's arithmetic lacks an operation. Free with g_free. */
char *pav_smt_script(const pav_lowered *statement, const pav_expr *formula);

#endif
