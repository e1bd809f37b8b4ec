#include "claims/search/cases/case.h"

/* Spare slots: for the generators of number fields, and for the parts of analytic terms. */
enum { ROOT_SLOTS = 3, SLOTS_PER_TERM = 4, MAX_ATOMS = 24 };

static int count_slots(const pav_lowered *statement, const GPtrArray *nodes) {
    int atoms = 0;
    for (guint i = 0; i < nodes->len; i++)
        atoms += pav_node_is_analytic(nodes->pdata[i]) ? SLOTS_PER_TERM : 0;
    return MIN((int)statement->variable_count + ROOT_SLOTS + MIN(atoms, MAX_ATOMS), PAV_MAX_SLOTS);
}

void pav_search_init(pav_search *search, pav_solver *solver, const pav_query *query, int64_t work) {
    const pav_lowered *statement = solver->statement;
    g_autoptr(GPtrArray) nodes = pav_expr_nodes(&query->formula, 1);
    *search = (pav_search){.query = query,
                           .solver = solver,
                           .node_count = nodes->len,
                           .slot_count = count_slots(statement, nodes),
                           .shapes = g_hash_table_new(NULL, NULL)};
    for (size_t i = 0; i < statement->variable_count; i++)
        search->variables |= pav_slot(pav_search_slot(search, statement->variables[i]));
    pav_algebra_init(&search->algebra, search->slot_count, work);
}

void pav_search_clear(pav_search *search) {
    g_hash_table_unref(search->shapes);
    pav_algebra_clear(&search->algebra);
}

pav_case *pav_case_new(pav_search *search) {
    pav_case *c = g_new0(pav_case, 1);
    c->search = search;
    c->algebra = &search->algebra;
    c->pending = g_ptr_array_new();
    c->facts = g_array_new(FALSE, FALSE, sizeof(pav_sign_fact));
    c->constraints = g_array_new(FALSE, FALSE, sizeof(pav_constraint));
    c->atoms = g_array_new(FALSE, FALSE, sizeof(pav_atom));
    c->read = g_hash_table_new(NULL, NULL);
    c->factored = g_hash_table_new(NULL, NULL);
    c->unread = g_ptr_array_new();
    c->equations = g_ptr_array_new();
    c->spare = search->slot_count - pav_slot_count(search->variables);
    c->epoch = 1;
    PAV_EACH_SLOT(x, search->variables)
    c->integers |= pav_search_variable(search, x)->variable->integer ? pav_slot(x) : 0;
    return c;
}

static void copy_entry(void *key, void *value, void *table) {
    g_hash_table_insert(table, key, value);
}

pav_case *pav_case_copy(const pav_case *c) {
    pav_case *copy = g_new(pav_case, 1);
    *copy = *c;
    copy->pending = g_ptr_array_copy(c->pending, NULL, NULL);
    copy->facts = g_array_copy(c->facts);
    copy->constraints = g_array_copy(c->constraints);
    copy->atoms = g_array_copy(c->atoms);
    copy->read = g_hash_table_new(NULL, NULL);
    g_hash_table_foreach(c->read, copy_entry, copy->read);
    copy->factored = g_hash_table_new(NULL, NULL);
    copy->unread = g_ptr_array_copy(c->unread, NULL, NULL);
    copy->equations = g_ptr_array_copy(c->equations, NULL, NULL);
    copy->question = NULL;
    pav_algebra_charge(c->algebra,
                       2000 + 20 * (int64_t)(g_hash_table_size(c->read) + c->pending->len));
    return copy;
}

void pav_case_free(pav_case *c) {
    g_ptr_array_unref(c->pending);
    g_array_unref(c->facts);
    g_array_unref(c->constraints);
    g_array_unref(c->atoms);
    g_hash_table_unref(c->read);
    g_hash_table_unref(c->factored);
    g_ptr_array_unref(c->unread);
    g_ptr_array_unref(c->equations);
    g_free(c);
}

void pav_case_add_formula(pav_case *c, const pav_expr *formula) {
    guint first = c->pending->len;
    pav_logic_flatten(c->pending, formula, PAV_OP_AND);
    for (guint i = first; i < c->pending->len; i++)
        if (((const pav_expr *)c->pending->pdata[i])->signs == PAV_ZERO)
            g_ptr_array_add(c->equations, c->pending->pdata[i]);
}

int pav_case_new_slot(pav_case *c) {
    return c->spare > 0 ? --c->spare : -1;
}

pav_slots pav_case_free_slots(const pav_case *c) {
    pav_slots all = ~(pav_slots)0 >> (PAV_MAX_SLOTS - c->search->slot_count);
    return all & ~(pav_slot(c->spare) - 1) & ~c->bound;
}

bool pav_case_is_integer(const pav_case *c, int slot) {
    return !c->relaxed && (c->integers & pav_slot(slot));
}

int pav_search_slot(const pav_search *search, const pav_expr *variable) {
    int slot = search->slot_count - 1;
    for (const pav_expr *const *x = search->solver->statement->variables; *x != variable; x++)
        slot--;
    return slot;
}

const pav_expr *pav_search_variable(const pav_search *search, int slot) {
    return search->solver->statement->variables[search->slot_count - 1 - slot];
}

pav_shape pav_search_shape(pav_search *search, const pav_expr *e) {
    enum { SIZE_CAP = 1 << 24 };
    if (e->value)
        return (pav_shape){.size = 1};
    pav_shape *shape = g_hash_table_lookup(search->shapes, e);
    if (shape)
        return *shape;
    shape = pav_algebra_block(&search->algebra, sizeof *shape);
    *shape = (pav_shape){.size = 1, .analytic = pav_node_is_analytic(e)};
    if (e->op == PAV_OP_VARIABLE)
        shape->variables = pav_slot(pav_search_slot(search, e));
    const pav_expr *operands[] = {e->a, e->b, e->c, e->d};
    for (int i = 0; i < PAV_MAX_ARITY && operands[i]; i++) {
        pav_shape part = pav_search_shape(search, operands[i]);
        shape->variables |= part.variables;
        shape->size = MIN(shape->size + part.size, SIZE_CAP);
        shape->analytic |= part.analytic;
    }
    g_hash_table_insert(search->shapes, (void *)e, shape);
    return *shape;
}

pav_slots pav_case_slots_of(pav_case *c, const pav_expr *e) {
    pav_slots written = pav_search_shape(c->search, e).variables, slots = 0;
    PAV_EACH_SLOT(x, written)
    slots |= c->values[x] ? pav_value_slots(c->algebra, c->values[x]) : pav_slot(x);
    return slots;
}

pav_slots pav_case_pending_slots(pav_case *c) {
    pav_slots slots = 0;
    for (guint i = 0; i < c->pending->len; i++)
        slots |= pav_case_slots_of(c, c->pending->pdata[i]);
    return slots;
}

static void set_value(pav_case *c, int slot, const pav_ratfun *value) {
    c->values[slot] = value;
    c->bound = value ? c->bound | pav_slot(slot) : c->bound & ~pav_slot(slot);
    if (value && pav_case_is_integer(c, slot) && !pav_value_slots(c->algebra, value))
        c->empty |= !fmpz_mpoly_is_one(value->den, c->algebra->ring.ctx);
}

static const pav_ratfun *poly_at(pav_case *c, const pav_poly *poly, int slot) {
    const pav_ratfun *value = pav_value_poly(c->algebra, poly->p);
    return pav_value_substitute(c->algebra, value, slot, c->values[slot]);
}

/* A fact that the bounds imply is worth carrying through a change of variables while it is small:
 * afterwards its sign may be hard to see. */
static bool is_worth_restating(const pav_case *c, const pav_sign_fact *fact, int slot) {
    enum { SMALL = 40 };
    if (pav_fact_is_active(fact))
        return true;
    return pav_fact_signs(fact) != PAV_ANY_SIGN && fact->poly->p->length <= SMALL &&
           !pav_poly_is_threshold(c->algebra, fact->poly) &&
           pav_value_slots(c->algebra, c->values[slot]) != 0;
}

static void restate_facts(pav_case *c, int slot) {
    g_autoptr(GArray) old = c->facts;
    c->facts = g_array_sized_new(FALSE, FALSE, sizeof(pav_sign_fact), old->len);
    const pav_sign_fact *facts = (const pav_sign_fact *)(void *)old->data;
    for (guint i = 0; i < old->len; i++)
        if (!(facts[i].poly->slots & pav_slot(slot)))
            g_array_append_val(c->facts, facts[i]);
    pav_case_assume_range(c, c->values[slot], &c->box[slot]);
    for (guint i = 0; i < old->len && !c->empty; i++)
        if ((facts[i].poly->slots & pav_slot(slot)) && is_worth_restating(c, &facts[i], slot))
            pav_case_assume(c, poly_at(c, facts[i].poly, slot), pav_fact_signs(&facts[i]));
}

static void restate_constraint(pav_case *c, pav_constraint constraint, int slot) {
    const pav_product *old = constraint.product,
                      *product = pav_product_new(c->algebra, old->sign, 0);
    for (size_t i = 0; i < old->count; i++) {
        const pav_product *base = pav_case_factors(c, poly_at(c, old->powers[i].base, slot));
        product = pav_product_times(c->algebra, product, base);
        if (old->powers[i].exponent % 2 == 0)
            product = pav_product_times(c->algebra, product, base);
    }
    pav_case_assume_product(c, product, constraint.signs);
}

void pav_case_bind(pav_case *c, int slot, const pav_ratfun *value) {
    for (int x = 0; x < c->search->slot_count; x++)
        if (c->values[x])
            set_value(c, x, pav_value_substitute(c->algebra, c->values[x], slot, value));
    set_value(c, slot, value);
    c->roots[slot] = NULL;
    if (pav_case_is_integer(c, slot) && (pav_value_slots(c->algebra, value) & ~c->integers))
        c->relaxed = true; /* so that no real slot is ever secretly discrete */
    for (guint i = 0; i < c->atoms->len; i++) {
        pav_atom *atom = &g_array_index(c->atoms, pav_atom, i);
        atom->a = pav_value_substitute(c->algebra, atom->a, slot, value);
        atom->b = pav_value_substitute(c->algebra, atom->b, slot, value);
        atom->value = pav_value_substitute(c->algebra, atom->value, slot, value);
    }
    g_hash_table_remove_all(c->read);
    g_hash_table_remove_all(c->factored);
    c->epoch++;
    g_autoptr(GArray) constraints = c->constraints;
    c->constraints = g_array_new(FALSE, FALSE, sizeof(pav_constraint));
    restate_facts(c, slot);
    for (guint i = 0; i < constraints->len && !c->empty; i++) {
        pav_constraint constraint = g_array_index(constraints, pav_constraint, i);
        if (pav_product_slots(constraint.product) & pav_slot(slot))
            restate_constraint(c, constraint, slot);
        else
            g_array_append_val(c->constraints, constraint);
    }
}
