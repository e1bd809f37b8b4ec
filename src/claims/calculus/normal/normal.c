#include "claims/calculus/normal/normal.h"

#include "claims/calculus/normal/nf.h"
#include "claims/search/cases/logic.h"

/* What one call may spend, and how many variables it may differentiate by in turn. */
enum { CALL_WORK = 30000000, INEQUALITY_WORK = 5000000, SLOPES = 3 };

static int64_t reserve_of(const pav_context *context) {
    return MAX(context->shared->work - CALL_WORK, 0);
}

typedef struct {
    const pav_expr *e, *form;
} rewriting;

static void rewrite(pav_nf *n, void *data) {
    rewriting *r = data;
    pav_nf_value value = pav_nf_read(n, r->e);
    r->form =
        n->empty ? NULL : pav_nf_write(n, pav_nf_is_zero(n, value) ? pav_nf_integer(n, 0) : value);
}

const pav_expr *pav_normal_form(pav_context *context, const pav_expr *e) {
    g_auto(pav_nf_case) c;
    pav_nf_case_init(&c, NULL, context, reserve_of(context));
    rewriting r = {e, NULL};
    return pav_nf_run(&c, rewrite, &r) && r.form ? r.form : e;
}

bool pav_normal_equal(pav_context *context, const pav_expr *a, const pav_expr *b) {
    return a == b ||
           pav_nf_holds(context, reserve_of(context),
                        pav_expr_binary(context->pool, PAV_OP_SUB, a, b), PAV_ZERO, SLOPES);
}

bool pav_normal_is_defined(pav_context *context, const pav_expr *e) {
    return pav_nf_is_defined(context, reserve_of(context), e, false);
}

typedef struct {
    pav_context *context;
    int64_t reserve;
    bool excuse_poles;
} demand;

static bool shows(demand d, const pav_expr *condition, bool truth);

static bool is_decided(demand d, const pav_expr *condition) {
    if (condition->op == PAV_OP_COMPARE)
        return pav_nf_is_defined(
            d.context, d.reserve,
            pav_expr_binary(d.context->pool, PAV_OP_SUB, condition->a, condition->b), false);
    return is_decided(d, condition->a) && (!condition->b || is_decided(d, condition->b));
}

/* That `then` has its truth wherever `premise`, which must be true or false, has its own. */
static bool follows(demand d, const pav_expr *premise, bool given, const pav_expr *then,
                    bool truth) {
    if (!is_decided(d, premise))
        return false;
    g_autoptr(pav_context) inner = pav_context_within(
        d.context, given ? premise : pav_expr_unary(d.context->pool, PAV_OP_NOT, premise));
    d.context = inner;
    return shows(d, then, truth);
}

static bool shows(demand d, const pav_expr *condition, bool truth) {
    const pav_expr *a = condition->a, *b = condition->b;
    if (condition->op == PAV_OP_COMPARE) {
        const pav_expr *gap = pav_expr_binary(d.context->pool, PAV_OP_SUB, a, b);
        return pav_nf_holds(d.context, d.reserve, gap,
                            truth ? condition->signs : PAV_ANY_SIGN & ~condition->signs, SLOPES) &&
               pav_nf_is_defined(d.context, d.reserve, gap, d.excuse_poles);
    }
    if (condition->op == PAV_OP_NOT)
        return shows(d, a, !truth);
    if (condition->op == PAV_OP_IFF)
        return follows(d, a, true, b, truth) && follows(d, a, false, b, !truth);
    bool first = truth != (condition->op == PAV_OP_IMPLIES);
    if (truth == (condition->op == PAV_OP_AND))
        return shows(d, a, first) && shows(d, b, truth);
    return follows(d, a, !first, b, truth) || follows(d, b, !truth, a, first);
}

static bool demonstrates(demand d, const pav_expr *condition) {
    GArray *citations = d.context->shared->citations;
    guint before = citations->len;
    bool shown = condition->depth < PAV_NF_MAX_DEPTH && shows(d, condition, true);
    g_array_set_size(citations, shown ? citations->len : before);
    return shown;
}

bool pav_normal_proves(pav_context *context, const pav_expr *condition) {
    return demonstrates((demand){context, reserve_of(context), false}, condition);
}

bool pav_normal_concludes(pav_context *context, const pav_expr *condition) {
    return demonstrates((demand){context, reserve_of(context), true}, condition);
}

/* The solver does as well on polynomials. An inequality seldom gains, so it gets little work. */
static int64_t work_deserved(const pav_expr *conclusion) {
    g_autoptr(GPtrArray) nodes = pav_expr_nodes(&conclusion, 1);
    bool analytic = false, equation = false;
    for (guint i = 0; i < nodes->len; i++) {
        const pav_expr *e = nodes->pdata[i];
        analytic |= pav_node_is_analytic(e);
        equation |= e->op == PAV_OP_COMPARE && (e->signs == PAV_ZERO || e->signs == PAV_NONZERO);
    }
    return !analytic ? 0 : equation ? INT64_MAX : INEQUALITY_WORK;
}

bool pav_by_normal_form(pav_context *context, const pav_statement *statement) {
    const pav_expr *conclusion = pav_context_lower(context, pav_statement_conclusion(statement));
    int64_t work = MIN(work_deserved(conclusion), context->shared->work);
    if (!work || !demonstrates((demand){context, context->shared->work - work, true}, conclusion))
        return false;
    pav_context_cite(context, "normal form", NULL);
    return true;
}
