/* Changes each operator and constant in the conclusion of each proved identity of the ledger. The
 * changed claim must be refuted. */
#include "support/test.h"

#include "claims/ledger/ledger.h"
#include "claims/search/trial/prove.h"
#include "claims/syntax/print.h"

static bool is_identity(const pav_expr *e) {
    return e->op == PAV_OP_AND ? is_identity(e->a) && is_identity(e->b)
                               : e->op == PAV_OP_COMPARE && e->signs == PAV_ZERO;
}

static const pav_expr *changed(pav_pool *pool, const pav_expr *e) {
    static const pav_op other[] = {[PAV_OP_ADD] = PAV_OP_SUB,
                                   [PAV_OP_SUB] = PAV_OP_ADD,
                                   [PAV_OP_MUL] = PAV_OP_ADD,
                                   [PAV_OP_DIV] = PAV_OP_MUL,
                                   [PAV_OP_POW] = PAV_OP_MUL};
    if (e->op == PAV_OP_NUMBER)
        return pav_expr_tidy(pool, PAV_OP_ADD, e, pav_expr_integer(pool, 1));
    if (e->op == PAV_OP_NEG)
        return e->a;
    if (e->op == PAV_OP_COMPARE)
        return pav_expr_compare(pool, e->a, PAV_POSITIVE, e->b);
    return e->op < G_N_ELEMENTS(other) && other[e->op]
               ? pav_expr_binary(pool, other[e->op], e->a, e->b)
               : NULL;
}

/* Appends `e` with one change at each place where one can be made, as it is written. */
static void add_mutants(GPtrArray *mutants, pav_pool *pool, const pav_expr *e) {
    if (changed(pool, e))
        g_ptr_array_add(mutants, (void *)changed(pool, e));
    for (int side = 0; side < 2 && e->op != PAV_OP_NAMED; side++) {
        guint first = mutants->len;
        if (side ? e->b : e->a)
            add_mutants(mutants, pool, side ? e->b : e->a);
        for (guint i = first; i < mutants->len; i++) {
            pav_expr shape = *e;
            *(side ? &shape.b : &shape.a) = mutants->pdata[i];
            mutants->pdata[i] = (void *)pav_expr_make(pool, shape);
        }
    }
}

static pav_verdict verdict_with(const pav_entry *entry, const pav_pool *pool,
                                const pav_expr *conclusion) {
    pav_statement statement = entry->claim->statement;
    statement.conclusion = conclusion;
    g_auto(pav_finding) finding;
    pav_finding_init(&finding);
    pav_prove(&finding, &statement, pool,
              &(pav_prove_options){.seed = PAV_DEFAULT_SEED, .effort = 1});
    return finding.verdict;
}

TEST(every_change_to_a_proved_identity_is_refuted) {
    g_autoptr(pav_ledger) ledger = pav_ledger_new();
    ck_assert_int_eq(pav_ledger_add_builtin(ledger, NULL), PAV_OK);
    g_autoptr(GString) survivors = g_string_new(NULL);
    int refuted = 0;
    for (size_t i = 0; i < ledger->entries->len; i++) {
        const pav_entry *entry = &g_array_index(ledger->entries, pav_entry, i);
        const pav_expr *conclusion = entry->claim->statement.conclusion;
        if (!conclusion || entry->ruling.expected != PAV_PROVED || !is_identity(conclusion))
            continue;
        g_autoptr(pav_pool) pool = pav_pool_new(pav_document_pool(entry->document));
        g_autoptr(GPtrArray) mutants = g_ptr_array_new();
        add_mutants(mutants, pool, conclusion);
        for (guint j = 0; j < mutants->len; j++) {
            pav_verdict verdict = verdict_with(entry, pool, mutants->pdata[j]);
            if (verdict == PAV_REFUTED)
                refuted++;
            else
                g_string_append_printf(survivors, "%s %s: %s\n", pav_verdict_name(verdict),
                                       entry->ruling.id,
                                       test_keep(pav_expr_text(mutants->pdata[j])));
        }
    }
    ck_assert_msg(survivors->len == 0, "%.3000s", survivors->str);
    ck_assert_int_gt(refuted, 1000);
}
