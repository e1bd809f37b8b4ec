#include "base/sweep.h"

#include "base/rational.h"
#include "base/table/table.h"

#include <string.h>

/* A word of the command line. A plain value is a range of one. */
typedef struct {
    char *name;
    mpq_t from, step;
    uint64_t count;
} range;

typedef pav_sweep_column column;

struct pav_sweep {
    GArray *ranges, *columns, *others;
    bool varies;
    uint64_t grid_size, position; /* in the grid, of the next point */
    pav_table *table;
    uint64_t rows;
    double row_start, row_end; /* the fractions of the table that were read at the last two rows */
};

static void clear_range(void *element) {
    range *r = element;
    g_free(r->name);
    mpq_clears(r->from, r->step, NULL);
}

static pav_status count_steps(range *r, const char *to_text, pav_error *error) {
    pav_scoped(mpq) steps;
    mpq_init(steps);
    PAV_TRY(pav_rational_parse(steps, to_text, error));
    if (mpq_sgn(r->step) == 0)
        return pav_fail(error, PAV_INVALID, "the step of FROM:TO:STEP must not be 0");
    mpq_sub(steps, steps, r->from);
    mpq_div(steps, steps, r->step);
    if (mpq_sgn(steps) < 0)
        return pav_fail(error, PAV_INVALID, "the step of FROM:TO:STEP leads away from TO");
    mpz_ptr whole = mpq_numref(steps);
    mpz_fdiv_q(whole, whole, mpq_denref(steps));
    r->count = mpz_cmp_d(whole, PAV_MAX_GRID_POINTS) < 0 ? mpz_get_ui(whole) + 1 : UINT64_MAX;
    return PAV_OK;
}

static pav_status read_range(range *r, const char *text, pav_error *error) {
    g_auto(GStrv) parts = g_strsplit(text, ":", -1);
    guint count = g_strv_length(parts);
    if (count <= 1)
        return pav_rational_parse(r->from, text, error);
    if (count != 3)
        return pav_fail(error, PAV_INVALID, "'%.60s' is not a range such as 0:1:0.1 (FROM:TO:STEP)",
                        text);
    PAV_TRY(pav_rational_parse(r->from, parts[0], error));
    PAV_TRY(pav_rational_parse(r->step, parts[2], error));
    return count_steps(r, parts[1], error);
}

static pav_status add_range(void *data, const char *name, const char *value, pav_error *error) {
    pav_sweep *sweep = data;
    g_array_set_size(sweep->ranges, sweep->ranges->len + 1);
    range *r = &g_array_index(sweep->ranges, range, sweep->ranges->len - 1);
    *r = (range){.name = g_strdup(name), .count = 1};
    mpq_inits(r->from, r->step, NULL);
    PAV_TRY(read_range(r, value, error));
    if ((double)sweep->grid_size * (double)r->count > PAV_MAX_GRID_POINTS)
        return pav_fail(error, PAV_LIMIT, "a grid may have at most %g points", PAV_MAX_GRID_POINTS);
    sweep->grid_size *= r->count;
    sweep->varies |= mpq_sgn(r->step) != 0;
    return PAV_OK;
}

static int by_index(const void *a, const void *b) {
    size_t left = ((const column *)a)->index, right = ((const column *)b)->index;
    return (left > right) - (left < right);
}

static pav_status open_table(pav_sweep *sweep, const char *path, const char *const *known,
                             pav_error *error) {
    PAV_TRY(pav_table_open(&sweep->table, path, &(pav_table_options){.known = known}, error));
    for (const char *const *name = known; *name; name++) {
        column found = {*name, 0};
        PAV_TRY(pav_table_find(&found.index, sweep->table, *name, error));
        if (found.index != PAV_NO_COLUMN)
            g_array_append_val(sweep->columns, found);
    }
    g_array_sort(sweep->columns, by_index);
    for (size_t index = 0, used = 0; index < pav_table_columns(sweep->table); index++) {
        column other = {pav_table_name(sweep->table, index), index};
        if (used < sweep->columns->len &&
            g_array_index(sweep->columns, column, used).index == index)
            used++;
        else
            g_array_append_val(sweep->others, other);
    }
    sweep->varies = true;
    sweep->position = sweep->grid_size;
    if (sweep->columns->len)
        return PAV_OK;
    return pav_table_fail(error, sweep->table, PAV_NO_COLUMN,
                          "no column is named after a parameter, such as %s", known[0]);
}

pav_status pav_sweep_open(pav_sweep **sweep, const char *settings, const char *path,
                          const char *const *known, pav_error *error) {
    g_autoptr(pav_sweep) made = g_new0(pav_sweep, 1);
    made->ranges = g_array_new(FALSE, FALSE, sizeof(range));
    g_array_set_clear_func(made->ranges, clear_range);
    made->columns = g_array_new(FALSE, FALSE, sizeof(column));
    made->others = g_array_new(FALSE, FALSE, sizeof(column));
    made->grid_size = 1;
    made->row_end = path ? 0 : 1;
    PAV_TRY(pav_settings_read(settings, add_range, made, error));
    if (path)
        PAV_TRY(open_table(made, path, known, error));
    *sweep = g_steal_pointer(&made);
    return PAV_OK;
}

void pav_sweep_free(pav_sweep *sweep) {
    g_array_unref(sweep->ranges);
    g_array_unref(sweep->columns);
    g_array_unref(sweep->others);
    g_clear_pointer(&sweep->table, pav_table_free);
    g_free(sweep);
}

bool pav_sweep_varies(const pav_sweep *sweep) {
    return sweep->varies;
}

const GArray *pav_sweep_other_columns(const pav_sweep *sweep) {
    return sweep->others;
}

void pav_sweep_point_init(pav_sweep_point *point, const pav_sweep *sweep) {
    *point = (pav_sweep_point){.settings = pav_settings_new(),
                               .others = g_ptr_array_new_with_free_func(g_free)};
    for (guint i = 0; i < sweep->columns->len; i++)
        pav_settings_add(point->settings, g_array_index(sweep->columns, column, i).name);
    for (guint i = 0; i < sweep->ranges->len; i++)
        pav_settings_add(point->settings, g_array_index(sweep->ranges, range, i).name);
}

void pav_sweep_point_clear(pav_sweep_point *point) {
    g_array_unref(point->settings);
    g_ptr_array_unref(point->others);
    g_free(point->problem);
}

static mpq_ptr value_at(pav_sweep_point *point, size_t index) {
    return (mpq_ptr)pav_settings_data(point->settings)[index].value;
}

static pav_status read_cell(mpq_ptr value, pav_table *table, const column *from, pav_error *error) {
    const char *text = NULL;
    PAV_TRY(pav_table_number(&text, table, from->index, error));
    if (pav_rational_parse(value, text, error) == PAV_OK)
        return PAV_OK;
    return pav_table_fail(error, table, from->index, "%s: %s", from->name, error->message);
}

static void read_row(pav_sweep_point *point, pav_sweep *sweep) {
    point->line = pav_table_line(sweep->table);
    for (guint i = 0; i < sweep->columns->len && !point->problem; i++) {
        pav_error cause;
        if (read_cell(value_at(point, i), sweep->table, &g_array_index(sweep->columns, column, i),
                      &cause) != PAV_OK)
            point->problem = g_strndup(cause.message, strcspn(cause.message, "\n"));
    }
    g_ptr_array_set_size(point->others, 0);
    for (guint i = 0; i < sweep->others->len; i++)
        g_ptr_array_add(
            point->others,
            g_strdup(pav_table_cell(sweep->table, g_array_index(sweep->others, column, i).index)));
    point->unread = point->problem ? sweep->columns->len : 0;
}

static pav_status next_row(pav_sweep *sweep, pav_error *error) {
    bool found = false;
    PAV_TRY(pav_table_next(&found, sweep->table, error));
    if (!found && !sweep->rows)
        return pav_table_fail(error, sweep->table, PAV_NO_COLUMN, "the table has no rows");
    sweep->rows += found;
    sweep->position = found ? 0 : sweep->grid_size;
    sweep->row_start = sweep->row_end;
    sweep->row_end = pav_table_progress(sweep->table);
    return PAV_OK;
}

pav_status pav_sweep_next(bool *found, pav_sweep_point *point, pav_sweep *sweep, pav_error *error) {
    *found = false;
    if (sweep->table && sweep->position == sweep->grid_size)
        PAV_TRY(next_row(sweep, error));
    if (sweep->position == sweep->grid_size)
        return PAV_OK;
    *found = true;
    g_clear_pointer(&point->problem, g_free);
    if (sweep->table)
        read_row(point, sweep);
    uint64_t rest = sweep->position++;
    for (guint i = sweep->ranges->len; i-- > 0;) {
        const range *r = &g_array_index(sweep->ranges, range, i);
        mpq_ptr value = value_at(point, sweep->columns->len + i);
        mpq_set_ui(value, rest % r->count, 1);
        mpq_mul(value, value, r->step);
        mpq_add(value, value, r->from);
        rest /= r->count;
    }
    return PAV_OK;
}

double pav_sweep_progress(const pav_sweep *sweep) {
    return sweep->row_start +
           (sweep->row_end - sweep->row_start) * (double)sweep->position / (double)sweep->grid_size;
}

void pav_sweep_notes(GPtrArray *notes, const pav_sweep *sweep) {
    if (!sweep->table)
        return;
    pav_table_notes(notes, sweep->table);
    g_autoptr(GString) unused = g_string_new(NULL);
    for (guint i = 0; i < sweep->others->len; i++)
        g_string_append_printf(unused, ", '%.60s'", g_array_index(sweep->others, column, i).name);
    if (unused->len)
        pav_remark(notes, "copied the columns that name no parameter: %s", unused->str + 2);
}
