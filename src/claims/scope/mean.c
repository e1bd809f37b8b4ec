#include "claims/scope/mean.h"

#include "claims/scope/process.h"

#include <string.h>

static void random_parts(GPtrArray *parts, const pav_node *node, void *laws) {
    if (node->kind == PAV_NODE_RANDOM)
        g_ptr_array_add(parts, g_hash_table_lookup(laws, node));
    else if (pav_node_holds(node, PAV_NODE_RANDOM))
        pav_value_parts(parts, node, NULL);
}

GPtrArray *pav_randoms_in(const pav_builder *b, const pav_node *e) {
    g_autoptr(GPtrArray) nodes = pav_node_walk(&e, 1, random_parts, b->laws);
    GPtrArray *randoms = g_ptr_array_new();
    for (guint i = 0; i < nodes->len; i++)
        if (((const pav_node *)nodes->pdata[i])->kind == PAV_NODE_RANDOM)
            g_ptr_array_add(randoms, nodes->pdata[i]);
    return randoms;
}

/* What the form of a formula shows. Only a formula in random variables of named laws is polynomial.
 */
enum { TOTAL = 1, NOT_NEGATIVE = 2, POLYNOMIAL = 4, CERTAIN = 8 };

static unsigned form_of(const pav_builder *b, const pav_node *e, GHashTable *known);

static bool is_natural(const pav_node *e) {
    return e->kind == PAV_NODE_NUMBER && mpz_cmp_ui(mpq_denref(e->value), 1) == 0;
}

static unsigned form_of_operation(const pav_builder *b, const pav_node *e, GHashTable *known) {
    unsigned all = ~0U;
    for (size_t i = 0; i < e->count; i++)
        all &= form_of(b, e->operands[i], known);
    unsigned first = e->count ? form_of(b, e->operands[0], known) : all,
             plain = all & CERTAIN ? CERTAIN | POLYNOMIAL : 0;
    const char *name = e->kind == PAV_NODE_FUNCTION ? e->function->name : "";
    if (e->kind == PAV_NODE_NUMBER || e->kind == PAV_NODE_PI || e->kind == PAV_NODE_ADD ||
        e->kind == PAV_NODE_MUL)
        return all;
    if (e->kind == PAV_NODE_VARIABLE || e->kind == PAV_NODE_NEG || e->kind == PAV_NODE_SUB)
        return all & ~(unsigned)NOT_NEGATIVE;
    if (e->kind == PAV_NODE_DIV)
        return (all & NOT_NEGATIVE) | plain |
               (form_of(b, e->operands[1], known) & CERTAIN ? first & POLYNOMIAL : 0);
    if (e->kind == PAV_NODE_POW && is_natural(e->operands[1]))
        return first | (mpz_even_p(mpq_numref(e->operands[1]->value)) ? NOT_NEGATIVE : 0);
    if (e->kind == PAV_NODE_POW)
        return (first & NOT_NEGATIVE) | plain;
    if (e->kind == PAV_NODE_IF || (pav_node_is_condition(e) && !pav_node_is_binder(e)))
        return (all & TOTAL) | plain | (e->kind == PAV_NODE_IF ? all & NOT_NEGATIVE : NOT_NEGATIVE);
    return strcmp(name, "exp") == 0 || strcmp(name, "abs") == 0
               ? (all & TOTAL) | NOT_NEGATIVE | plain
               : plain;
}

static unsigned form_of(const pav_builder *b, const pav_node *e, GHashTable *known) {
    void *form = NULL;
    if (g_hash_table_lookup_extended(known, e, NULL, &form))
        return GPOINTER_TO_UINT(form);
    unsigned found = 0;
    if (e->kind == PAV_NODE_RANDOM) {
        const pav_node *law = g_hash_table_lookup(b->laws, e);
        found = TOTAL | (form_of(b, law->operands[2], known) & NOT_NEGATIVE) |
                (e->variable->needs && !pav_node_holds(law, PAV_NODE_RANDOM) ? POLYNOMIAL : 0);
    } else {
        found = e->body ? form_of(b, e->body, known) : form_of_operation(b, e, known);
    }
    g_hash_table_insert(known, (void *)e, GUINT_TO_POINTER(found));
    return found;
}

static bool has_form(const pav_builder *b, const pav_node *e, unsigned any) {
    g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
    return e && (form_of(b, e, known) & any);
}

/* An outcome of chance 0 does not count, even if the formula is undefined there. The text lets the
 * prover try a plain product. */
static const pav_node *weighted(pav_builder *b, const pav_node *chance, const pav_node *e,
                                bool total) {
    if (total)
        return PAV_BUILD(b, MUL, chance, e);
    return pav_build(b, (pav_node){.kind = PAV_NODE_FUNCTION,
                                   .text = "weighted",
                                   .function = pav_function_find("weighted"),
                                   .operands = (const pav_node *[]){chance, e},
                                   .count = 2});
}

/* The sums and integrals, with the earliest random variable outermost. */
static const pav_node *average(pav_builder *b, const pav_node *e) {
    g_autoptr(GPtrArray) randoms = e ? pav_randoms_in(b, e) : g_ptr_array_new();
    bool total = has_form(b, e, TOTAL);
    for (guint i = randoms->len; i-- > 0;) {
        const pav_node *random = randoms->pdata[i], *law = g_hash_table_lookup(b->laws, random);
        const pav_node *own =
            pav_build_own(b, (pav_declared){.name = random->variable->name,
                                            .integer = law->kind == PAV_NODE_SUM});
        const pav_node *chance = pav_build_with(b, law->operands[0], law->operands + 1, &own, 1);
        const pav_node *operands[] = {
            weighted(b, chance, pav_build_with(b, e, &random, &own, 1), total), own,
            law->operands[2], law->operands[3]};
        e = pav_build(b, (pav_node){.kind = law->kind,
                                    .text = law->kind == PAV_NODE_SUM ? "sum" : "integral",
                                    .operands = operands,
                                    .count = 4});
    }
    return e;
}

static const pav_node *fate(pav_builder *b, const pav_node *e, pav_signs signs) {
    return pav_build(
        b, (pav_node){.kind = PAV_NODE_CONVERGENCE, .signs = signs, .operands = &e, .count = 1});
}

static bool has_endless_law(const pav_builder *b, const GPtrArray *randoms) {
    bool found = false;
    for (guint i = 0; i < randoms->len; i++) {
        const pav_node *law = g_hash_table_lookup(b->laws, randoms->pdata[i]);
        found |= law->kind == PAV_NODE_INTEGRAL || pav_node_infinity(law->operands[2]) ||
                 pav_node_infinity(law->operands[3]);
    }
    return found;
}

/* A mean must converge absolutely. It does if that of the square converges, which is often easier
 * to show. Where it does not, the mean of the size stands in: it is undefined. */
static const pav_node *expectation(pav_builder *b, const pav_node *e) {
    g_autoptr(GPtrArray) randoms = e ? pav_randoms_in(b, e) : g_ptr_array_new();
    if (!has_endless_law(b, randoms) || has_form(b, e, NOT_NEGATIVE | POLYNOMIAL))
        return average(b, e);
    const pav_node *size = average(b, pav_build_call(b, "abs", e, NULL));
    const pav_node *square = average(b, PAV_BUILD(b, POW, e, pav_build_integer(b, 2)));
    return PAV_BUILD(b, IF, PAV_BUILD(b, OR, fate(b, square, PAV_ZERO), fate(b, size, PAV_ZERO)),
                     average(b, e), size);
}

const pav_node *pav_mean_converges(pav_builder *b, const pav_node *e, pav_signs signs) {
    g_autoptr(GPtrArray) randoms = pav_randoms_in(b, e);
    if (randoms->len != 1) {
        b->problem = "a mean can be compared with inf only if it is over one random variable";
        return NULL;
    }
    if (has_form(b, e, NOT_NEGATIVE))
        return fate(b, average(b, e), signs);
    if (signs == PAV_ZERO)
        return fate(b, average(b, pav_build_call(b, "abs", e, NULL)), signs);
    const pav_node *zero = pav_build_integer(b, 0);
    const pav_node *above = average(b, pav_build_call(b, "max", e, zero)),
                   *below = average(b, pav_build_call(b, "min", e, zero));
    return PAV_BUILD(b, AND, fate(b, above, signs == PAV_POSITIVE ? signs : PAV_ZERO),
                     fate(b, below, signs == PAV_NEGATIVE ? signs : PAV_ZERO));
}

static const pav_node *plus(pav_builder *b, const pav_node *sum, const pav_node *term, bool first) {
    return first ? term : PAV_BUILD(b, ADD, sum, term);
}

static const pav_node *one_step(pav_builder *b, const pav_chain_rules *process, const pav_node *e) {
    const pav_node *sum = NULL;
    for (size_t k = 0; k < process->line_count; k++) {
        const pav_process_line *line = &process->lines[k];
        const pav_node *then =
            pav_build_with(b, e, process->state, line->next, process->state_count);
        sum = plus(b, sum, weighted(b, line->chance, then, has_form(b, then, TOTAL)), k == 0);
    }
    return sum;
}

static void own_state(const pav_node **own, pav_builder *b, const pav_chain_rules *process) {
    for (size_t i = 0; i < process->state_count; i++)
        own[i] = pav_build_own(b, (pav_declared){.name = process->state[i]->variable->name,
                                                 .integer = process->state[i]->variable->integer});
}

/* The recursion A(n, state) = if(n = 0, e, the sum of weighted(chance, A(n - 1, next state))). */
static const pav_node *after_steps(pav_builder *b, const pav_chain_rules *process,
                                   const pav_node *mean) {
    size_t count = 1 + process->state_count;
    g_autofree const pav_node **operands = g_new(const pav_node *, 1 + 2 * count);
    g_autofree const pav_node **arguments = g_new(const pav_node *, count);
    const pav_node *left = operands[1] = pav_build_own(b, (pav_declared){.name = "n"}), *sum = NULL;
    own_state(operands + 2, b, process);
    pav_definition *own =
        pav_arena_copy(&b->source->tree->arena, mean->operands[0]->definition, sizeof *own);
    arguments[0] = PAV_BUILD(b, SUB, left, pav_build_integer(b, 1));
    for (size_t k = 0; k < process->line_count; k++) {
        memcpy(arguments + 1, process->lines[k].next, process->state_count * sizeof(void *));
        const pav_node *then = pav_build(b, (pav_node){.kind = PAV_NODE_SELF,
                                                       .definition = own,
                                                       .operands = arguments,
                                                       .count = count});
        sum = plus(b, sum, weighted(b, process->lines[k].chance, then, false), k == 0);
    }
    const pav_node *formula =
        PAV_BUILD(b, IF, pav_build_compare(b, left, PAV_ZERO, pav_build_integer(b, 0)),
                  mean->operands[2], sum);
    operands[0] = pav_build_with(b, formula, process->state, operands + 2, process->state_count);
    operands[1 + count] = mean->operands[1];
    memcpy(operands + 2 + count, process->start, process->state_count * sizeof(void *));
    return pav_build(b, (pav_node){.kind = PAV_NODE_RECURSION,
                                   .definition = own,
                                   .operands = operands,
                                   .count = 1 + 2 * count});
}

const pav_node *pav_mean_body(pav_builder *b, const pav_node *mean) {
    const pav_node *e = mean->operands[mean->count - 1];
    if (mean->count > 1) {
        pav_chain_rules process = pav_process_of(b->source->tree, mean->operands[0]);
        return mean->count == 2 ? one_step(b, &process, e) : after_steps(b, &process, mean);
    }
    if (pav_node_is_condition(e))
        return expectation(b,
                           PAV_BUILD(b, IF, e, pav_build_integer(b, 1), pav_build_integer(b, 0)));
    if (strcmp(mean->text, "E") == 0)
        return expectation(b, e);
    /* The first term is defined only if the second converges absolutely. */
    const pav_node *two = pav_build_integer(b, 2);
    return PAV_BUILD(b, SUB, average(b, PAV_BUILD(b, POW, e, two)),
                     PAV_BUILD(b, POW, average(b, e), two));
}

const pav_node *pav_bind_state(pav_builder *b, const pav_node *tends) {
    pav_chain_rules process = pav_process_of(b->source->tree, tends->operands[0]);
    g_autofree const pav_node **own = g_new(const pav_node *, process.state_count);
    own_state(own, b, &process);
    return pav_build_with(b, pav_build(b, *tends), process.state, own, process.state_count);
}
