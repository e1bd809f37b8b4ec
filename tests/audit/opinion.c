#include "opinion.h"

#include "claims/document/document.h"

enum { WORK = 1000000 };

pav_opinion opinion_of(const char *definitions, const char *condition) {
    g_autoptr(pav_document) document = NULL;
    pav_error error;
    const char *text = test_format("%sclaim c show %s", definitions, condition);
    assert_ok(pav_document_parse(&document, "test.claims", text, &error), &error);
    require(document->statements->variable_count == 0, "%s has variables", condition);
    g_auto(pav_auditor) auditor = {.statement = document->statements};
    return pav_audit_at(&auditor, &(pav_audit_point){0}, false, &(int64_t){WORK});
}

void assert_value(const char *definitions, const char *formula, const char *value) {
    pav_opinion same = opinion_of(definitions, test_format("%s = %s", formula, value));
    require(same.supposed == PAV_POINT_HOLDS, "%s = %s seems of kind %d", formula, value,
            same.supposed);
    pav_opinion off = opinion_of(definitions, test_format("%s = %s + 1e-7", formula, value));
    require(off.kind == PAV_POINT_FAILS, "%s = %s + 1e-7 is of kind %d", formula, value, off.kind);
}
