/* Lazard's projection: leading and trailing coefficients, discriminants and resultants. */
#include "claims/search/cases/moves.h"

#include "base/arith/product.h"
#include "claims/search/boxes/sign.h"

#include <math.h>

typedef struct {
    pav_case *c;
    GPtrArray *polys; /* irreducible, and distinct */
    GHashTable *seen;
    bool able;
} projection;

/* A factor with no zero in the box cuts nothing that matters. */
static void add_factors(projection *p, const fmpz_mpoly_t poly) {
    pav_algebra *algebra = p->c->algebra;
    const pav_product *product = pav_product_of(algebra, poly);
    for (size_t i = 0; i < product->count; i++) {
        const pav_poly *base = product->powers[i].base;
        if (!g_hash_table_add(p->seen, (void *)base) ||
            !(pav_box_coefficient_signs(base->p, p->c->box, algebra->ring.ctx,
                                        &algebra->ring.work) &
              PAV_ZERO))
            continue;
        p->able &= pav_poly_is_irreducible(base);
        g_ptr_array_add(p->polys, (void *)base);
    }
    p->able &= algebra->ring.work > 0;
}

static void add_value(projection *p, const pav_ratfun *value) {
    p->able &= value != NULL;
    if (value)
        add_factors(p, value->num);
}

/* FLINT's resultant cannot be interrupted, so its cost is estimated from the size of its result. */
static bool can_afford_resultant(pav_algebra *algebra, const pav_poly *f, const pav_poly *g,
                                 int x) {
    double m = (double)pav_poly_degree(algebra, f, x), n = (double)pav_poly_degree(algebra, g, x);
    double dense = 1, halves = 1;
    PAV_EACH_SLOT(y, (f->slots | g->slots) & ~pav_slot(x)) {
        dense *= 1 + m * (double)pav_poly_degree(algebra, g, y) +
                 n * (double)pav_poly_degree(algebra, f, y);
        halves *= 4;
    }
    double sparse = pow((double)f->p->length, n) * pow((double)g->p->length, m);
    double limbs = 1 + (n * (double)labs(fmpz_mpoly_max_bits(f->p)) +
                        m * (double)labs(fmpz_mpoly_max_bits(g->p))) /
                           (2 * FLINT_BITS);
    double products = fmin(sparse, dense + dense * dense / halves);
    return pav_algebra_spend(algebra, 1000 + 2 * m * n * products * limbs * limbs);
}

/* The discriminant where f is g. */
static void add_resultant(projection *p, const pav_poly *f, const pav_poly *g, int x) {
    const fmpz_mpoly_ctx_struct *ctx = p->c->algebra->ring.ctx;
    if (!p->able || (f == g && pav_poly_degree(p->c->algebra, f, x) == 1))
        return;
    fmpz_mpoly_t result;
    fmpz_mpoly_init(result, ctx);
    p->able = can_afford_resultant(p->c->algebra, f, g, x) &&
              pav_mpoly_resultant(result, f->p, f == g ? NULL : g->p, x, ctx);
    add_factors(p, result);
    fmpz_mpoly_clear(result, ctx);
}

static void add_coefficients(projection *p, const pav_poly *f, int x) {
    pav_algebra *algebra = p->c->algebra;
    add_value(p, pav_poly_coefficient(algebra, f, x, pav_poly_degree(algebra, f, x)));
    add_value(p, pav_poly_coefficient(algebra, f, x, 0));
    mpq_srcptr ends[] = {p->c->box[x].low, p->c->box[x].high};
    for (int i = 0; i < 2; i++)
        if (ends[i]) /* the resultant with the end's threshold */
            add_value(p, pav_value_substitute(algebra, pav_value_poly(algebra, f->p), x,
                                              pav_value_rational(algebra, ends[i])));
}

static void project_out(projection *p, int x) {
    g_autoptr(GPtrArray) level = g_ptr_array_new();
    for (guint i = p->polys->len; i-- > 0;)
        if (((const pav_poly *)p->polys->pdata[i])->slots & pav_slot(x))
            g_ptr_array_add(level, g_ptr_array_remove_index(p->polys, i));
    for (guint i = 0; i < level->len && p->able; i++) {
        add_coefficients(p, level->pdata[i], x);
        for (guint j = 0; j <= i; j++)
            add_resultant(p, level->pdata[i], level->pdata[j], x);
    }
}

/* The slot of least degree goes first. One that is not pinned is kept to the end, an integer if
 * there is one. */
static int next_slot(const projection *p, pav_slots slots) {
    pav_slots open = slots & ~pav_case_pinned_slots(p->c), whole = open & p->c->integers;
    pav_slots kept = whole ? whole : open;
    int best = 0;
    slong least = WORD_MAX;
    PAV_EACH_SLOT(x, pav_slot_count(kept) == 1 ? slots & ~kept : slots) {
        slong cost = 0;
        for (guint i = 0; i < p->polys->len; i++) {
            slong degree = pav_poly_degree(p->c->algebra, p->polys->pdata[i], x);
            cost += degree * degree * degree;
        }
        if (cost < least) {
            best = x;
            least = cost;
        }
    }
    return best;
}

GPtrArray *pav_case_project(pav_case *c, pav_slots group, int *slot) {
    g_autoptr(GPtrArray) polys = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    projection p = {c, polys, seen, true};
    for (guint i = 0; i < c->facts->len; i++)
        if (pav_case_fact(c, i)->poly->slots & group)
            add_factors(&p, pav_case_fact(c, i)->poly->p);
    while (p.able && pav_slot_count(group) > 1) {
        int x = next_slot(&p, group);
        project_out(&p, x);
        group &= ~pav_slot(x);
    }
    *slot = pav_main_slot(group);
    return p.able ? g_steal_pointer(&polys) : NULL;
}
