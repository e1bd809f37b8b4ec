/* Looks for the slip in a false identity: one sign, one name, or two names exchanged. */
#include "claims/search/trial/trial.h"

#include "claims/syntax/print.h"

enum { MAX_CHANGES = 1500, MAX_NAMES = 24, MAX_PROOFS = 4, MAX_PLACES = 600 };

typedef struct {
    const pav_expr *comparison; /* changed */
    const pav_expr *definition; /* the name whose formula was changed, as it would be; or NULL */
} change;

/* The way from the comparison down to a part of it. */
typedef struct place place;
struct place {
    const pav_expr *e;
    const place *parent;
    bool second; /* whether `e` is the parent's operand b */
};

typedef struct {
    pav_pool *pool;
    GPtrArray *names;
    GArray *changes;
    int places; /* that may still be visited */
} proposer;

static void propose(proposer *p, const place *at, const pav_expr *e) {
    change made = {0};
    for (; at->parent && p->changes->len < MAX_CHANGES; at = at->parent) {
        const pav_expr *old = at->parent->e;
        e = pav_expr_make(p->pool, (pav_expr){.op = old->op,
                                              .signs = old->signs,
                                              .name = old->name,
                                              .a = at->second ? old->a : e,
                                              .b = at->second ? e : old->b});
        made.definition = e->op == PAV_OP_NAMED ? e : made.definition;
    }
    made.comparison = e;
    if (!at->parent && e->a->plain != e->b->plain)
        g_array_append_val(p->changes, made);
}

static bool is_name(const pav_expr *e) {
    return e->op == PAV_OP_VARIABLE ||
           (e->op == PAV_OP_NAMED && !e->b && !pav_expr_is_condition(e));
}

static bool is_sum(const pav_expr *e) {
    return e->op == PAV_OP_ADD || e->op == PAV_OP_SUB;
}

static void propose_here(proposer *p, const place *at) {
    const pav_expr *e = at->e, *parent = at->parent->e;
    if (is_sum(e))
        propose(
            p, at,
            pav_expr_binary(p->pool, e->op == PAV_OP_ADD ? PAV_OP_SUB : PAV_OP_ADD, e->a, e->b));
    else if (e->op == PAV_OP_NEG)
        propose(p, at, e->a);
    else if (is_sum(parent)
                 ? !at->second
                 : parent->op != PAV_OP_MUL && parent->op != PAV_OP_DIV && parent->op != PAV_OP_NEG)
        propose(p, at, pav_expr_unary(p->pool, PAV_OP_NEG, e));
    for (guint i = 0; is_name(e) && parent->op != PAV_OP_COMPARE && i < p->names->len; i++)
        if (p->names->pdata[i] != e)
            propose(p, at, p->names->pdata[i]);
}

/* Proposes changes to the parts that lie within exactly `depth` definitions. */
static void visit(proposer *p, const place *at, int depth) {
    const pav_expr *e = at->e;
    if (p->places-- <= 0)
        return;
    bool named = e->op == PAV_OP_NAMED,
         opaque = e->op == PAV_OP_IF_ZERO || (named && (e->b || depth == 0));
    if (e->b && !opaque)
        visit(p, &(place){e->b, at, true}, depth);
    if (e->a && !opaque)
        visit(p, &(place){e->a, at, false}, depth - named);
    if (depth == 0)
        propose_here(p, at);
}

static void collect_names(proposer *p, const pav_expr *e) {
    if (!e || p->places-- <= 0)
        return;
    if (is_name(e) && p->names->len < MAX_NAMES && !g_ptr_array_find(p->names, e, NULL))
        g_ptr_array_add(p->names, (void *)e);
    if (e->op != PAV_OP_NAMED) {
        collect_names(p, e->a);
        collect_names(p, e->b);
    }
}

/* The side with the two names exchanged wherever it writes them itself. */
static const pav_expr *exchange(proposer *p, const pav_expr *e, const pav_expr *x,
                                const pav_expr *y) {
    if (e == x || e == y)
        return e == x ? y : x;
    if (!e || !e->a || e->op == PAV_OP_NAMED || e->op == PAV_OP_IF_ZERO || p->places-- <= 0)
        return e;
    const pav_expr *a = exchange(p, e->a, x, y);
    return pav_expr_make(p->pool, (pav_expr){.op = e->op, .a = a, .b = exchange(p, e->b, x, y)});
}

static void propose_exchanges(proposer *p, const place *side) {
    for (guint i = 0; i < p->names->len && !is_name(side->e); i++)
        for (guint j = 0; j < i; j++) {
            p->places = MAX_PLACES;
            const pav_expr *e = exchange(p, side->e, p->names->pdata[i], p->names->pdata[j]);
            if (e != side->e && p->places > 0)
                propose(p, side, e);
        }
}

static void propose_all(proposer *p, const pav_statement *statement, const pav_expr *comparison) {
    p->places = MAX_PLACES;
    for (size_t i = 0; i < statement->variable_count; i++)
        collect_names(p, statement->variables[i]);
    collect_names(p, comparison);
    place top = {.e = comparison},
          sides[] = {{comparison->b, &top, true}, {comparison->a, &top, false}};
    for (int depth = 0; depth < 2; depth++) {
        for (int i = 0; i < 2; i++) {
            p->places = MAX_PLACES;
            visit(p, &sides[i], depth);
        }
        for (int i = 0; depth == 0 && i < 2; i++)
            propose_exchanges(p, &sides[i]);
    }
}

/* Drops the changes that are not true at the point. They share most nodes, so are read together. */
static void sift(pav_trial *trial, GArray *changes, pav_point *point) {
    g_autoptr(GPtrArray) roots = g_ptr_array_new();
    for (guint i = 0; i < changes->len; i++)
        g_ptr_array_add(roots, (void *)g_array_index(changes, change, i).comparison);
    g_autoptr(pav_reading) reading = pav_reading_new(
        point, trial->statement, trial->pool, (const pav_expr *const *)roots->pdata, roots->len);
    for (guint i = changes->len; i-- > 0;)
        if (pav_reading_root(reading, i)->truth == PAV_FALSE ||
            pav_reading_root(reading, i)->outcome != PAV_DEFINED)
            g_array_remove_index(changes, i);
}

static char *describe(change made) {
    g_autofree char *text = pav_expr_text(made.definition ? made.definition->a : made.comparison);
    return made.definition ? g_strdup_printf("let %s = %s", made.definition->name, text)
                           : g_steal_pointer(&text);
}

char *pav_trial_suggest(pav_trial *trial, const pav_expr *comparison) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_autoptr(GArray) changes = g_array_new(FALSE, FALSE, sizeof(change));
    propose_all(&(proposer){trial->pool, names, changes, 0}, trial->statement, comparison);
    sift(trial, changes, trial->witness);
    sift(trial, changes, trial->example);
    for (guint i = 0; i < MIN(changes->len, MAX_PROOFS); i++) {
        change made = g_array_index(changes, change, i);
        const pav_expr *repaired =
            pav_expr_substitute(trial->pool, trial->statement->conclusion->plain,
                                &comparison->plain, &made.comparison->plain, 1);
        if (pav_trial_plainly_proves(trial, repaired))
            return describe(made);
    }
    return NULL;
}
