#include "claims/search/boxes/slopes.h"

#include "claims/lower/derivative.h"
#include "claims/search/boxes/cell.h"

/* What is known of one partial derivative. */
typedef struct {
    const pav_expr *formula;
    pav_slopes *slopes; /* its own, made when first needed */
    bool defined;       /* on the last box */
    pav_span span;
} partial;

struct pav_slopes {
    pav_pool *pool;
    const pav_expr *const *variables;
    size_t count;
    int order; /* of the highest derivative to use */
    partial *partials;
    pav_evaluator *value;
    pav_evaluator *gradient; /* its roots are the derivatives, then the tests of choices */
    size_t test_count;
    bool continuous; /* wherever it is defined, so that an open end may be expanded about */
    pav_range *centre;
    mpq_t *middles;
};

pav_outcome pav_span_run(pav_evaluator *evaluator, const pav_range *box, size_t count,
                         int64_t *work) {
    pav_box_spend(work, PAV_SPAN_COST * (double)(pav_evaluator_size(evaluator) + count + 1));
    for (size_t i = 0; i < count; i++)
        pav_span_set_range(pav_evaluator_input(evaluator, i), &box[i]);
    return pav_evaluator_run(evaluator);
}

/* Higher derivatives multiply in number and in size, so only short formulas get them. */
static int order_for(const pav_expr *formula, size_t size) {
    g_autoptr(GPtrArray) used = pav_expr_variables(&formula, 1);
    return size > 100 || used->len > 2 ? 1 : used->len == 2 ? 2 : 4;
}

/* 0^0 is 1, so a power jumps if its base and its exponent can vanish together. */
static bool is_jumping_power(const pav_expr *node) {
    return node->op == PAV_OP_POW && !node->b->value &&
           (!node->a->value || pav_expr_is(node->a, 0));
}

pav_slopes *pav_slopes_new(pav_pool *pool, const pav_expr *formula,
                           const pav_expr *const *variables, size_t count) {
    pav_slopes *slopes = g_new(pav_slopes, 1);
    *slopes = (pav_slopes){.pool = pool,
                           .variables = variables,
                           .count = count,
                           .partials = g_new0(partial, count),
                           .continuous = true,
                           .centre = g_new(pav_range, count),
                           .middles = pav_rationals_new(count)};
    g_autoptr(GPtrArray) roots = g_ptr_array_new();
    for (size_t i = 0; i < count; i++) {
        const pav_expr *derivative = pav_expr_derivative(pool, formula, variables[i]);
        slopes->partials[i].formula = derivative;
        pav_span_init(&slopes->partials[i].span);
        g_ptr_array_add(roots, (void *)derivative);
    }
    g_autoptr(GPtrArray) nodes = pav_expr_nodes(&formula, 1);
    for (size_t i = 0; i < nodes->len; i++) {
        const pav_expr *node = nodes->pdata[i];
        bool jumps = node->op == PAV_OP_IF;
        if (jumps)
            g_ptr_array_add(roots, (void *)node->a);
        if (jumps || is_jumping_power(node) || (node->function && !node->function->continuous))
            slopes->continuous = false;
    }
    slopes->order = order_for(formula, nodes->len);
    slopes->test_count = roots->len - count;
    slopes->value = pav_evaluator_new(pav_arith_span(), &formula, 1, variables, count);
    slopes->gradient = pav_evaluator_new(pav_arith_span(), (const pav_expr *const *)roots->pdata,
                                         roots->len, variables, count);
    return slopes;
}

void pav_slopes_free(pav_slopes *slopes) {
    pav_evaluator_free(slopes->value);
    pav_evaluator_free(slopes->gradient);
    pav_rationals_free(slopes->middles, slopes->count);
    for (size_t i = 0; i < slopes->count; i++) {
        g_clear_pointer(&slopes->partials[i].slopes, pav_slopes_free);
        pav_span_clear(&slopes->partials[i].span);
    }
    g_free(slopes->partials);
    g_free(slopes->centre);
    g_free(slopes);
}

static const pav_span *defined_root(const pav_evaluator *evaluator, size_t root) {
    const pav_result *result = pav_evaluator_root(evaluator, root);
    return result->outcome == PAV_DEFINED ? result->value : NULL;
}

static const pav_span *slope_along(const pav_slopes *slopes, size_t side) {
    return slopes->partials[side].defined ? &slopes->partials[side].span : NULL;
}

static bool may_jump(const pav_slopes *slopes) {
    for (size_t i = 0; i < slopes->test_count; i++) {
        const pav_span *test = defined_root(slopes->gradient, slopes->count + i);
        if (!test || pav_span_signs(test) & PAV_ZERO)
            return true;
    }
    return false;
}

/* The coordinate to expand about for a lower or an upper bound, or NULL to keep the whole side. */
static mpq_srcptr anchor(pav_slopes *slopes, size_t side, const pav_range *range, bool upper) {
    const pav_span *slope = slope_along(slopes, side);
    if (!slope || pav_range_is_point(range))
        return NULL;
    pav_signs signs = pav_span_signs(slope);
    bool high = upper != ((signs & PAV_NEGATIVE) != 0);
    if (signs != PAV_ANY_SIGN && (slopes->continuous || pav_range_has_end(range, high)))
        return high ? range->high : range->low;
    if (!range->low || !range->high || !mpfi_bounded_p(slope->hull))
        return NULL;
    pav_range_middle(slopes->middles[side], range);
    return slopes->middles[side];
}

static mpq_srcptr distance(mpq_ptr out, mpq_srcptr end, mpq_srcptr from) {
    if (end)
        mpq_sub(out, end, from);
    return end ? out : NULL;
}

static pav_signs expand(pav_slopes *slopes, const pav_range *box, bool upper, int64_t *work) {
    pav_arith arith = pav_arith_span();
    g_auto(pav_span) sum, step, term, next;
    pav_span_init(&sum);
    pav_span_init(&step);
    pav_span_init(&term);
    pav_span_init(&next);
    mpq_t *offsets = pav_rationals_new(2);
    arith.methods->set_rational(&sum, offsets[0], &arith);
    for (size_t i = 0; i < slopes->count; i++) {
        mpq_srcptr at = anchor(slopes, i, &box[i], upper);
        slopes->centre[i] = at ? (pav_range){.low = at, .high = at} : box[i];
        if (!at)
            continue;
        pav_range offset = box[i];
        offset.low = distance(offsets[0], offset.low, at);
        offset.high = distance(offsets[1], offset.high, at);
        pav_span_set_range(&step, &offset);
        arith.methods->mul(&term, slope_along(slopes, i), &step, &arith);
        arith.methods->add(&next, &sum, &term, &arith);
        arith.methods->set(&sum, &next, &arith);
    }
    pav_rationals_free(offsets, 2);
    pav_box_spend(work, 5.0 * PAV_SPAN_COST * (double)slopes->count);
    if (pav_span_run(slopes->value, slopes->centre, slopes->count, work) != PAV_DEFINED)
        return PAV_ANY_SIGN;
    arith.methods->add(&next, defined_root(slopes->value, 0), &sum, &arith);
    return pav_span_signs(&next);
}

static long effect_along(const pav_slopes *slopes, size_t side) {
    const pav_span *slope = slope_along(slopes, side);
    if (!slope)
        return PAV_UNBOUNDED_EFFECT;
    const pav_span *range = pav_evaluator_input(slopes->gradient, side);
    MPFR_DECL_INIT(effect, 32);
    MPFR_DECL_INIT(width, 32);
    mpfi_mag(effect, slope->hull);
    mpfi_diam_abs(width, range->hull);
    if (mpfr_zero_p(effect) || mpfr_zero_p(width))
        return LONG_MIN;
    mpfr_mul(effect, effect, width, MPFR_RNDU);
    return mpfr_number_p(effect) ? mpfr_get_exp(effect) : PAV_UNBOUNDED_EFFECT;
}

static void enclose_partials(pav_slopes *slopes, const pav_range *box, int64_t *work) {
    pav_span_run(slopes->gradient, box, slopes->count, work);
    pav_arith arith = pav_arith_span();
    bool smooth = !may_jump(slopes);
    for (size_t i = 0; i < slopes->count; i++) {
        partial *own = &slopes->partials[i];
        const pav_span *span = defined_root(slopes->gradient, i);
        own->defined = smooth && span;
        if (own->defined)
            arith.methods->set(&own->span, span, &arith);
    }
}

/* Whether the sign of some derivative has come to light from its own slopes. */
static bool sharpen_partials(pav_slopes *slopes, const pav_range *box, int64_t *work) {
    bool gained = false;
    for (size_t i = 0; i < slopes->count && slopes->order > 1; i++) {
        partial *own = &slopes->partials[i];
        if (!own->defined || pav_span_signs(&own->span) != PAV_ANY_SIGN)
            continue;
        if (!own->slopes) {
            own->slopes =
                pav_slopes_new(slopes->pool, own->formula, slopes->variables, slopes->count);
            own->slopes->order = MIN(own->slopes->order, slopes->order - 1);
        }
        pav_signs signs =
            pav_slopes_signs(NULL, own->slopes, box, PAV_ANY_SIGN, PAV_NONNEGATIVE, work);
        pav_span_keep_signs(&own->span, signs);
        gained = gained || signs != PAV_ANY_SIGN;
    }
    return gained;
}

static bool is_open(pav_signs signs, pav_signs wanted) {
    return signs & wanted && signs & ~wanted;
}

/* The bound that would show `wanted` comes first. */
static pav_signs narrow(pav_slopes *slopes, const pav_range *box, pav_signs signs, pav_signs wanted,
                        int64_t *work) {
    bool upper = !(wanted & PAV_POSITIVE);
    for (int pass = 0; pass < 2 && is_open(signs, wanted); pass++)
        signs &= expand(slopes, box, upper != pass, work);
    return signs;
}

pav_signs pav_slopes_signs(long *effects, pav_slopes *slopes, const pav_range *box, pav_signs signs,
                           pav_signs wanted, int64_t *work) {
    enclose_partials(slopes, box, work);
    for (size_t i = 0; effects && i < slopes->count; i++)
        effects[i] = effect_along(slopes, i);
    signs = narrow(slopes, box, signs, wanted, work);
    if (is_open(signs, wanted) && sharpen_partials(slopes, box, work))
        signs = narrow(slopes, box, signs, wanted, work);
    return signs;
}
