/* Pieces of loops that the compiler turns into vector code. Each is scalar C without a branch, so
 * that every vector width gives the same bits. */
#ifndef PAV_BASE_LANES_H
#define PAV_BASE_LANES_H

#include "base/random.h"
#include "base/vector.h"

#include <stddef.h>

/* For whatever a function with PAV_VECTOR_CLONES calls in its loop. */
#define PAV_LANE static inline __attribute__((always_inline))

/* All ones for true, and zero for false. */
typedef uint64_t pav_mask;

typedef union {
    uint64_t bits;
    double real;
} pav_word;

PAV_LANE uint64_t pav_bits_of(double real) {
    return (pav_word){.real = real}.bits;
}

PAV_LANE double pav_real_of(uint64_t bits) {
    return (pav_word){.bits = bits}.real;
}

PAV_LANE pav_mask pav_less(double a, double b) {
    return a < b ? ~(pav_mask)0 : 0;
}

PAV_LANE double pav_select(pav_mask mask, double if_true, double if_false) {
    return pav_real_of((mask & pav_bits_of(if_true)) | (~mask & pav_bits_of(if_false)));
}

PAV_LANE double pav_one_if(pav_mask mask) {
    return pav_real_of(mask & pav_bits_of(1));
}

/* Uniform on the multiples of 2^-52 in [0, 1). AVX2 cannot convert 64-bit integers, so this writes
 * the significand. */
PAV_LANE double pav_bits_to_unit(uint64_t bits) {
    return pav_real_of((bits >> 12) | pav_bits_of(1)) - 1;
}

enum { PAV_MAX_LANES = 64, PAV_DRAW_LANES = 8, PAV_CACHE_LINE = 64 };

/* A pav_random in each lane. */
typedef struct {
    uint64_t state[4][PAV_MAX_LANES];
} pav_random_lanes;

PAV_LANE void pav_lane_store(pav_random_lanes *lanes, size_t lane, pav_random random) {
    lanes->state[0][lane] = random.state[0];
    lanes->state[1][lane] = random.state[1];
    lanes->state[2][lane] = random.state[2];
    lanes->state[3][lane] = random.state[3];
}

PAV_LANE double pav_lane_unit(pav_random_lanes *lanes, size_t lane) {
    pav_random random = {{lanes->state[0][lane], lanes->state[1][lane], lanes->state[2][lane],
                          lanes->state[3][lane]}};
    uint64_t bits = pav_random_bits(&random);
    pav_lane_store(lanes, lane, random);
    return pav_bits_to_unit(bits);
}

/* Draws from at least `count` of the PAV_DRAW_LANES lanes that start at `first`. A round puts each
 * lane's next draw in a row of PAV_DRAW_LANES words of `bits`, and then, unless `more_bits` is
 * NULL, another there. */
void pav_lanes_fill(uint64_t *bits, uint64_t *more_bits, pav_random_lanes *lanes, size_t first,
                    size_t count, size_t rounds);

#endif
