/* Matching only guesses a fact's parameters. Any values that meet its conditions give a true
 * instance, and the caller checks that the instances add up to its integrand. */
#include "claims/calculus/integrals/table.h"

#include "claims/calculus/facts.h"
#include "claims/terms/walk.h"

enum { MAX_EQUATIONS = 24 };

/* A fact in x and the workshop's parameters, which stand for its variables in their order. */
typedef struct {
    const pav_standard_fact *fact;
    pav_instance terms;
    pav_range_piece range;
    pav_summand key; /* the first summand of the integrand */
    GArray *conditions;
    unsigned parameters; /* a bit for each */
} pattern;

/* Terms that are to be zero. */
typedef struct {
    const pav_expr *gaps[MAX_EQUATIONS];
    size_t count;
} equations;

static void require(pav_workshop *w, pattern *p, const pav_expr *condition) {
    if (!pav_workshop_varies(w, condition))
        g_array_append_val(p->conditions, condition);
}

static void require_domain(pav_workshop *w, pattern *p, pav_context *scope,
                           const pav_quantified *variable) {
    const pav_domain_end ends[] = {variable->low, variable->high};
    for (int i = 0; i < 2; i++)
        if (ends[i].at)
            require(
                w, p,
                pav_expr_compare(w->pool, pav_context_lower(scope, variable->node),
                                 (i ? PAV_NEGATIVE : PAV_POSITIVE) | (ends[i].open ? 0 : PAV_ZERO),
                                 pav_context_lower(scope, ends[i].at)));
}

static const pav_expr *end_of(pav_context *scope, const pav_node *end) {
    return pav_node_infinity(end) ? NULL : pav_context_lower(scope, end);
}

/* A fact is `integral(f, t, low, high) = value`, with low < high, or `partial(F, t) = f`.
 * Conditions on t are left to the check of the antiderivative. */
static void lower_pattern(pav_workshop *w, pattern *p) {
    const pav_statement *statement = &p->fact->statement;
    const pav_node *const *sides = pav_statement_conclusion(statement)->operands,
                          *const *parts = sides[0]->operands;
    bool definite = sides[0]->kind == PAV_NODE_INTEGRAL;
    g_autoptr(pav_context) scope = pav_context_within(w->context, NULL);
    pav_context_bind(scope, parts[1], w->x);
    g_assert(statement->variable_count <= PAV_FACT_PARAMETERS);
    for (size_t i = 0; i < statement->variable_count; i++) {
        bool free = definite || statement->variables[i].node != parts[2];
        pav_context_bind(scope, statement->variables[i].node, free ? w->parameters[i] : w->x);
        p->parameters |= (unsigned)free << i;
    }
    p->conditions = pav_workshop_array(w, sizeof(void *));
    for (size_t i = 0; i < statement->variable_count; i++)
        require_domain(w, p, scope, &statement->variables[i]);
    for (size_t i = 0; i < statement->hypothesis_count; i++)
        require(w, p, pav_context_lower(scope, statement->conditions[i]));
    const pav_expr *inner = pav_context_lower(scope, parts[0]),
                   *right = pav_context_lower(scope, sides[1]);
    p->terms = definite ? (pav_instance){inner, right, NULL} : (pav_instance){right, NULL, inner};
    if (definite)
        p->range = (pav_range_piece){end_of(scope, parts[2]), end_of(scope, parts[3])};
    const GArray *expansion = pav_expansion_of(w, p->terms.integrand);
    p->key = expansion->len ? *pav_summand_at(expansion, 0) : (pav_summand){.coefficient = w->one};
}

static GArray *patterns_of(pav_workshop *w) {
    if (w->patterns)
        return w->patterns;
    for (size_t i = 0; i < PAV_FACT_PARAMETERS; i++)
        w->parameters[i] = pav_context_variable(w->context, "parameter", false);
    w->patterns = pav_workshop_array(w, sizeof(pattern));
    for (const pav_standard_fact *fact = pav_facts_of("integrals"); fact->claim; fact++)
        g_array_append_val(w->patterns, ((pattern){.fact = fact}));
    return w->patterns;
}

static bool equate(pav_workshop *w, equations *q, const pav_expr *wanted, const pav_expr *found) {
    if (!wanted || !found || wanted->value || q->count == MAX_EQUATIONS)
        return wanted == found;
    q->gaps[q->count++] = pav_workshop_join(w, wanted, '-', found);
    return true;
}

static bool match_factors(pav_workshop *w, equations *q, const pav_summand *wanted,
                          const pav_summand *found);

/* A summand that is not found has the coefficient 0. */
static bool match_sums(pav_workshop *w, equations *q, const pav_expr *wanted_sum,
                       const pav_expr *found_sum) {
    GArray *wanted = pav_expansion_of(w, wanted_sum), *found = pav_expansion_of(w, found_sum);
    for (guint i = 0; i < wanted->len; i++) {
        const pav_summand *s = pav_summand_at(wanted, i);
        const pav_expr *coefficient = w->zero;
        for (guint j = 0; j < found->len && coefficient == w->zero; j++) {
            const pav_summand *candidate = pav_summand_at(found, j);
            if (s->count == candidate->count && match_factors(w, q, s, candidate)) {
                coefficient = candidate->coefficient;
                g_array_remove_index(found, j);
            }
        }
        if (!equate(w, q, s->coefficient, coefficient))
            return false;
    }
    return found->len == 0;
}

static bool match_bases(pav_workshop *w, equations *q, const pav_expr *wanted,
                        const pav_expr *found) {
    if (wanted->op != found->op || wanted->function != found->function || wanted == found)
        return wanted == found;
    if (wanted->op == PAV_OP_ADD)
        return match_sums(w, q, wanted, found);
    return match_sums(w, q, wanted->a, found->a) &&
           (!wanted->b || match_sums(w, q, wanted->b, found->b));
}

/* A factor that is not found has the exponent 0. Failure leaves the equations as they were. */
static bool match_factors(pav_workshop *w, equations *q, const pav_summand *wanted,
                          const pav_summand *found) {
    size_t before = q->count;
    unsigned left = (1U << found->count) - 1;
    bool fits = found->count <= wanted->count;
    for (size_t i = 0; i < wanted->count && fits; i++) {
        pav_raised factor = wanted->factors[i];
        bool seen = false;
        for (size_t j = 0; j < found->count && !seen; j++) {
            size_t mark = q->count;
            seen = left >> j & 1 && equate(w, q, factor.exponent, found->factors[j].exponent) &&
                   match_bases(w, q, factor.base, found->factors[j].base);
            q->count = seen ? q->count : mark;
            left &= ~((unsigned)seen << j);
        }
        fits = seen || equate(w, q, factor.exponent, w->zero);
    }
    q->count = fits && !left ? q->count : before;
    return fits && !left;
}

static const pav_expr *filled(pav_workshop *w, const pav_expr *e, const pav_expr *const *values) {
    return pav_expr_substitute(w->pool, e, w->parameters, values, PAV_FACT_PARAMETERS);
}

/* Solves the equations that have one unknown, until none is left. */
static bool solve(pav_workshop *w, const pav_expr **values, const equations *q, unsigned unknown) {
    for (unsigned before = 0; unknown && unknown != before;) {
        before = unknown;
        for (size_t i = 0; i < q->count; i++) {
            unsigned used = 0;
            for (unsigned j = 0; j < PAV_FACT_PARAMETERS; j++)
                used |= (unsigned)(unknown >> j & 1 && pav_expr_uses(q->gaps[i], w->parameters[j]))
                        << j;
            if (__builtin_popcount(used) != 1)
                continue;
            int j = __builtin_ctz(used);
            const pav_expr *root = pav_workshop_solve(w, filled(w, q->gaps[i], values), values[j]);
            values[j] = root ? root : values[j];
            unknown &= root ? ~used : ~0U;
        }
    }
    return !unknown;
}

/* An antiderivative with a whole parameter is a recurrence, which ends only from a number. */
static bool admits(pav_workshop *w, const pattern *p, const pav_expr *const *values) {
    const pav_statement *statement = &p->fact->statement;
    for (size_t i = 0; i < statement->variable_count; i++)
        if (pav_workshop_varies(w, values[i]) ||
            (statement->variables[i].node->variable->integer &&
             !(values[i]->whole && (values[i]->value || p->terms.value))))
            return false;
    const pav_expr *question = w->question, *open = NULL;
    for (guint i = 0; i < p->conditions->len; i++) {
        const pav_expr *condition = g_array_index(p->conditions, const pav_expr *, i);
        w->question = NULL;
        bool refuted = !pav_workshop_holds(w, filled(w, condition, values)) && !w->question;
        open = open ? open : w->question;
        w->question = question;
        if (refuted)
            return false;
    }
    w->question = question ? question : open;
    return !open;
}

static bool same_end(pav_workshop *w, const pav_expr *wanted, const pav_expr *found,
                     const pav_expr *const *values) {
    wanted = wanted ? filled(w, wanted, values) : NULL;
    return wanted == found ||
           pav_context_proves(w->context, pav_expr_compare(w->pool, wanted, PAV_ZERO, found));
}

static bool match(pav_instance *out, pav_workshop *w, const pattern *p, const pav_summand *summand,
                  const pav_range_piece *range) {
    equations q = {.count = 0};
    const pav_expr *values[PAV_FACT_PARAMETERS];
    for (size_t i = 0; i < PAV_FACT_PARAMETERS; i++)
        values[i] = w->parameters[i];
    if ((p->terms.value &&
         !(equate(w, &q, p->range.low, range->low) && equate(w, &q, p->range.high, range->high))) ||
        !match_factors(w, &q, &p->key, summand) || !solve(w, values, &q, p->parameters))
        return false;
    const pav_expr *integrand = filled(w, p->terms.integrand, values);
    const pav_summand *part = pav_expansion_find(pav_expansion_of(w, integrand), summand);
    if (!part ||
        (p->terms.value && !(same_end(w, p->range.low, range->low, values) &&
                             same_end(w, p->range.high, range->high, values))) ||
        !admits(w, p, values))
        return false;
    const pav_expr *multiple = pav_workshop_reckon(w, summand->coefficient, '/', part->coefficient);
    const pav_expr *result = pav_workshop_join(
        w, multiple, '*',
        filled(w, p->terms.value ? p->terms.value : p->terms.antiderivative, values));
    *out = (pav_instance){pav_workshop_join(w, multiple, '*', integrand),
                          p->terms.value ? result : NULL, p->terms.value ? NULL : result};
    return !pav_workshop_varies(w, multiple);
}

bool pav_table_match(pav_instance *out, pav_workshop *w, const pav_summand *summand,
                     const pav_range_piece *range) {
    GArray *patterns = patterns_of(w);
    for (guint i = 0; i < patterns->len; i++) {
        pattern *p = &g_array_index(patterns, pattern, i);
        const pav_node *left = pav_statement_conclusion(&p->fact->statement)->operands[0];
        if (left->kind == PAV_NODE_INTEGRAL &&
            (!range || !range->low != !!pav_node_infinity(left->operands[2]) ||
             !range->high != !!pav_node_infinity(left->operands[3])))
            continue;
        if (!p->conditions)
            lower_pattern(w, p);
        if (!match(out, w, p, summand, range))
            continue;
        /* An antiderivative is checked, so no proof rests on its fact. */
        if (out->value)
            pav_context_cite(w->context, p->fact->claim->id, p->fact->claim->cite);
        return true;
    }
    return false;
}
