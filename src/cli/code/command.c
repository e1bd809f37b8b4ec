/* The command's three streams are files in memory, so it may read and write in any order. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-*): for memfd_create */
#include "cli/code/command.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { STREAMS = 3, ERRORS_SHOWN = 400 };
#define NO_ROW SIZE_MAX
#define LEAST_PATIENCE 0.5 /* seconds */

/* One run of the command, on some rows of a batch. */
typedef struct {
    pav_command_code *code;
    const pav_accuracy_batch *batch;
    size_t first, count;
    int streams[STREAMS];
    size_t culprit; /* the row whose answer was no number */
    pav_error cause;
} run;

static pav_status start_and_wait(run *r, double seconds) {
    const pav_accuracy_batch *batch = r->batch;
    g_autofree char *header = g_strjoinv(",", (char **)batch->input_names);
    g_autoptr(GString) text = g_string_new(header);
    for (size_t k = 0; k < r->count * batch->input_count; k++)
        pav_append_input(g_string_append_c(text, k % batch->input_count ? ',' : '\n'),
                         batch->inputs[r->first * batch->input_count + k]);
    g_string_append_c(text, '\n');
    bool ready = true;
    for (int k = 0; k < STREAMS; k++)
        ready &= (r->streams[k] = memfd_create("stream", MFD_CLOEXEC)) >= 0;
    ready = ready && pwrite(r->streams[0], text->str, text->len, 0) == (ssize_t)text->len;
    pid_t child = ready ? pav_child_fork() : -1;
    if (child == 0) {
        for (int k = 0; k < STREAMS; k++)
            dup2(r->streams[k], k);
        _exit(execl("/bin/sh", "sh", "-c", r->code->line, (char *)NULL));
    }
    const pav_child_limits limits = {
        seconds, r->code->limits.control, {r->streams[1], r->streams[2]}};
    return pav_child_wait(child, &limits, &r->cause);
}

static void set_rounding(const run *r) {
    size_t outputs = r->batch->output_count;
    for (size_t k = r->first * outputs; k < (r->first + r->count) * outputs; k++) {
        const pav_printing printing =
            pav_output_printing(&r->code->precisions[k % outputs], pav_floats_of(r->code->type));
        double errors[2] = {0, 0};
        if (isfinite(r->batch->outputs[k]))
            pav_printing_errors(errors, r->batch->outputs[k], &printing);
        r->batch->rounding[k] = errors[PAV_POSSIBLE];
    }
}

static pav_status find_columns(size_t *columns, run *r, const pav_table *table) {
    g_autofree pav_binding *found = g_new(pav_binding, 1);
    PAV_TRY(pav_subject_bind_outputs(found, r->code->subject, table, &r->cause));
    for (size_t o = r->code->outputs->len;
         r->batch->output_count == 0 && o < found->model.output_count; o++)
        g_ptr_array_add(r->code->outputs, (char *)found->names[o]);
    for (size_t o = 0; o < r->batch->output_count; o++) {
        const char *name = r->batch->output_names[o];
        PAV_TRY(pav_table_find(&columns[o], table, name, &r->cause));
        if (columns[o] == PAV_NO_COLUMN)
            return pav_table_fail(&r->cause, table, PAV_NO_COLUMN, "no column for the output %s",
                                  name);
    }
    return PAV_OK;
}

static pav_status read_rows(size_t *rows, run *r, const char *path) {
    const pav_accuracy_batch *batch = r->batch;
    g_autoptr(pav_table) table = NULL;
    const pav_table_options options = {.known =
                                           (const char *const *)r->code->subject->known->pdata};
    PAV_TRY(pav_table_open(&table, path, &options, &r->cause));
    size_t columns[PAV_ACCURACY_MAX_OUTPUTS];
    PAV_TRY(find_columns(columns, r, table));
    for (bool found = false;; ++*rows) {
        PAV_TRY(pav_table_next(&found, table, &r->cause));
        if (!found)
            break;
        r->culprit = r->first + *rows;
        for (size_t o = 0; o < batch->output_count && *rows < r->count; o++)
            PAV_TRY(pav_precision_read(&batch->outputs[r->culprit * batch->output_count + o],
                                       &r->code->precisions[o], table, columns[o], &r->cause));
        r->culprit = NO_ROW;
    }
    set_rounding(r);
    return PAV_OK;
}

static pav_status read_answer(run *r) {
    if (lseek(r->streams[1], 0, SEEK_END) == 0)
        return pav_fail(&r->cause, PAV_INVALID, "printed nothing");
    g_autofree char *path = g_strdup_printf("/dev/fd/%d", r->streams[1]);
    size_t rows = 0;
    if (read_rows(&rows, r, path) == PAV_OK)
        return rows == r->count
                   ? PAV_OK
                   : pav_fail(&r->cause, PAV_INVALID, "printed %zu row%s of results, not %zu", rows,
                              rows == 1 ? "" : "s", r->count);
    g_autoptr(GString) message = g_string_new(r->cause.message);
    g_string_replace(message, path, "output", 0);
    return pav_fail(&r->cause, PAV_INVALID, "printed what is not a table of results\n%s",
                    message->str);
}

/* Adds the end of what the command wrote to its standard error. */
static void add_last_words(run *r) {
    char words[ERRORS_SHOWN + 1] = {0};
    off_t size = lseek(r->streams[2], 0, SEEK_END);
    if (pread(r->streams[2], words, ERRORS_SHOWN, MAX(0, size - ERRORS_SHOWN)) <= 0)
        return;
    const pav_error first = r->cause;
    pav_error_set(&r->cause, "%s\nIts standard error ends:\n%s", first.message, g_strchomp(words));
}

static pav_status try_rows(run *r, size_t first, size_t count, double seconds) {
    r->first = first;
    r->count = count;
    r->culprit = NO_ROW;
    pav_status status = start_and_wait(r, seconds);
    status = status == PAV_OK ? read_answer(r) : status;
    if (status != PAV_OK)
        add_last_words(r);
    for (int k = 0; k < STREAMS; k++)
        close(r->streams[k]);
    return status;
}

/* Looks for one row on which the command fails alone, by halving. A run on one good row shows how
 * long to wait. Where it finds none, it leaves the cause as it was. */
static pav_status find_culprit(size_t *culprit, run *r) {
    size_t rows = r->batch->row_count, first = 0, count = rows;
    double timeout = r->code->limits.seconds;
    run trial = *r;
    pav_status status = PAV_INVALID;
    gint64 start = 0;
    for (size_t k = 0; k < MIN(rows, 3) && status != PAV_OK && status != PAV_STOPPED; k++) {
        start = g_get_monotonic_time();
        status = try_rows(&trial, rows - 1 - k * (rows / 3), 1, MIN(timeout, 6 * LEAST_PATIENCE));
    }
    if (status != PAV_OK)
        return status == PAV_STOPPED ? status : PAV_OK;
    double patience = MIN(timeout, LEAST_PATIENCE + 3 * (double)(g_get_monotonic_time() - start) /
                                                        G_USEC_PER_SEC);
    while (count > 1 && status != PAV_STOPPED) {
        status = try_rows(&trial, first, count / 2, patience);
        first += status == PAV_OK ? count / 2 : 0;
        count = status == PAV_OK ? count - count / 2 : count / 2;
    }
    status = try_rows(&trial, first, 1, MIN(timeout, 2 * patience));
    if (status == PAV_OK || status == PAV_STOPPED)
        return status;
    *culprit = first;
    r->cause = trial.cause;
    return PAV_OK;
}

pav_status pav_command_run(void *data, const pav_accuracy_batch *batch, pav_error *error) {
    run r = {.code = data, .batch = batch};
    pav_status status = try_rows(&r, 0, batch->row_count, r.code->limits.seconds);
    if (status == PAV_OK)
        return status;
    if (status == PAV_UNDEFINED && batch->overflows)
        return pav_fail(error, status, "the command %s", r.cause.message);
    size_t culprit = batch->row_count == 1 ? 0 : r.culprit;
    if (status == PAV_STOPPED || (culprit == NO_ROW && find_culprit(&culprit, &r) != PAV_OK))
        return pav_fail(error, PAV_STOPPED, "stopped");
    g_autofree char *row = culprit == NO_ROW ? NULL : pav_batch_describe_row(batch, culprit);
    int headline = (int)strcspn(r.cause.message, "\n");
    const char *advice =
        status == PAV_LIMIT ? "; give it a longer --timeout or fewer --samples" : "";
    return pav_fail(error, PAV_INVALID, "the command %.*s%s%s%s", headline, r.cause.message,
                    row ? " at " : advice, row ? row : "", r.cause.message + headline);
}
