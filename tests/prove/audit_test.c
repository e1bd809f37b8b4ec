/* The audit alone, on claims without variables. */
#include "judged.h"

static const struct {
    const char *clauses;
    pav_point_kind kind, supposed;
} points[] = {
#define SURE(clauses, kind)                                                                        \
    { clauses, PAV_POINT_##kind, PAV_POINT_##kind }
    SURE("show 1/3 + 1/6 = 1/2", HOLDS),
    SURE("given 1 > 2 show 1/0 = 1", IRRELEVANT),
    SURE("given log(0) > 2 show 1 = 1", UNMET),
    SURE("show 1/0 = 1", EXCUSED),
    SURE("show log(0)/0 = 1", OUTSIDE),
    SURE("show 1 > 2 and 1/0 = 1", FAILS),
    SURE("show 0^0 = 1 and (-8)^3 < 0 and 0^(1/2) = 0", HOLDS),
    SURE("show (-8)^(1/3) < 0", OUTSIDE),
    SURE("show exp(-10^30) > 0", HOLDS),
    SURE("show exp(pi*sqrt(163)) = 262537412640768744", FAILS),
    SURE("show erf(30) < 1", HOLDS),
    SURE("let f(t) = partial(abs(t), t) claim c show f(0) = 0", UNJUDGED),
    SURE("let f(t) = partial(t*abs(t), t) claim c show f(0) = 0", HOLDS),
    SURE("let f(t) = partial(partial(t^3, t), t) claim c show f(2) = 12", HOLDS),
    SURE("show limit(sin(s)/s, s, 0) = 1", HOLDS),
    SURE("show limit(floor(s), s, 1) = 1", OUTSIDE),
    SURE("show limit(floor(s), s, 1/2) = 0", HOLDS),
    SURE("show limit(sqrt(s^2 + s) - s, s, inf) = 1/2", HOLDS),
    SURE("show limit(limit(r/(r + s), s, 0), r, 0) = 1", HOLDS),
    SURE("given limit(1/s^2, s, 0) > 0 show 1 = 1", UNKNOWN),
    {"show Gamma(1/3)*Gamma(2/3) = 2*pi/sqrt(3)", PAV_POINT_TIED, PAV_POINT_HOLDS},
    {"show Gamma(1/3)*Gamma(2/3) + pi*exp(330) - pi*exp(330) < 2*pi/sqrt(3)", PAV_POINT_TIED,
     PAV_POINT_FAILS},
    {"show if(sqrt(2)^2 < 2, 1, 3) > 0", PAV_POINT_HOLDS, PAV_POINT_HOLDS},
};

TEST_EACH(a_point_is_of_its_kind, points) {
    const char *clauses = points[_i].clauses;
    g_autoptr(pav_document) document =
        judged_parse(test_format("%s%s", strstr(clauses, "claim") ? "" : "claim c ", clauses));
    g_auto(pav_auditor) auditor = {.statement = document->statements};
    pav_opinion opinion = pav_audit_at(&auditor, &(pav_audit_point){0}, true, &(int64_t){4000000});
    ck_assert_msg(opinion.kind == points[_i].kind && opinion.supposed == points[_i].supposed,
                  "%s: %d, %d", clauses, opinion.kind, opinion.supposed);
}
