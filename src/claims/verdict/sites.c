#include "claims/verdict/simulated.h"

#include "base/arith/interval.h"
#include "base/rational.h"
#include "claims/simulation/instance.h"
#include "claims/verdict/describe.h"

#include <string.h>

enum { PRECISION = 128, ATTEMPTS_FOR_EACH = 3 };

static void clear_site(void *element) {
    pav_site *site = element;
    g_free(site->text);
    pav_lowering_free(site->lowering);
}

static void add_site(GArray *sites, const pav_statement *statement, pav_point *point) {
    g_autofree char *where = pav_point_text(point, statement);
    g_autofree char *text = g_strconcat(*where ? " at " : "", where, NULL);
    for (guint i = 0; i < sites->len; i++)
        if (strcmp(g_array_index(sites, pav_site, i).text, text) == 0)
            return;
    mpq_t *values = pav_rationals_new(point->count);
    pav_scoped(mpfi) enclosure;
    mpfi_init2(enclosure, PRECISION);
    for (size_t i = 0; i < point->count; i++) {
        if (pav_field_get_rational(values[i], point->coordinates + i))
            continue;
        pav_point_enclose(enclosure, point, i);
        mpfr_get_q(values[i], &enclosure->left);
    }
    pav_site site = {g_steal_pointer(&text), pav_lowering_at(statement, (const mpq_t *)values)};
    g_array_append_val(sites, site);
    pav_rationals_free(values, point->count);
}

GArray *pav_find_sites(const pav_statement *statement, const pav_prove_options *options,
                       size_t most, const GPtrArray *lengths, long least) {
    GArray *sites = g_array_new(FALSE, FALSE, sizeof(pav_site));
    g_array_set_clear_func(sites, clear_site);
    if (statement->variable_count > PAV_MAX_CLAIM_VARIABLES)
        return sites;
    g_autoptr(pav_lowering) lowering = pav_lowering_new(NULL);
    pav_pool *pool = pav_lowering_pool(lowering);
    pav_lowered lowered = pav_lower_premises(lowering, statement);
    const pav_expr *low = pav_expr_integer(pool, least), *high = pav_expr_integer(pool, 2 * least);
    lowered.conclusion = pav_expr_compare(pool, low, PAV_ZERO, low);
    g_autoptr(GPtrArray) hypotheses = g_ptr_array_new();
    for (size_t i = 0; i < lowered.hypothesis_count; i++)
        g_ptr_array_add(hypotheses, (void *)lowered.hypotheses[i]);
    for (guint i = 0; lengths && i < lengths->len; i++) {
        const pav_expr *length = pav_lower(lowering, lengths->pdata[i]);
        g_ptr_array_add(hypotheses, (void *)pav_expr_compare(pool, length, PAV_NONNEGATIVE, low));
        g_ptr_array_add(hypotheses, (void *)pav_expr_compare(pool, length, PAV_NONPOSITIVE, high));
    }
    lowered.hypotheses = (const pav_expr *const *)hypotheses->pdata;
    lowered.hypothesis_count = hypotheses->len;

    g_auto(pav_trial) trial;
    pav_trial_init(&trial, &lowered, pool, NULL, options);
    pav_query query = {trial.hypotheses, pav_trial_wants_example, &trial, NULL, false};
    for (size_t i = 0; i < ATTEMPTS_FOR_EACH * most && sites->len < most; i++) {
        pav_trial_find(&trial, query, PAV_SIDE_WORK);
        if (!trial.example)
            break;
        if (!pav_point_has_formulas(trial.example))
            add_site(sites, statement, trial.example);
        g_clear_pointer(&trial.example, pav_point_release);
    }
    return sites;
}
