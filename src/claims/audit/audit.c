#include "claims/audit/audit.h"

enum {
    FIRST_PRECISION = 128,
    TIE_PRECISION = 320,
    THOROUGH_PRECISION = 5000,
    MAX_PRECISION = 1 << 17
};
enum { FIRST_ACCURACY = 32, TIE_ACCURACY = 112, SERIES_ACCURACY = 1000, SERIES_LENGTH = 6 };
enum { LONG_SPAN = 64, FIRST_WORK = 20000, FIRST_SHARE = 8, THOROUGH_SHARE = 32 };
enum { TIE_WORK = 400000, TIE_FACTOR = 24 }; /* the second try: this, and so many first ones */
enum { FIRST_LENGTH = 3, TIE_LENGTH = 9, THOROUGH_LENGTH = 27 };

static void set_point(pav_auditor *auditor, const pav_audit_point *point) {
    pav_evaluation *e = &auditor->evaluation;
    pav_numbers *numbers = &e->germs.numbers;
    pav_evaluation_reset(e);
    if (point->polynomial)
        pav_numbers_set_root(numbers, point->polynomial, point->low, point->high);
    for (size_t i = 0; i < auditor->statement->variable_count; i++) {
        const pav_coordinate *x = &point->coordinates[i];
        const pav_germ *value =
            x->formula ? pav_evaluate(e, x->formula, false).value
                       : pav_germ_number(
                             &e->germs, pav_number_at_root(numbers, x->polynomial, x->radius_bits));
        pav_evaluation_set(e, auditor->statement->variables[i].node, value);
    }
}

static pav_sense within(pav_evaluation *e, pav_sense x, pav_domain_end end, pav_signs side) {
    if (!end.at)
        return (pav_sense){.states = PAV_MAY_HOLD};
    return pav_sense_compare(e, x, end.open ? side : side | PAV_ZERO,
                             pav_evaluate(e, end.at, true));
}

/* Where an end is undefined, the range is empty. */
static pav_states in_domains(pav_auditor *auditor) {
    pav_evaluation *e = &auditor->evaluation;
    pav_sense all = {.states = PAV_MAY_HOLD};
    for (size_t i = 0; i < auditor->statement->variable_count && (all.states & PAV_MAY_HOLD); i++) {
        const pav_quantified *variable = &auditor->statement->variables[i];
        pav_sense x = pav_evaluate(e, variable->node, true);
        if (!x.value)
            return PAV_MAY_BE_ANYTHING;
        all = pav_sense_both(all, pav_sense_both(within(e, x, variable->low, PAV_POSITIVE),
                                                 within(e, x, variable->high, PAV_NEGATIVE)));
        pav_numbers *numbers = &e->germs.numbers;
        if (variable->node->variable->integer &&
            !pav_number_is_whole(numbers, x.value->number, true))
            return pav_number_is_whole(numbers, x.value->number, false) ? PAV_MAY_FAIL
                                                                        : PAV_MAY_BE_ANYTHING;
    }
    return all.states & (PAV_MAY_HOLD | PAV_MAY_BE_UNJUDGED) ? all.states : PAV_MAY_FAIL;
}

static pav_point_kind kind_of_conclusion(pav_states states) {
    switch (states) {
    case PAV_MAY_HOLD:
        return PAV_POINT_HOLDS;
    case PAV_MAY_FAIL:
        return PAV_POINT_FAILS;
    case PAV_MAY_HOLD | PAV_MAY_FAIL:
        return PAV_POINT_TIED;
    case PAV_MAY_HAVE_POLE:
        return PAV_POINT_EXCUSED;
    case PAV_MAY_BE_OUTSIDE:
        return PAV_POINT_OUTSIDE;
    default:
        return states == PAV_MAY_BE_UNJUDGED ? PAV_POINT_UNJUDGED : PAV_POINT_UNKNOWN;
    }
}

static pav_point_kind classify(pav_auditor *auditor, const pav_audit_point *point) {
    const pav_statement *statement = auditor->statement;
    pav_evaluation *e = &auditor->evaluation;
    set_point(auditor, point);
    pav_states domains = in_domains(auditor);
    pav_sense met = {.states = domains};
    for (size_t i = 0; i < statement->hypothesis_count && met.states != PAV_MAY_FAIL; i++)
        met = pav_sense_both(met, pav_evaluate(e, statement->conditions[i], true));
    auditor->undefined = met;
    if (met.states == PAV_MAY_FAIL)
        return PAV_POINT_IRRELEVANT;
    if (met.states == PAV_MAY_HAVE_POLE || met.states == PAV_MAY_BE_OUTSIDE)
        return domains == PAV_MAY_HOLD ? PAV_POINT_UNMET : PAV_POINT_UNKNOWN;
    if (met.states != PAV_MAY_HOLD)
        return PAV_POINT_UNKNOWN;
    auditor->undefined = pav_evaluate(e, pav_statement_conclusion(statement), false);
    return kind_of_conclusion(auditor->undefined.states);
}

static pav_point_kind classify_strictly(pav_auditor *auditor, const pav_audit_point *point) {
    auditor->evaluation.germs.numbers.supposing = false;
    return classify(auditor, point);
}

/* Each try measures how much precision the numbers call for. One that supposes nothing is certain.
 */
static void try_supposing(pav_opinion *opinion, pav_auditor *auditor, const pav_audit_point *point,
                          slong precision, slong accuracy) {
    pav_numbers *n = &auditor->evaluation.germs.numbers;
    n->supposing = true;
    for (slong span = -1; pav_point_is_open(opinion->kind) && span < n->span;) {
        bool again = span >= 0;
        span = n->span;
        n->precision = precision + 2 * MIN(span, MAX_PRECISION / 2);
        n->accuracy = accuracy + MIN(span, MAX_PRECISION / 2);
        n->agreement = WORD_MAX;
        pav_point_kind kind = classify(auditor, point);
        /* A try that runs out of work takes nothing from those before it, except an objection that
         * was made before the size of the numbers was known. */
        if (kind == PAV_POINT_UNKNOWN && opinion->supposed != PAV_POINT_UNKNOWN) {
            if (again && pav_point_refutes(opinion->supposed))
                opinion->supposed = opinion->kind;
            return;
        }
        opinion->supposed = kind;
        opinion->agreement = n->agreement;
        if (n->agreement == WORD_MAX && !pav_point_is_open(opinion->supposed))
            opinion->kind = opinion->supposed;
        span += span / 2 + FIRST_PRECISION / 2;
    }
}

bool pav_statement_accumulates(const pav_statement *statement) {
    bool found = false;
    for (size_t i = 0; i <= statement->hypothesis_count; i++)
        found |= pav_node_accumulates(statement->conditions[i]);
    return found;
}

static void try_strictly(pav_opinion *opinion, pav_auditor *auditor, const pav_audit_point *point) {
    pav_point_kind kind = classify_strictly(auditor, point);
    if (!pav_point_is_open(kind))
        opinion->kind = opinion->supposed = kind;
}

/* Sums and integrals cost far more with each bit. So a point is given up where even the first try
 * needs more than its share, and a thorough opinion adds fewer bits. */
static pav_opinion audit_accumulations(pav_auditor *auditor, const pav_audit_point *point,
                                       bool thorough, int64_t *work) {
    pav_germs *germs = &auditor->evaluation.germs;
    pav_numbers *n = &germs->numbers;
    int64_t share = *work > FIRST_WORK ? FIRST_WORK + (*work - FIRST_WORK) / FIRST_SHARE : *work;
    n->work = share;
    pav_opinion opinion = {.kind = classify_strictly(auditor, point)};
    opinion.supposed = opinion.kind;
    *work -= share - n->work;
    if (opinion.kind == PAV_POINT_UNKNOWN && n->work < share / 2)
        return opinion;
    share = n->work = MIN(*work, TIE_WORK + TIE_FACTOR * (share - n->work));
    germs->length = SERIES_LENGTH;
    /* Beside long numbers, it takes far more to suppose that two are equal than to tell them apart.
     */
    if (pav_point_is_open(opinion.kind) && n->span > LONG_SPAN) {
        n->precision = TIE_PRECISION + MIN(n->span, MAX_PRECISION);
        n->accuracy = TIE_ACCURACY;
        try_strictly(&opinion, auditor, point);
    }
    try_supposing(&opinion, auditor, point, TIE_PRECISION, TIE_ACCURACY);
    /* What agrees far beyond the accuracy lies inside a sum or integral, and may not be needed. */
    if (pav_point_is_open(opinion.kind) && !pav_point_is_open(opinion.supposed) &&
        opinion.agreement > 2L * TIE_ACCURACY)
        try_strictly(&opinion, auditor, point);
    *work -= share - n->work;
    share = n->work = thorough ? *work / THOROUGH_SHARE : 0;
    if (thorough && pav_point_is_open(opinion.kind))
        try_supposing(&opinion, auditor, point, SERIES_ACCURACY + TIE_PRECISION, SERIES_ACCURACY);
    *work -= share - n->work;
    n->work = *work;
    return opinion;
}

pav_opinion pav_audit_at(pav_auditor *auditor, const pav_audit_point *point, bool thorough,
                         int64_t *work) {
    pav_germs *germs = &auditor->evaluation.germs;
    germs->numbers.work = *work;
    germs->numbers.span = 0;
    germs->numbers.precision = FIRST_PRECISION;
    germs->numbers.accuracy = FIRST_ACCURACY;
    germs->length = FIRST_LENGTH;
    if (pav_statement_accumulates(auditor->statement))
        return audit_accumulations(auditor, point, thorough, work);
    pav_opinion opinion = {.kind = classify_strictly(auditor, point)};
    opinion.supposed = opinion.kind;
    germs->length = TIE_LENGTH;
    try_supposing(&opinion, auditor, point, TIE_PRECISION, TIE_ACCURACY);
    if (thorough && pav_point_is_open(opinion.kind)) {
        germs->length = THOROUGH_LENGTH;
        germs->numbers.precision += THOROUGH_PRECISION;
        try_strictly(&opinion, auditor, point);
        try_supposing(&opinion, auditor, point, THOROUGH_PRECISION, TIE_ACCURACY);
    }
    *work = germs->numbers.work;
    return opinion;
}
