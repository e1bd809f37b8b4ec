/* A stream of parameter sets: each row of a table, crossed with a grid of ranges. */
#ifndef PAV_BASE_SWEEP_H
#define PAV_BASE_SWEEP_H

#include "base/settings.h"

#define PAV_MAX_GRID_POINTS 1e12

typedef struct pav_sweep pav_sweep;

/* Blanks part the words of `settings`, each NAME=VALUE or NAME=FROM:TO:STEP. `path`, unless NULL,
 * is a table, whose columns with a name in `known` (ended by NULL) are parameters too. */
pav_status pav_sweep_open(pav_sweep **sweep, const char *settings, const char *path,
                          const char *const *known, pav_error *error);
void pav_sweep_free(pav_sweep *sweep);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(pav_sweep, pav_sweep_free)

/* Whether there is a table or a range, even of one value. */
bool pav_sweep_varies(const pav_sweep *sweep);

/* A column of the table. */
typedef struct {
    const char *name; /* in the header it may be empty, or that of another */
    size_t index;
} pav_sweep_column;

/* Of pav_sweep_column: those that name no parameter. Their text goes along with each point. */
const GArray *pav_sweep_other_columns(const pav_sweep *sweep);

/* One parameter set. */
typedef struct {
    GArray *settings;  /* of pav_setting: the table's columns, then the words, in their order */
    GPtrArray *others; /* the text of the other columns */
    uint64_t line;     /* in the table, or 0 */
    char *problem;     /* why the table's row could not be read, or NULL */
    size_t unread;     /* with a problem, how many of the first settings have no value */
} pav_sweep_point;

/* A point has its names from the start, and is filled again and again. */
void pav_sweep_point_init(pav_sweep_point *point, const pav_sweep *sweep);
void pav_sweep_point_clear(pav_sweep_point *point);

/* Fills the next point, if there is one. The last range runs fastest. */
pav_status pav_sweep_next(bool *found, pav_sweep_point *point, pav_sweep *sweep, pav_error *error);

/* The fraction of the points given out so far. */
double pav_sweep_progress(const pav_sweep *sweep);

/* Appends a sentence, to free with g_free, for each part of the table that was not used as is. */
void pav_sweep_notes(GPtrArray *notes, const pav_sweep *sweep);

#endif
