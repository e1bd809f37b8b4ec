/* A verdict with its grounds, as the prover and the experiments give it. */
#ifndef PAV_BASE_FINDING_H
#define PAV_BASE_FINDING_H

#include <paverify/finding.h>

#include "base/status.h"

/* Starts undecided, with no grounds. */
void pav_finding_init(pav_finding *finding);
void pav_finding_clear(pav_finding *finding);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(pav_finding, pav_finding_clear)

/* Sets the verdict, the method and the reason, in place of any earlier ones. */
void pav_finding_conclude(pav_finding *finding, pav_verdict verdict, const char *method,
                          const char *reason_format, ...) G_GNUC_PRINTF(4, 5);

/* The method of an undecided finding whose verdict the audit contradicted. */
#define PAV_METHOD_AUDIT "audit"
bool pav_finding_is_withheld(const pav_finding *finding);

/* Appends to the witness or the evidence. The result is good until the next append. */
pav_fact *pav_facts_add(pav_facts *facts, const char *name, const char *value_format, ...)
    G_GNUC_PRINTF(3, 4);
pav_fact *pav_facts_add_rational(pav_facts *facts, const char *name, mpq_srcptr value);

void pav_facts_clear(pav_facts *facts);

/* Appends bytes from which a fork of this program can fill a clear finding with a copy. */
void pav_finding_pack(GString *out, const pav_finding *finding);
void pav_finding_unpack(pav_finding *finding, const char *packed);

#endif
