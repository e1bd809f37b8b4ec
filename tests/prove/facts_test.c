/* A wrong fact would give wrong proofs, so each is held against the audit's enclosures. */
#include "judged.h"

#include "base/bundle.h"
#include "claims/audit/probe.h"
#include "claims/calculus/facts.h"

#include <string.h>

enum { WORK = 300000, MOST_WORK = 8 * WORK, ENOUGH = 6 };

typedef struct {
    const char *id;
    int held;
} tally;

static bool count_point(G_GNUC_UNUSED const pav_audit_point *point, pav_opinion opinion,
                        void *data) {
    tally *t = data;
    require(!pav_point_refutes(opinion.supposed) && opinion.supposed != PAV_POINT_EXCUSED,
            "%s is false or undefined at a point", t->id);
    t->held += opinion.supposed == PAV_POINT_HOLDS;
    return t->held == test_count(ENOUGH);
}

static int points_held(const char *id, const pav_statement *statement) {
    g_auto(pav_auditor) auditor = {.statement = statement};
    tally t = {id, 0};
    /* One value of an integral can take all of the usual work. */
    for (int work = WORK; work <= MOST_WORK && t.held < 2; work *= 8) {
        t.held = 0;
        pav_audit_probe(&auditor, test_count(work), count_point, &t);
    }
    return t.held;
}

TEST(each_fact_has_a_citation_and_holds_where_it_is_tried) {
    for (const pav_bundled_file *file = pav_bundle; file->path; file++) {
        if (!g_str_has_prefix(file->path, "verify/facts/"))
            continue;
        const char *name = file->path + strlen("verify/facts/");
        const pav_standard_fact *fact =
            pav_facts_of(test_format("%.*s", (int)strcspn(name, "."), name));
        for (; fact->claim; fact++) {
            require(fact->claim->cite, "%s cites nothing", fact->claim->id);
            require(points_held(fact->claim->id, &fact->statement) >=
                        (fact->statement.variable_count ? 2 : 1),
                    "%s could hardly be evaluated", fact->claim->id);
        }
    }
    g_autoptr(pav_document) sound =
        judged_parse("var x in (0, inf) claim c show Gamma(x + 1) = x*Gamma(x)");
    ck_assert_int_ge(points_held("c", sound->statements), 2);
}
