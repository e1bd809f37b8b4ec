/* Terms: formulas without names, derivatives or limits, as a graph of shared, immutable nodes in
 * which equal terms are the same pointer.
 *
 * A constant is folded into one number, and a choice on a constant is its branch. Nothing else is
 * simplified away, since x/x and 0*sqrt(x) are not defined everywhere. */
#ifndef PAV_CLAIMS_TERMS_EXPR_H
#define PAV_CLAIMS_TERMS_EXPR_H

#include "claims/syntax/node.h"

typedef enum {
    PAV_OP_NUMBER,
    PAV_OP_PI,
    PAV_OP_VARIABLE,
    PAV_OP_NEG,
    PAV_OP_ADD,
    PAV_OP_SUB,
    PAV_OP_MUL,
    PAV_OP_DIV,
    /* 0^0 is 1. Outside the domain: 0 to a negative power, a negative base to a fractional one. */
    PAV_OP_POW,
    PAV_OP_SQRT,
    PAV_OP_EXP,
    PAV_OP_LOG,
    PAV_OP_ABS,
    PAV_OP_MIN,
    PAV_OP_MAX,
    PAV_OP_GAMMA,
    /* Any other function of the table. It stands only where a choice has checked its domain. */
    PAV_OP_FUNCTION,
    /* b where the sign of a is in `signs`, and c elsewhere. The other need not be defined. */
    PAV_OP_IF,
    PAV_OP_PROVIDED, /* a where b is defined; elsewhere it fails as b does */
    PAV_OP_FAILURE,  /* has no value, for the cause in `failure` */
    /* Conditions. A comparison is true where the sign of a - b is in `signs`. */
    PAV_OP_COMPARE,
    PAV_OP_NOT,
    PAV_OP_AND,
    PAV_OP_OR,
    PAV_OP_IMPLIES,
    PAV_OP_IFF
} pav_op;

typedef struct pav_expr pav_expr;

typedef struct {
    const pav_expr *at; /* NULL where infinite */
    bool open;
} pav_bound;

typedef struct {
    const char *name;
    pav_bound low, high; /* may use variables of lower rank */
    bool integer;
    unsigned rank;                /* the order of declaration */
    const pav_declared *declared; /* NULL where no file declares it */
} pav_variable;

struct pav_expr {
    pav_op op;
    pav_signs signs;
    const pav_expr *a, *b, *c, *d; /* only a function of four arguments has d */
    const pav_variable *variable;
    const pav_function *function;
    mpq_srcptr value; /* of a number; else NULL */
    pav_outcome failure;
    /* What follows is derived from the above. */
    unsigned id; /* greater than the ids of its operands */
    unsigned depth;
    bool total; /* defined everywhere, by its form alone */
    bool whole; /* so is its value, by its form alone */
};

/* Owns nodes. One thread at a time may add to a pool. */
typedef struct pav_pool pav_pool;

/* A pool may build on the nodes of `parent` (or NULL), which must not grow meanwhile. That is how
 * several threads work on one document. */
pav_pool *pav_pool_new(const pav_pool *parent);
void pav_pool_free(pav_pool *pool);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(pav_pool, pav_pool_free)

/* How many nodes the pool and its parents hold. */
unsigned pav_pool_size(const pav_pool *pool);

/* A pool that a formula is lowered into is full past a limit on its nodes or steps. Derivatives,
 * limits and rewritings then give up. No other pool is ever full. */
pav_pool *pav_pool_new_bounded(const pav_pool *parent);
bool pav_pool_is_full(const pav_pool *pool);
void pav_pool_add_work(pav_pool *pool, uint64_t steps);

/* Hands `memory` from g_malloc to the pool, to be freed with it. */
void *pav_pool_keep(pav_pool *pool, void *memory);

/* A new real variable on (-inf, inf), for the caller to narrow before it is used. */
pav_variable *pav_pool_variable(pav_pool *pool, const char *name);

/* The term with the fields of `shape` that are not derived. */
const pav_expr *pav_expr_make(pav_pool *pool, pav_expr shape);

const pav_expr *pav_expr_rational(pav_pool *pool, mpq_srcptr value);
const pav_expr *pav_expr_integer(pav_pool *pool, long value);
const pav_expr *pav_expr_variable(pav_pool *pool, const pav_variable *variable);
const pav_expr *pav_expr_unary(pav_pool *pool, pav_op op, const pav_expr *a);
const pav_expr *pav_expr_binary(pav_pool *pool, pav_op op, const pav_expr *a, const pav_expr *b);
const pav_expr *pav_expr_if(pav_pool *pool, const pav_expr *test, pav_signs signs,
                            const pav_expr *then, const pav_expr *otherwise);
const pav_expr *pav_expr_provided(pav_pool *pool, const pav_expr *value, const pav_expr *needed);

/* With PAV_UNABLE, this is what a term is where nothing is known of the formula. */
const pav_expr *pav_expr_failure(pav_pool *pool, pav_outcome cause);

const pav_expr *pav_expr_compare(pav_pool *pool, const pav_expr *a, pav_signs signs,
                                 const pav_expr *b);

/* As pav_expr_binary for + - * /, but folds constants and drops the zeros and ones that change
 * neither the value nor where it is defined. For formulas that a program makes. */
const pav_expr *pav_expr_tidy(pav_pool *pool, pav_op op, const pav_expr *a, const pav_expr *b);

bool pav_expr_is_condition(const pav_expr *e);

/* Whether `e` is the constant `value`. */
bool pav_expr_is(const pav_expr *e, long value);

/* Whether `e` is a constant integer that fits, and if so which. */
bool pav_expr_get_long(long *out, const pav_expr *e);

/* Every node under the roots, once, operands first. Free with g_ptr_array_unref. */
GPtrArray *pav_expr_nodes(const pav_expr *const *roots, size_t count);

/* The PAV_OP_VARIABLE nodes that the roots' values depend on, by rank. */
GPtrArray *pav_expr_variables(const pav_expr *const *roots, size_t count);

/* Rebuilds `e` from the leaves up. `change` gets each node as it was and with its new operands, and
 * returns what takes its place. */
typedef const pav_expr *pav_expr_change(const pav_expr *old, const pav_expr *rebuilt, void *data);
const pav_expr *pav_expr_rewrite(pav_pool *pool, const pav_expr *e, pav_expr_change *change,
                                 void *data);

/* `e` with each node from[i] replaced by to[i], all at once. */
const pav_expr *pav_expr_substitute(pav_pool *pool, const pav_expr *e, const pav_expr *const *from,
                                    const pav_expr *const *to, size_t count);

/* What a search is about: a statement whose formulas are terms. */
typedef struct {
    const pav_expr *const *variables; /* by rank; their bounds use no others */
    size_t variable_count;
    const pav_expr *const *hypotheses;
    size_t hypothesis_count;
    const pav_expr *conclusion;
} pav_lowered;

#endif
