/* A table's length is not known ahead, so points are read a round at a time. */
#include "cli/each_point.h"

#include "base/parallel.h"

#include <inttypes.h>

enum { POINTS_PER_JOB = 16, JOBS_PER_THREAD = 128, MOST_JOBS = 2048 };

typedef struct {
    GString *text;
    uint64_t failures;
    pav_error first_cause;
} outcome;

typedef struct {
    pav_cli *cli;
    const pav_cli_answerer *answerer;
    GArray *points; /* of pav_sweep_point; the first `count` are this round's */
    size_t count, per_job;
    uint64_t earlier;  /* points in earlier rounds */
    double start, end; /* of this round, as fractions of the whole */
    outcome total;
    pav_status written;
    pav_error *error;
} run;

static void *answer_job(void *data, uint64_t job, int worker) {
    const run *r = data;
    outcome *result = g_new0(outcome, 1);
    result->text = g_string_new(NULL);
    for (size_t i = job * r->per_job; i < MIN(r->count, (job + 1) * r->per_job); i++) {
        const pav_sweep_point *point = &g_array_index(r->points, pav_sweep_point, i);
        pav_error cause;
        pav_status status = r->answerer->answer(result->text, r->answerer->data, point,
                                                r->earlier + i == 0, worker, &cause);
        if (status != PAV_OK && !result->failures++)
            result->first_cause = cause;
    }
    return result;
}

static void free_outcome(void *result) {
    g_string_free(((outcome *)result)->text, TRUE);
    g_free(result);
}

static bool print_job(void *data, G_GNUC_UNUSED uint64_t job, void *finished) {
    run *r = data;
    outcome *result = finished;
    r->written = pav_cli_write(r->cli, result->text, r->error);
    /* The next job may be long, and reports no progress. */
    if (r->written == PAV_OK)
        r->written = pav_output_flush(r->cli->out, r->error);
    if (!r->total.failures)
        r->total.first_cause = result->first_cause;
    r->total.failures += result->failures;
    free_outcome(result);
    return r->written == PAV_OK;
}

static bool report_progress(void *data, double done) {
    const run *r = data;
    return r->cli->control.progress(r->cli->control.data, r->start + done * (r->end - r->start));
}

static void clear_point(void *point) {
    pav_sweep_point_clear(point);
}

static pav_status read_round(run *r, pav_sweep *sweep, size_t size, pav_error *error) {
    for (r->count = 0; r->count < size; r->count++) {
        if (r->count == r->points->len) {
            pav_sweep_point added;
            pav_sweep_point_init(&added, sweep);
            g_array_append_val(r->points, added);
        }
        bool found = false;
        PAV_TRY(pav_sweep_next(&found, &g_array_index(r->points, pav_sweep_point, r->count), sweep,
                               error));
        if (!found)
            break;
    }
    return PAV_OK;
}

pav_status pav_cli_sweep(pav_cli *cli, pav_sweep *sweep, const pav_cli_answerer *answerer,
                         pav_error *error) {
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(pav_sweep_point));
    g_array_set_clear_func(points, clear_point);
    run r = {.cli = cli,
             .answerer = answerer,
             .points = points,
             .per_job = answerer->slow ? 1 : POINTS_PER_JOB,
             .error = error};
    size_t size =
        r.per_job * (size_t)MIN(JOBS_PER_THREAD * pav_thread_count(&cli->control), MOST_JOBS);
    pav_control control = {cli->control.threads, report_progress, &r};
    do {
        /* The rows above a broken one are still answered. */
        pav_status read = read_round(&r, sweep, size, error);
        r.start = r.end;
        r.end = pav_sweep_progress(sweep);
        pav_jobs jobs = {(r.count + r.per_job - 1) / r.per_job, &r, answer_job, print_job,
                         free_outcome};
        pav_status ran = pav_parallel_run(&jobs, &control);
        PAV_TRY(r.written);
        PAV_TRY(read);
        PAV_TRY(ran);
        r.earlier += r.count;
    } while (r.count == size);
    if (!r.total.failures)
        return PAV_OK;
    return pav_fail(error, PAV_UNDEFINED,
                    "no answer for %" PRIu64 " of %" PRIu64 " parameter sets (the first: %s)",
                    r.total.failures, r.earlier, r.total.first_cause.message);
}
