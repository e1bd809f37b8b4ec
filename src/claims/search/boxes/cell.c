#include "claims/search/boxes/cell.h"

#include "base/rational.h"

bool pav_box_spend(int64_t *work, double cost) {
    *work = cost > (double)*work ? -1 : *work - (int64_t)cost;
    return *work >= 0;
}

pav_box_cell *pav_box_cell_new(const pav_range *ranges, size_t count) {
    pav_box_cell *cell = g_new(pav_box_cell, 1);
    *cell = (pav_box_cell){.count = count,
                           .ranges = g_new0(pav_range, count),
                           .ends = pav_rationals_new(2 * count),
                           .cuts = g_new0(unsigned, count)};
    for (size_t i = 0; ranges && i < count; i++)
        pav_box_cell_narrow(cell, i, &ranges[i]);
    return cell;
}

void pav_box_cell_free(pav_box_cell *cell) {
    pav_rationals_free(cell->ends, 2 * cell->count);
    g_free(cell->ranges);
    g_free(cell->cuts);
    g_free(cell);
}

static void narrow_end(mpq_srcptr *end, bool *open, mpq_ptr storage, mpq_srcptr to, bool to_open,
                       bool upper) {
    if (!to)
        return;
    int gain = !*end ? 1 : upper ? mpq_cmp(*end, to) : mpq_cmp(to, *end);
    if (gain < 0)
        return;
    *open = to_open || (gain == 0 && *open);
    mpq_set(storage, to);
    *end = storage;
}

void pav_box_cell_narrow(pav_box_cell *cell, size_t side, const pav_range *range) {
    pav_range *own = &cell->ranges[side];
    narrow_end(&own->low, &own->low_open, cell->ends[2 * side], range->low, range->low_open, false);
    narrow_end(&own->high, &own->high_open, cell->ends[2 * side + 1], range->high, range->high_open,
               true);
}

pav_box_cell *pav_box_cell_part(const pav_box_cell *cell, size_t side, const pav_range *range) {
    pav_box_cell *part = pav_box_cell_new(cell->ranges, cell->count);
    pav_box_cell_narrow(part, side, range);
    for (size_t i = 0; i < cell->count; i++)
        part->cuts[i] = cell->cuts[i] + (i == side);
    part->depth = cell->depth + 1;
    return part;
}

pav_box_cell *pav_box_cell_half(const pav_box_cell *cell, size_t side, bool upper) {
    pav_scoped(mpq) middle;
    mpq_init(middle);
    pav_range_middle(middle, &cell->ranges[side]);
    return pav_box_cell_part(cell, side,
                             upper ? &(pav_range){.low = middle} : &(pav_range){.high = middle});
}

bool pav_box_is_empty(const pav_range *box, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (pav_range_is_empty(&box[i]))
            return true;
    return false;
}

bool pav_range_is_point(const pav_range *range) {
    return range->low && range->high && mpq_equal(range->low, range->high);
}

/* Zero where that is inside, and otherwise an integer about twice as far out as the finite end. */
static void middle_of_unbounded(mpq_ptr out, const pav_range *range) {
    mpq_srcptr end = range->low ? range->low : range->high;
    int outward = range->low ? 1 : -1;
    mpq_set_ui(out, 0, 1);
    if (!end || mpq_sgn(end) == -outward)
        return;
    mpz_ptr whole = mpq_numref(out);
    mpz_tdiv_q(whole, mpq_numref(end), mpq_denref(end));
    mpz_abs(whole, whole);
    mpz_mul_2exp(whole, whole, 1);
    mpz_add_ui(whole, whole, 1);
    mpz_mul_si(whole, whole, outward);
}

void pav_range_middle(mpq_ptr out, const pav_range *range) {
    if (!range->low || !range->high) {
        middle_of_unbounded(out, range);
        return;
    }
    pav_scoped(mpq) low;
    pav_scoped(mpq) high;
    mpq_inits(low, high, NULL);
    mpq_sub(high, range->high, range->low);
    mpq_set_ui(low, 1, 3);
    mpq_mul(high, high, low);
    mpq_add(low, range->low, high);
    mpq_add(high, low, high);
    pav_range_simplest(out, &(pav_range){.low = low, .high = high});
}
