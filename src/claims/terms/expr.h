/* Formulas as a graph of shared, immutable nodes: equal formulas are the same pointer.
 *
 * Nothing is simplified away, since x/x and 0*sqrt(x) are not defined everywhere. Each node has a
 * `plain` twin without PAV_OP_NAMED, in which each constant is one PAV_OP_NUMBER and each
 * PAV_OP_IF_ZERO of a constant is its branch: print the one, compute with the other. */
#ifndef PAV_CLAIMS_TERMS_EXPR_H
#define PAV_CLAIMS_TERMS_EXPR_H

#include "base/arith/arith.h"

typedef enum {
    PAV_OP_NUMBER,
    PAV_OP_PI,
    PAV_OP_VARIABLE,
    PAV_OP_NEG,
    PAV_OP_ADD,
    PAV_OP_SUB,
    PAV_OP_MUL,
    PAV_OP_DIV,
    /* A quotient that differentiation made, as in 1/(2*sqrt(x)). Where b is zero nothing is known:
     * the point is neither excused nor a counterexample. */
    PAV_OP_KINK_DIV,
    /* 0^0 is 1. Outside the domain: 0 to a negative power, a negative base to a fractional one. */
    PAV_OP_POW,
    PAV_OP_SQRT,
    PAV_OP_EXP,
    PAV_OP_LOG,
    PAV_OP_ABS,
    PAV_OP_MIN,
    PAV_OP_MAX,
    PAV_OP_GAMMA,
    PAV_OP_DIGAMMA,
    /* b where a is zero and c elsewhere; the other branch need not be defined. weighted(w, e) is
     * IF_ZERO(w, 0, w*e), and limit() is a cascade of these over coefficients. */
    PAV_OP_IF_ZERO,
    /* Conditions. A comparison is true where the sign of a - b is in `signs`. */
    PAV_OP_COMPARE,
    PAV_OP_NOT,
    PAV_OP_AND,
    PAV_OP_OR,
    PAV_OP_IMPLIES,
    PAV_OP_IFF,
    /* The rest never occur in a plain formula of a claim or of a definition without parameters. */
    PAV_OP_NAMED,     /* a, written as `name` with the arguments b (a list, or NULL) */
    PAV_OP_ARGUMENTS, /* a, then the list b */
    PAV_OP_INFINITY,  /* in such a list, alone or negated: where a limit tends */
    /* The builtin `name` of a, b and c, waiting for a definition's arguments. Of a derivative, c is
     * what b is to be replaced by afterwards, or NULL. builtin.h has two more steps that wait. */
    PAV_OP_DEFERRED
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
    bool parameter; /* of a definition */
    unsigned rank;  /* the order of declaration */
} pav_variable;

struct pav_expr {
    pav_op op;
    pav_signs signs;
    const pav_expr *a, *b, *c;
    const char *name; /* also a number's digits as typed, or NULL */
    const pav_variable *variable;
    /* What follows is derived from the above. */
    mpq_srcptr value; /* where the node is a rational constant, such as 1/3 - 2^-1; else NULL */
    const pav_expr *plain;
    unsigned id; /* greater than the ids of its operands */
    unsigned depth;
    bool total;          /* defined everywhere, by its form alone */
    bool has_parameters; /* uses a definition's parameter */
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

/* A pool that a file is read into is full past these many nodes or steps. Derivatives, limits and
 * rewritings then give up. No other pool is ever full. */
enum { PAV_MAX_NODES = 1000000, PAV_MAX_STEPS = 20000000 };
pav_pool *pav_pool_new_bounded(void);
bool pav_pool_is_full(const pav_pool *pool);
void pav_pool_add_work(pav_pool *pool, uint64_t steps);

/* Hands `memory` from g_malloc to the pool, to be freed with it. */
void *pav_pool_keep(pav_pool *pool, void *memory);

/* A copy of `text` that lives as long as the pool; equal texts give the same pointer. */
const char *pav_pool_text(pav_pool *pool, const char *text);

/* A new real variable on (-inf, inf), for the caller to narrow before it is used. */
pav_variable *pav_pool_variable(pav_pool *pool, const char *name);

/* The node with the op, signs, operands, name and variable of `shape` (and a number's value). */
const pav_expr *pav_expr_make(pav_pool *pool, pav_expr shape);

const pav_expr *pav_expr_rational(pav_pool *pool, mpq_srcptr value);
const pav_expr *pav_expr_integer(pav_pool *pool, long value);
const pav_expr *pav_expr_variable(pav_pool *pool, const pav_variable *variable);
const pav_expr *pav_expr_unary(pav_pool *pool, pav_op op, const pav_expr *a);
const pav_expr *pav_expr_binary(pav_pool *pool, pav_op op, const pav_expr *a, const pav_expr *b);
const pav_expr *pav_expr_if_zero(pav_pool *pool, const pav_expr *test, const pav_expr *then,
                                 const pav_expr *otherwise);
const pav_expr *pav_expr_compare(pav_pool *pool, const pav_expr *a, pav_signs signs,
                                 const pav_expr *b);

/* As pav_expr_binary for + - * /, but folds constants and drops the zeros and ones that change
 * neither the value nor where it is defined. For formulas that a program makes. */
const pav_expr *pav_expr_tidy(pav_pool *pool, pav_op op, const pav_expr *a, const pav_expr *b);

bool pav_expr_is_condition(const pav_expr *e);

/* "<=", and so on, for a comparison's signs. */
const char *pav_relation_sign(pav_signs signs);

/* Whether `e` is the constant `value`. */
bool pav_expr_is(const pav_expr *e, long value);

/* Whether `e` is a constant integer that fits, and if so which. */
bool pav_expr_get_long(long *out, const pav_expr *e);

/* Every node under the roots, once, operands first. Free with g_ptr_array_unref. */
GPtrArray *pav_expr_nodes(const pav_expr *const *roots, size_t count);

/* The PAV_OP_VARIABLE nodes that the roots' values depend on, by rank. */
GPtrArray *pav_expr_variables(const pav_expr *const *roots, size_t count);

/* Rebuilds `e` from the leaves up. `change` gets each node as it was and with its new operands, and
 * returns what takes its place, or NULL to give up. */
typedef const pav_expr *pav_expr_change(const pav_expr *old, const pav_expr *rebuilt, void *data);
const pav_expr *pav_expr_rewrite(pav_pool *pool, const pav_expr *e, pav_expr_change *change,
                                 void *data);

/* `e` with each node from[i] replaced by to[i], all at once. */
const pav_expr *pav_expr_substitute(pav_pool *pool, const pav_expr *e, const pav_expr *const *from,
                                    const pav_expr *const *to, size_t count);

/* The partial derivative, plain, or NULL where it would need the second derivative of Gamma. It is
 * right wherever both it and `e` are defined; it may be defined where `e` is not. */
const pav_expr *pav_expr_derivative(pav_pool *pool, const pav_expr *e, const pav_expr *variable);

/* The denominators that the roots write, through their definitions, without nonzero constants. */
GPtrArray *pav_expr_written_denominators(const pav_expr *const *roots, size_t count);

#endif
