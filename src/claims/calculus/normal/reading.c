/* From a term to its value. */
#include "claims/calculus/normal/nf.h"

#include <string.h>

enum { FIRST_SLOTS = 8, MAX_READINGS = 64, READING_WORK = 5000, NODE_WORK = 100 };

void pav_nf_case_init(pav_nf_case *c, const pav_nf_case *outer, pav_context *context,
                      int64_t reserve) {
    *c = (pav_nf_case){context,
                       reserve,
                       outer,
                       outer ? outer->depth + 1 : 0,
                       .signs = g_hash_table_new(NULL, NULL),
                       .slots = outer ? outer->slots : FIRST_SLOTS,
                       .assumed = context->assumptions->len};
    for (int i = 0; i < PAV_NF_UNITS; i++)
        c->units[i] = g_hash_table_new(NULL, NULL);
}

void pav_nf_case_clear(pav_nf_case *c) {
    g_ptr_array_set_size(c->context->assumptions, (gint)c->assumed);
    g_hash_table_unref(c->signs);
    for (int i = 0; i < PAV_NF_UNITS; i++)
        g_hash_table_unref(c->units[i]);
}

int64_t pav_nf_settle(pav_nf *n) {
    pav_context *context = n->known->context;
    bool able = pav_context_spend(context, n->unpaid - n->algebra.ring.work);
    return n->unpaid = n->algebra.ring.work = able ? context->shared->work - n->known->reserve : 0;
}

static void read_fractions(pav_nf *n) {
    for (const pav_nf_case *c = n->known; c; c = c->outer) {
        pav_nf_value fraction = c->fraction ? pav_nf_read(n, c->fraction) : NULL;
        n->empty |= pav_nf_is_whole(n, fraction);
        if (fraction)
            g_ptr_array_add(n->fractions, (void *)fraction);
    }
}

static pav_nf *new_reading(pav_nf_case *c) {
    pav_nf *n = g_new0(pav_nf, 1);
    n->known = c;
    n->pool = c->context->pool;
    n->newest = n->slots = c->slots;
    n->values = g_hash_table_new(NULL, NULL);
    n->factors = g_hash_table_new(NULL, NULL);
    n->divisors = g_ptr_array_new();
    n->fractions = g_ptr_array_new();
    n->calls = g_ptr_array_new();
    n->questions = g_array_new(FALSE, FALSE, sizeof(pav_nf_question));
    pav_algebra_init(&n->algebra, c->slots, 0);
    n->ctx = n->algebra.ring.ctx;
    pav_nf_settle(n);
    return n;
}

static void end_reading(pav_nf *n) {
    pav_nf_settle(n);
    pav_algebra_clear(&n->algebra);
    g_hash_table_unref(n->values);
    g_hash_table_unref(n->factors);
    g_ptr_array_unref(n->divisors);
    g_ptr_array_unref(n->fractions);
    g_ptr_array_unref(n->calls);
    g_array_unref(n->questions);
    g_free(n);
}

bool pav_nf_run(pav_nf_case *c, void (*work)(pav_nf *n, void *data), void *data) {
    bool again = true;
    for (int i = 0; again && i < MAX_READINGS && pav_context_spend(c->context, READING_WORK); i++) {
        pav_nf *n = new_reading(c);
        read_fractions(n);
        work(n, data);
        again = n->again;
        end_reading(n);
    }
    return !again;
}

static bool is_undefined(const pav_expr *e) {
    return e->op == PAV_OP_FAILURE && e->failure != PAV_UNABLE;
}

const pav_expr *pav_nf_guarded(const pav_expr *e) {
    if (e->op == PAV_OP_IF)
        return is_undefined(e->c) ? e->b : is_undefined(e->b) ? e->c : NULL;
    return e->op == PAV_OP_PROVIDED ? e->a : NULL;
}

static pav_nf_value read_variable(pav_nf *n, const pav_expr *e) {
    for (const pav_nf_case *c = n->known; c; c = c->outer)
        if (c->variable == e)
            return pav_nf_read(n, c->image);
    return pav_nf_atom_of(n, (pav_nf_atom){.term = e});
}

static pav_nf_value read_choice(pav_nf *n, const pav_expr *e) {
    pav_nf_value test = pav_nf_read(n, e->a);
    pav_truth truth = pav_nf_has_signs(n, test, e->signs);
    if (truth != PAV_UNKNOWN)
        return pav_nf_read(n, truth == PAV_TRUE ? e->b : e->c);
    return test ? pav_nf_atom_of(n, (pav_nf_atom){.kind = PAV_NF_CHOICE, .term = e}) : NULL;
}

static pav_nf_value read_quotient(pav_nf *n, pav_nf_value a, pav_nf_value b) {
    n->empty |= !b->num->length;
    if (pav_nf_slots(n, b) & n->varying)
        g_ptr_array_add(n->divisors, (void *)b);
    return pav_nf_of(n, a, '/', b);
}

static pav_nf_value read_function(pav_nf *n, const pav_function *f, const pav_nf_value *x) {
    static const struct {
        const char *name;
        pav_nf_value (*read)(pav_nf *n, pav_nf_value a);
    } own[] = {{"floor", pav_nf_floor}, {"atan", pav_nf_atan}, {"LambertW", pav_nf_lambert}};
    for (size_t i = 0; i < G_N_ELEMENTS(own); i++)
        if (strcmp(f->name, own[i].name) == 0)
            return own[i].read(n, x[0]);
    if (strcmp(f->name, "sin") == 0 || strcmp(f->name, "cos") == 0)
        return *f->name == 's' ? pav_nf_turn_by(n, x[0]).sin : pav_nf_turn_by(n, x[0]).cos;
    if (strcmp(f->name, "digamma") == 0)
        return pav_nf_negated(n, pav_nf_gamma(n, pav_nf_integer(n, 1), x[0]));
    return strcmp(f->name, "zeta") == 0 && x[1] ? pav_nf_gamma(n, x[0], x[1])
                                                : pav_nf_by_facts(n, f, x);
}

static pav_nf_value read_operation(pav_nf *n, const pav_expr *e, const pav_nf_value *x) {
    switch (e->op) {
    case PAV_OP_PI:
        return pav_nf_pi(n);
    case PAV_OP_NEG:
        return pav_nf_negated(n, x[0]);
    case PAV_OP_ADD:
    case PAV_OP_SUB:
        return pav_nf_of(n, x[0], e->op == PAV_OP_ADD ? '+' : '-', x[1]);
    case PAV_OP_MUL:
        return pav_nf_of(n, x[0], '*', x[1]);
    case PAV_OP_DIV:
        return read_quotient(n, x[0], x[1]);
    case PAV_OP_POW:
    case PAV_OP_SQRT:
        return pav_nf_power(n, x[0], e->b ? x[1] : pav_nf_ratio(n, 1, 2));
    case PAV_OP_EXP:
        return pav_nf_exp(n, x[0]);
    case PAV_OP_LOG:
        return pav_nf_log(n, x[0]);
    case PAV_OP_ABS:
        return pav_nf_abs(n, x[0]);
    case PAV_OP_MIN:
    case PAV_OP_MAX: {
        pav_nf_value gap = pav_nf_abs(n, pav_nf_of(n, x[0], '-', x[1]));
        pav_nf_value twice =
            pav_nf_of(n, pav_nf_of(n, x[0], '+', x[1]), e->op == PAV_OP_MAX ? '+' : '-', gap);
        return pav_nf_of(n, twice, '/', pav_nf_integer(n, 2));
    }
    case PAV_OP_GAMMA:
        return pav_nf_gamma(n, NULL, x[0]);
    case PAV_OP_FUNCTION:
        return read_function(n, e->function, x);
    default:
        n->empty |= is_undefined(e);
        return NULL;
    }
}

static pav_nf_value read_anew(pav_nf *n, const pav_expr *e) {
    if (e->value)
        return pav_nf_rational(n, e->value);
    if (e->op == PAV_OP_VARIABLE)
        return read_variable(n, e);
    if (pav_nf_guarded(e))
        return pav_nf_read(n, pav_nf_guarded(e));
    if (e->op == PAV_OP_IF)
        return read_choice(n, e);
    const pav_expr *operands[] = {e->a, e->b, e->c, e->d};
    pav_nf_value values[PAV_MAX_ARITY] = {NULL};
    for (size_t i = 0; i < PAV_MAX_ARITY && operands[i]; i++)
        if (!(values[i] = pav_nf_read(n, operands[i])))
            return NULL;
    return read_operation(n, e, values);
}

pav_nf_value pav_nf_read(pav_nf *n, const pav_expr *e) {
    pav_nf_value value = g_hash_table_lookup(n->values, e);
    if (value || n->again || n->empty || e->depth > PAV_NF_MAX_DEPTH ||
        !pav_algebra_spend(&n->algebra, NODE_WORK))
        return value;
    value = read_anew(n, e);
    g_hash_table_insert(n->values, (void *)e, (void *)value);
    return value;
}
