/* What intervals can say of a statement on one box. */
#ifndef PAV_CLAIMS_SEARCH_BOXES_SURVEY_H
#define PAV_CLAIMS_SEARCH_BOXES_SURVEY_H

#include "claims/search/boxes/cell.h"
#include "claims/terms/expr.h"

typedef struct pav_survey pav_survey;

/* `conditions` are plain: the hypotheses, and last the conclusion. */
pav_survey *pav_survey_new(pav_pool *pool, const GPtrArray *conditions,
                           const pav_expr *const *variables, size_t count);
void pav_survey_free(pav_survey *survey);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(pav_survey, pav_survey_free)

/* PAV_BOX_FAILS means at every point: the hypotheses hold, and the conclusion is false or has an
 * argument outside its domain. `with_slopes` is dearer and sharper. */
pav_box_answer pav_survey_box(pav_survey *survey, const pav_range *box, bool with_slopes,
                              int64_t *work);

/* The side to cut of the cell that was last surveyed with slopes; false where no cut would help. */
bool pav_survey_advise(size_t *side, const pav_survey *survey, const pav_box_cell *cell);

#endif
