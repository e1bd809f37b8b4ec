/* Reads a user's table once. A column's precision is known only at the end, so the rows whose
 * verdict depends on it wait in a temporary file; in a table of right doubles there are none. */
#include <paverify/accuracy.h>

#include "base/arith/enclosed.h"
#include "base/doubles.h"
#include "claims/syntax/print.h"
#include "numerics/accuracy/domain.h"
#include "numerics/accuracy/gate.h"

#include <errno.h>
#include <inttypes.h>

enum { ROWS_PER_PROGRESS = 256 };

typedef struct {
    const pav_control *control;
    pav_subject *subject;
    pav_table *table;
    pav_binding binding;
    pav_model given; /* the inputs that the table has */
    pav_domain *domain;
    pav_judge *judge;
    GPtrArray *notes;
    pav_precisions precisions;
    pav_result_row row;
    bool borderline; /* it is outside the domain, by no more than rounding could explain */
    FILE *waiting;
    uint64_t row_count, waiting_count;
    /* The first input that only rounding can excuse, blamed while its line was still at hand. */
    struct {
        uint64_t line;
        size_t input;
        pav_error blame;
    } suspect;
} reading;

static void reading_free(reading *r) {
    if (r->waiting)
        fclose(r->waiting);
    g_clear_pointer(&r->notes, g_ptr_array_unref);
    pav_judge_free(r->judge);
    pav_domain_free(r->domain);
    g_clear_pointer(&r->table, pav_table_free);
    pav_subject_free(r->subject);
    g_free(r);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(reading, reading_free)

/* Writes the row to the waiting file, or reads it back. */
static pav_status move_row(reading *r, bool store, pav_error *error) {
    const pav_model *model = &r->binding.model;
    const struct {
        void *bytes;
        size_t size;
    } parts[] = {{&r->row.line, sizeof r->row.line},
                 {&r->borderline, sizeof r->borderline},
                 {r->row.inputs, model->input_count * sizeof *r->row.inputs},
                 {r->row.values, model->output_count * sizeof *r->row.values},
                 {r->row.exact, model->output_count * sizeof *r->row.exact}};
    r->waiting = r->waiting ? r->waiting : tmpfile();
    bool moved = r->waiting;
    for (size_t k = 0; moved && k < G_N_ELEMENTS(parts); k++)
        moved = parts[k].size == (store ? fwrite(parts[k].bytes, 1, parts[k].size, r->waiting)
                                        : fread(parts[k].bytes, 1, parts[k].size, r->waiting));
    r->waiting_count += store;
    return moved ? PAV_OK : pav_fail(error, PAV_IO, "temporary file: %s", g_strerror(errno));
}

static pav_status read_cells(reading *r, pav_error *error) {
    const pav_binding *binding = &r->binding;
    pav_result_row *row = &r->row;
    row->line = pav_table_line(r->table);
    for (size_t i = 0; i < binding->given_count; i++)
        if (pav_binding_repeats_column(binding, i)) {
            row->inputs[i] = row->inputs[i - 1];
            r->precisions.inputs[i] = r->precisions.inputs[i - 1];
        } else {
            PAV_TRY(pav_precision_read(&row->inputs[i], &r->precisions.inputs[i], r->table,
                                       binding->input_columns[i], error));
        }
    for (size_t o = 0; o < binding->model.output_count; o++)
        PAV_TRY(pav_precision_read(&row->values[o], &r->precisions.outputs[o], r->table,
                                   binding->output_columns[o], error));
    return PAV_OK;
}

static char *describe_outsider(const reading *r, size_t input) {
    const pav_variable *variable = r->binding.inputs[input]->variable;
    pav_double_text value = pav_double_shortest(r->row.inputs[input]);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s = %s is outside the domain: %s", variable->name, value.text,
                    variable->integer ? "a whole number " : "");
    pav_domain_print(text, variable, PAV_AS_CLAIMS);
    return g_string_free(text, FALSE);
}

static pav_status blame_input(const reading *r, size_t input, pav_error *error) {
    g_autofree char *cause = describe_outsider(r, input);
    return pav_table_fail(error, r->table, r->binding.input_columns[input], "%s", cause);
}

static pav_status check_domain(reading *r, pav_error *error) {
    size_t suspect = pav_domain_outsider(r->domain, r->row.inputs, NULL);
    r->borderline = suspect != PAV_ALL_INSIDE;
    if (!r->borderline)
        return PAV_OK;
    if (!r->suspect.line) {
        r->suspect.line = r->row.line;
        r->suspect.input = suspect;
        blame_input(r, suspect, &r->suspect.blame);
    }
    double radii[PAV_ACCURACY_MAX_INPUTS];
    for (size_t i = 0; i < r->given.input_count; i++)
        radii[i] = pav_largest_input_radius(r->row.inputs[i]);
    size_t outsider = pav_domain_outsider(r->domain, r->row.inputs, radii);
    return outsider == PAV_ALL_INSIDE ? PAV_OK : blame_input(r, outsider, error);
}

/* Once the rounding is known. */
static pav_status settle_domain(reading *r, pav_error *error) {
    double radii[PAV_ACCURACY_MAX_INPUTS];
    pav_row_radii(radii, &r->row, &r->binding, &r->precisions);
    size_t outsider = pav_domain_outsider(r->domain, r->row.inputs, radii);
    if (outsider == PAV_ALL_INSIDE)
        return PAV_OK;
    if (r->row.line == r->suspect.line && outsider == r->suspect.input)
        return pav_fail(error, PAV_INVALID, "%s", r->suspect.blame.message);
    g_autofree char *cause = describe_outsider(r, outsider);
    return pav_fail(error, PAV_INVALID, "%s:%" PRIu64 ": %s", pav_table_path(r->table), r->row.line,
                    cause);
}

static pav_status show_progress(const reading *r, double done, pav_error *error) {
    return pav_control_report(r->control, done) ? PAV_OK : pav_fail(error, PAV_STOPPED, "stopped");
}

static pav_status read_rows(reading *r, pav_error *error) {
    for (;; r->row_count++) {
        bool found = false, doubtful = false;
        PAV_TRY(pav_table_next(&found, r->table, error));
        if (!found)
            break;
        PAV_TRY(read_cells(r, error));
        PAV_TRY(check_domain(r, error));
        PAV_TRY(pav_judge_measure(&doubtful, r->judge, &r->row, error));
        if (r->borderline || doubtful)
            PAV_TRY(move_row(r, true, error));
        if (r->row_count % ROWS_PER_PROGRESS == 0)
            PAV_TRY(show_progress(r, pav_table_progress(r->table), error));
    }
    return r->row_count
               ? PAV_OK
               : pav_fail(error, PAV_INVALID, "%s has no rows to check", pav_table_path(r->table));
}

static pav_status settle_rows(reading *r, pav_error *error) {
    for (size_t i = 0; i < r->given.input_count; i++)
        pav_precision_classify(&r->precisions.inputs[i], r->precisions.outputs,
                               r->binding.model.output_count);
    if (r->waiting && fseek(r->waiting, 0, SEEK_SET) != 0)
        return pav_fail(error, PAV_IO, "temporary file: %s", g_strerror(errno));
    for (uint64_t k = 0; k < r->waiting_count; k++) {
        PAV_TRY(move_row(r, false, error));
        if (r->borderline)
            PAV_TRY(settle_domain(r, error));
        pav_judge_settle(r->judge, &r->row, &r->precisions);
        if (k % ROWS_PER_PROGRESS == 0)
            PAV_TRY(show_progress(r, (double)k / (double)r->waiting_count, error));
    }
    return PAV_OK;
}

pav_status pav_accuracy_check(pav_accuracy_report **report, const char *model, const char *path,
                              const pav_accuracy_gate *gate, const pav_control *control,
                              pav_error *error) {
    PAV_DEFAULT_MPFR;
    *report = NULL;
    g_autoptr(reading) r = g_new0(reading, 1);
    r->control = control;
    r->notes = g_ptr_array_new_with_free_func(g_free);
    PAV_TRY(pav_subject_open(&r->subject, model, error));
    const pav_table_options options = {.known = (const char *const *)r->subject->known->pdata};
    PAV_TRY(pav_table_open(&r->table, path, &options, error));
    PAV_TRY(pav_subject_bind(&r->binding, r->notes, r->subject, r->table, error));
    r->given = r->binding.model;
    r->given.input_count = r->binding.given_count;
    r->domain = pav_domain_new(&r->given);
    r->judge = pav_judge_new(&r->binding, gate);
    PAV_TRY(read_rows(r, error));
    PAV_TRY(settle_rows(r, error));
    pav_table_notes(r->notes, r->table);
    *report = pav_judge_report(r->judge, &r->precisions, g_steal_pointer(&r->notes));
    return PAV_OK;
}
