/* The results of `check` and `explain`, in each form. */
#ifndef PAV_REPORT_CLAIMS_CLAIMS_H
#define PAV_REPORT_CLAIMS_CLAIMS_H

#include "claims/ledger/ledger.h"
#include "report/record.h"

#define PAV_DMPA_PAPER "Nettasinghe, Alipourfard, Krishnamurthy and Lerman, arXiv:2103.12149v1"
#define PAV_PA_PAPER "Wang and Resnick, arXiv:2103.07424"

/* A claim whose verdict is weaker than in the baseline, or which has changed or gone. */
typedef struct {
    char *id, *file, *message;
    unsigned line;
} pav_regression;

typedef struct {
    const pav_ledger *ledger;
    const pav_check_options *options;
    const char *command_line;
    bool whole_builtin;        /* both papers, with nothing left out */
    const GArray *regressions; /* of pav_regression */
} pav_check_report;

/* summary.c: the counts and phrases that the forms share. Free a char * with g_free. */

extern const pav_verdict pav_verdicts_in_order[5];
const char *pav_verdict_meaning(pav_verdict verdict);
size_t pav_count_verdicts(const pav_ledger *ledger, pav_verdict verdict);
size_t pav_count_standings(const pav_ledger *ledger, pav_standing standing);

/* A mistake that the claims file knows of. */
bool pav_is_erratum(const pav_ruling *ruling);

/* "x = 1/2, y = 0" */
char *pav_facts_text(const pav_facts *facts);

/* "ID is refuted, but proved was expected: REASON", with the witness. */
char *pav_mismatch_text(const pav_ruling *ruling);

/* "ID (proved): TITLE" */
char *pav_correction_text(const pav_entry *correction);

/* "name(key = value, ...)" */
char *pav_experiment_text(const pav_claim *claim);

/* "12 of 12 verdicts are as expected." */
char *pav_outcome_text(const pav_check_report *report);

/* As pav_meanings_of, without the variables that are printed as their bindings. */
GArray *pav_shown_meanings(const pav_node *const *written, size_t count);

/* text.c */

void pav_report_check_text(GString *out, const pav_check_report *report);
void pav_report_explanation(GString *out, const pav_ruling *ruling);

/* A line "file:line: error: message" for each unexpected verdict and each regression. */
void pav_report_failures(GString *out, const pav_check_report *report);

/* The rest, a file each. */

json_t *pav_ruling_json(const pav_ruling *ruling);
void pav_report_check_json(GString *out, const pav_check_report *report);
void pav_report_check_csv(GString *out, const pav_check_report *report);
void pav_report_junit(GString *out, const pav_check_report *report);
void pav_report_latex(GString *out, const pav_ruling *ruling);
pav_status pav_report_sympy(GString *out, const pav_ruling *ruling, pav_error *error);
pav_status pav_report_html(GString *out, const pav_check_report *report, const pav_control *control,
                           pav_error *error);

#endif
