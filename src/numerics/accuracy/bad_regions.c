/* Covers the failures with boxes, as Quinlan's FOIL covers examples with rules: a box is cut down,
 * one side at a time, wherever that gains the most information. */
#include "numerics/accuracy/bad_regions.h"

#include <glib.h>
#include <math.h>

enum { MOST_CUTS = 6, FEWEST_VALUES = 20 };
#define LEAST_GAIN 0.05      /* for each failure in the box, in nats */
#define LEAST_REMAINDER 0.02 /* of the failures, to deserve another box */

typedef struct {
    const double *inputs;
    double key; /* to sort by */
    bool fails, covered;
} example;

typedef struct {
    size_t input;
    double sign, bound; /* keeps sign*x <= bound */
    double gain;
} cut;

static int by_key(const void *a, const void *b) {
    double left = (*(example *const *)a)->key, right = (*(example *const *)b)->key;
    return (left > right) - (left < right);
}

static double count_failures(const GPtrArray *box) {
    double count = 0;
    for (size_t k = 0; k < box->len; k++)
        count += ((const example *)box->pdata[k])->fails;
    return count;
}

static void improve(cut *best, GPtrArray *box, size_t input, double sign) {
    example **in = (example **)box->pdata;
    for (size_t k = 0; k < box->len; k++)
        in[k]->key = sign * in[k]->inputs[input];
    g_ptr_array_sort(box, by_key);
    double before = log(count_failures(box) / box->len), failures = 0;
    for (size_t k = 0; k + 1 < box->len; k++) {
        failures += in[k]->fails;
        if (failures == 0 || in[k]->key == in[k + 1]->key)
            continue;
        double gain = failures * (log(failures / (double)(k + 1)) - before);
        if (gain > best->gain)
            *best = (cut){input, sign, in[k]->key, gain};
    }
}

/* Cuts the box down, and gives each input that was cut the range of the failures that are left. */
static void shape(pav_accuracy_bad_region *region, GPtrArray *box, size_t input_count) {
    bool was_cut[PAV_ACCURACY_MAX_INPUTS] = {false};
    for (int cuts = 0; cuts < MOST_CUTS; cuts++) {
        cut best = {.gain = LEAST_GAIN * count_failures(box)};
        for (size_t k = 0; k < 2 * input_count; k++)
            improve(&best, box, k / 2, k % 2 ? 1 : -1);
        if (best.sign == 0)
            break;
        was_cut[best.input] = true;
        for (guint k = box->len; k-- > 0;)
            if (best.sign * ((example *)box->pdata[k])->inputs[best.input] > best.bound)
                g_ptr_array_remove_index_fast(box, k);
    }
    for (size_t i = 0; i < input_count; i++) {
        region->low[i] = region->high[i] = NAN;
        for (size_t k = 0; k < box->len && (was_cut[i] || input_count == 1); k++) {
            const example *e = box->pdata[k];
            region->low[i] = fmin(region->low[i], e->fails ? e->inputs[i] : NAN);
            region->high[i] = fmax(region->high[i], e->fails ? e->inputs[i] : NAN);
        }
    }
}

/* Marks the failures in the region as covered, and returns how many were not before. */
static size_t cover(pav_accuracy_bad_region *region, example *examples, size_t count,
                    size_t input_count, double weight) {
    double failed = 0, passed = 0;
    size_t fresh = 0;
    for (example *e = examples; e < examples + count; e++) {
        bool inside = true;
        for (size_t i = 0; i < input_count; i++)
            inside &= !(e->inputs[i] < region->low[i] || e->inputs[i] > region->high[i]);
        failed += inside && e->fails;
        passed += inside && !e->fails;
        fresh += inside && e->fails && !e->covered;
        e->covered |= inside && e->fails;
    }
    region->share = failed / (failed + weight * passed);
    return fresh;
}

void pav_find_bad_regions(pav_accuracy_quantity *quantity, size_t input_count, double weight) {
    const pav_accuracy_sample *failed = &quantity->failed_sample,
                              *passed = &quantity->passed_sample;
    size_t count = failed->count + passed->count, left = failed->count;
    if (count < FEWEST_VALUES)
        return;
    g_autofree example *examples = g_new0(example, count);
    for (size_t k = 0; k < count; k++) {
        examples[k].fails = k < failed->count;
        examples[k].inputs = examples[k].fails
                                 ? failed->rows + k * (input_count + 1)
                                 : passed->rows + (k - failed->count) * (input_count + 1);
    }
    while ((double)left > LEAST_REMAINDER * (double)failed->count &&
           quantity->bad_region_count < PAV_ACCURACY_MAX_BAD_REGIONS) {
        g_autoptr(GPtrArray) box = g_ptr_array_new();
        for (size_t k = 0; k < count; k++)
            if (!examples[k].covered)
                g_ptr_array_add(box, &examples[k]);
        pav_accuracy_bad_region *region = &quantity->bad_regions[quantity->bad_region_count++];
        shape(region, box, input_count);
        left -= cover(region, examples, count, input_count, weight);
    }
}
