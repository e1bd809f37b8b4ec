/* What a call of pa_histories states, as formulas for a report to typeset. */
#ifndef PAV_EXPERIMENTS_PA_WORDING_H
#define PAV_EXPERIMENTS_PA_WORDING_H

#include "claims/document/document.h"

typedef struct {
    pav_document *document;
    const char *scope;       /* "on every short history" */
    pav_statement statement; /* `where` and `holds`, without the domains of what is observed */
    const pav_node *term;    /* what `sum` adds up, or NULL */
} pav_wording;

/* Start from {0}. False for another experiment, for a call that pa_histories would refuse, and for
 * one whose formulas depend on the level. */
bool pav_wording_read(pav_wording *wording, const pav_claim *claim);

static inline void pav_wording_clear(pav_wording *wording) {
    g_clear_pointer(&wording->document, pav_document_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(pav_wording, pav_wording_clear)

#endif
