/* One case of a search: a set of points, described by formulas and by signs of polynomials.
 *
 * Every step keeps each point of the case, so a case found `empty` has none. A step may add points,
 * by forgetting what it cannot afford; that is why the points that a search offers are only
 * candidates. See proofs-notes/methods.md. */
#ifndef PAV_CLAIMS_SEARCH_CASES_CASE_H
#define PAV_CLAIMS_SEARCH_CASES_CASE_H

#include "claims/search/algebra/factor.h"
#include "claims/search/boxes/box.h"
#include "claims/search/cases/solver.h"

/* What a formula is made of. */
typedef struct {
    pav_slots variables;
    unsigned size; /* as a tree, up to a cap */
    bool analytic; /* not a piecewise rational function */
} pav_shape;

/* What the cases of one search share. */
typedef struct {
    pav_algebra algebra;
    const pav_query *query;
    pav_solver *solver;
    unsigned node_count; /* of the formula */
    int slot_count;      /* the variables have the last slots, in reverse; spare ones come first */
    pav_slots variables;
    GHashTable *shapes; /* by node */
    unsigned nesting;
} pav_search;

typedef struct {
    const pav_poly *poly;
    pav_signs required; /* by the case's formulas */
    pav_signs possible; /* given the bounds alone */
    unsigned examined;  /* the epoch at which `possible` was found */
} pav_sign_fact;

typedef struct {
    const pav_product *product;
    pav_signs signs;
} pav_constraint;

/* value = op(a, b), defined throughout the case, where `value` is made of slots that stand for
 * analytic terms. `b` is the index of a root, or an exponent, or else zero. */
typedef struct {
    pav_op op;
    const pav_function *function;
    const pav_ratfun *a, *b, *value;
} pav_atom;

/* A lower or an upper bound on a slot, in terms of others. */
typedef struct {
    const pav_ratfun *at; /* NULL where there is none */
    bool open;
} pav_end;

typedef struct pav_frame pav_frame;

typedef struct {
    pav_search *search;
    pav_algebra *algebra;
    bool empty;
    pav_slots integers;   /* variables, and the values of functions such as floor */
    bool relaxed;         /* integers count as reals */
    bool with_atoms;      /* analytic literals are being read as algebra */
    bool eliminated;      /* a slot has been eliminated from inequalities */
    GPtrArray *pending;   /* formulas that are still to be read; none is a conjunction */
    GPtrArray *unread;    /* literals that were beyond algebra */
    GPtrArray *equations; /* the literals among them all that are equations */
    GArray *facts;        /* of pav_sign_fact */
    GArray *constraints;  /* of pav_constraint, each with several factors of unknown sign */
    GArray *atoms;        /* of pav_atom */
    GHashTable *read;     /* the values of terms, whose definedness is among the facts */
    GHashTable *factored; /* likewise, products with their signs */
    int spare;            /* the slots below this one are unused */
    pav_slots bound;      /* the slots that have values */
    const pav_ratfun *values[PAV_MAX_SLOTS];
    pav_range box[PAV_MAX_SLOTS];
    pav_real *roots[PAV_MAX_SLOTS]; /* for a slot that its facts pin to an irrational number */
    unsigned lemmas;                /* how many facts about atoms have been stated */
    unsigned tightened;             /* how many facts about integers have been given a margin */
    unsigned derivatives;           /* how often the pending literal has been differentiated */
    unsigned epoch;                 /* counts changes to the bounds */
    const pav_frame *frame;
    unsigned frame_epoch;
    /* A split that reading a term is waiting for, unless `question` is NULL. */
    const pav_poly *question;
    pav_signs answer;
} pav_case;

static inline pav_sign_fact *pav_case_fact(const pav_case *c, guint index) {
    return &g_array_index(c->facts, pav_sign_fact, index);
}

static inline pav_signs pav_fact_signs(const pav_sign_fact *fact) {
    return fact->required & fact->possible;
}

/* Whether the fact says more than the bounds do. */
static inline bool pav_fact_is_active(const pav_sign_fact *fact) {
    return (fact->possible & ~fact->required) != 0;
}

static inline pav_end pav_case_end(pav_case *c, mpq_srcptr at, bool open) {
    return (pav_end){at ? pav_value_rational(c->algebra, at) : NULL, open};
}

/* case.c */
void pav_search_init(pav_search *search, pav_solver *solver, const pav_query *query, int64_t work);
void pav_search_clear(pav_search *search);

pav_case *pav_case_new(pav_search *search);
pav_case *pav_case_copy(const pav_case *c);
void pav_case_free(pav_case *c);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(pav_case, pav_case_free)

void pav_case_add_formula(pav_case *c, const pav_expr *formula);

/* Keeps the points where the slot equals `value`, whose denominator is not zero in the case. */
void pav_case_bind(pav_case *c, int slot, const pav_ratfun *value);

/* An unused slot, or -1. */
int pav_case_new_slot(pav_case *c);

/* The slots in use that have no value. */
pav_slots pav_case_free_slots(const pav_case *c);
bool pav_case_is_integer(const pav_case *c, int slot);

/* The free slots that a formula depends on, and that any pending formula does. */
pav_slots pav_case_slots_of(pav_case *c, const pav_expr *e);
pav_slots pav_case_pending_slots(pav_case *c);

int pav_search_slot(const pav_search *search, const pav_expr *variable);
const pav_expr *pav_search_variable(const pav_search *search, int slot);
pav_shape pav_search_shape(pav_search *search, const pav_expr *e);

/* signs.c. A NULL value is assumed nothing of, and may have any sign. */
void pav_case_assume(pav_case *c, const pav_ratfun *value, pav_signs signs);
void pav_case_assume_product(pav_case *c, const pav_product *product, pav_signs signs);
void pav_case_assume_poly(pav_case *c, const pav_poly *poly, pav_signs signs);
void pav_case_assume_range(pav_case *c, const pav_ratfun *value, const pav_range *range);
void pav_case_assume_ordered(pav_case *c, pav_end low, pav_end high);
void pav_case_forget(pav_case *c, const pav_poly *poly);
void pav_case_forget_slot(pav_case *c, int slot); /* all but its range */
pav_signs pav_case_poly_signs(pav_case *c, const pav_poly *poly);
pav_signs pav_case_product_signs(pav_case *c, const pav_product *product);
pav_signs pav_case_signs(pav_case *c, const pav_ratfun *value);

/* A product with the sign of `value`. */
const pav_product *pav_case_factors(pav_case *c, const pav_ratfun *value);

/* Poses a split that leads towards knowing whether the sign of `value` is among `signs`. */
void pav_case_ask(pav_case *c, const pav_ratfun *value, pav_signs signs);
void pav_case_ask_product(pav_case *c, const pav_product *product, pav_signs signs);

/* Gives values to the variables that a linear equation with a constant coefficient fixes. */
void pav_case_propagate(pav_case *c);

/* As above, and holds every fact against the bounds. */
void pav_case_settle(pav_case *c);

/* bounds.c */
bool pav_poly_is_threshold(const pav_algebra *algebra, const pav_poly *poly);
pav_signs pav_case_threshold_signs(pav_case *c, const pav_poly *threshold);
void pav_case_narrow(pav_case *c, const pav_poly *threshold, pav_signs signs);

/* Whether `poly` is linear in its main slot, with a constant coefficient. */
bool pav_poly_is_bound(const pav_algebra *algebra, const pav_poly *poly);

/* frame.c: coordinates in which bounds that depend on other variables become a box. */
struct pav_frame {
    pav_slots moved;
    const pav_poly *lower[PAV_MAX_SLOTS], *upper[PAV_MAX_SLOTS];
    const pav_ratfun *maps[PAV_MAX_SLOTS]; /* from the new coordinate and the earlier old ones */
    pav_range box[PAV_MAX_SLOTS];
};

const pav_frame *pav_case_frame(pav_case *c);
bool pav_frame_has_bound(const pav_frame *frame, const pav_poly *poly);
const pav_ratfun *pav_frame_map(const pav_frame *frame, pav_algebra *algebra,
                                const pav_ratfun *value);

/* The signs that the bounds allow, from those of the coefficients. */
pav_signs pav_case_bounded_signs(pav_case *c, const pav_poly *poly);

/* Assumes that each variable's lower bound is below its upper bound. */
void pav_case_order_bounds(pav_case *c);

/* to_algebra.c. Assumes that the term is defined. NULL if the case turns out empty, if a question
 * has been posed, or if the term is beyond us. */
const pav_ratfun *pav_case_read(pav_case *c, const pav_expr *term);

/* Likewise, a product with the sign of a - b. Written products are not multiplied out. */
const pav_product *pav_case_read_difference(pav_case *c, const pav_expr *a, const pav_expr *b);

/* analytic/atoms.c: the value of an analytic operation on `a` and `b`, with the contract of
 * pav_case_read. */
const pav_ratfun *pav_case_apply(pav_case *c, const pav_expr *e, const pav_ratfun *a,
                                 const pav_ratfun *b);

#endif
