#include "numerics/accuracy/score.h"

#include "numerics/accuracy/bad_regions.h"
#include "numerics/accuracy/gate.h"

#include <inttypes.h>
#include <string.h>

enum { SAMPLED_NUMBERS = 1 << 18, FEWEST_SAMPLED = 16, MOST_SAMPLED = 2048, MARKS = 3 };

/* Keeps the rows whose line hashes below a bar, which falls whenever they fill their room. */
typedef struct {
    pav_accuracy_sample *sample;
    uint64_t *hashes, bar;
} sampler;

typedef struct {
    pav_miss_tally tally;
    sampler passed, failed;
} column;

struct pav_score {
    const pav_binding *binding;
    pav_accuracy_report *report;
    column *columns;
    size_t sampled;
    struct {
        uint64_t count, first_line;
    } marked[MARKS];
};

static sampler sampler_new(pav_accuracy_sample *sample, const pav_score *score) {
    sample->rows = g_new(double, score->sampled *(score->binding->given_count + 1));
    return (sampler){sample, g_new(uint64_t, score->sampled), UINT64_MAX};
}

pav_score *pav_score_new(const pav_binding *binding) {
    size_t count = binding->model.output_count;
    pav_score *score = g_new0(pav_score, 1);
    score->binding = binding;
    score->report = pav_accuracy_report_new(count);
    score->columns = g_new0(column, count);
    score->sampled = CLAMP(SAMPLED_NUMBERS / MAX(1, count * (binding->given_count + 1)),
                           FEWEST_SAMPLED, MOST_SAMPLED);
    pav_model given = binding->model;
    given.input_count = binding->given_count;
    for (size_t o = 0; o < count; o++) {
        pav_accuracy_quantity *quantity = &score->report->quantities[o];
        pav_quantity_init(quantity, binding->names[o], &given);
        score->columns[o].passed = sampler_new(&quantity->passed_sample, score);
        score->columns[o].failed = sampler_new(&quantity->failed_sample, score);
    }
    return score;
}

void pav_score_free(pav_score *score) {
    if (!score)
        return;
    for (size_t o = 0; o < score->binding->model.output_count; o++) {
        g_free(score->columns[o].passed.hashes);
        g_free(score->columns[o].failed.hashes);
    }
    pav_accuracy_report_free(score->report);
    g_free(score->columns);
    g_free(score);
}

static void offer(sampler *s, size_t room, const pav_judged_value *value) {
    uint64_t hash = value->line * UINT64_C(0x9e3779b97f4a7c15);
    size_t width = value->input_count + 1;
    double *rows = s->sample->rows;
    while (hash <= s->bar && s->sample->count == room) {
        s->bar -= s->bar / 4;
        s->sample->count = 0;
        for (size_t k = 0; k < room; k++)
            if (s->hashes[k] <= s->bar) {
                memmove(rows + s->sample->count * width, rows + k * width, width * sizeof *rows);
                s->hashes[s->sample->count++] = s->hashes[k];
            }
    }
    if (hash > s->bar)
        return;
    rows += s->sample->count * width;
    memcpy(rows, value->inputs, value->input_count * sizeof *rows);
    rows[value->input_count] = value->miss.ulp;
    s->hashes[s->sample->count++] = hash;
}

static void add_value(pav_score *score, const pav_result_row *row, size_t o) {
    const pav_answer *answer = &row->answers[o];
    pav_accuracy_quantity *quantity = &score->report->quantities[o];
    column *own = &score->columns[o];
    pav_judged_value value = {
        row->head->line,    NULL,        row->inputs, score->binding->given_count, answer->value,
        answer->exact.high, answer->miss};
    if (answer->exact.outcome == PAV_UNABLE) {
        value.miss = (pav_miss){NAN, NAN, NAN};
    } else {
        if (answer->miss.absolute > quantity->max_abs || own->tally.count == 0) {
            quantity->max_abs = answer->miss.absolute;
            pav_case_set(&quantity->worst_abs, &value);
        }
        pav_tally_add(&own->tally, answer->miss, false);
        pav_cases_offer(&quantity->worst, &value);
    }
    quantity->excused += answer->excused;
    if (answer->standing == PAV_VALUE_UNDECIDED) {
        quantity->undecided++;
        pav_cases_offer(&quantity->open, &value);
    } else if (answer->standing == PAV_VALUE_FAILS) {
        quantity->failures++;
        pav_cases_offer(&quantity->failed, &value);
        offer(&own->failed, score->sampled, &value);
    } else {
        offer(&own->passed, score->sampled, &value);
    }
}

void pav_score_add(pav_score *score, const pav_result_row *row) {
    for (size_t o = 0; o < score->binding->model.output_count; o++)
        add_value(score, row, o);
    for (size_t k = 0; k < MARKS && row->head->marks; k++)
        if (row->head->marks >> k & 1 &&
            (score->marked[k].count++ == 0 || row->head->line < score->marked[k].first_line))
            score->marked[k].first_line = row->head->line;
}

uint64_t pav_score_failures(const pav_score *score) {
    uint64_t failures = 0;
    for (size_t o = 0; o < score->report->count; o++)
        failures += score->report->quantities[o].failures;
    return failures;
}

static void note_fixed_points(GPtrArray *notes, const pav_score *score) {
    static const char *const meanings[MARKS] = {
        "there are several fixed points", "the nearest fixed point is not stable",
        "the model cannot run or has no isolated fixed point"};
    g_ptr_array_add(notes, g_strdup("There is no column of F or J, so each row was held against "
                                    "the nearest true fixed point."));
    for (size_t k = 0; k < MARKS; k++)
        if (score->marked[k].count)
            g_ptr_array_add(notes, g_strdup_printf("On %" PRIu64
                                                   " of the rows, first on line %" PRIu64 ", %s.",
                                                   score->marked[k].count,
                                                   score->marked[k].first_line, meanings[k]));
}

pav_accuracy_report *pav_score_report(pav_score *score, const pav_accuracy_gate *gate,
                                      GPtrArray *notes) {
    pav_accuracy_report *report = g_steal_pointer(&score->report);
    for (size_t o = 0; o < report->count; o++) {
        const column *own = &score->columns[o];
        pav_quantity_set_totals(&report->quantities[o], &own->tally);
        pav_find_bad_regions(&report->quantities[o], score->binding->given_count,
                             (double)own->failed.bar / (double)own->passed.bar);
    }
    report->rule = pav_gate_describe(gate);
    if (score->binding->at_fixed_point)
        note_fixed_points(notes, score);
    pav_accuracy_report_finish(report, notes);
    return report;
}
