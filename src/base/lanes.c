/* xoshiro256++ in vector registers. Compilers do not keep it there from scalar code. */
#include "base/lanes.h"

#include <string.h>

enum { WIDTH = 4 };

typedef uint64_t words __attribute__((vector_size(WIDTH * sizeof(uint64_t))));

typedef struct {
    words s0, s1, s2, s3;
} generators;

PAV_LANE generators load(const pav_random_lanes *lanes, size_t first) {
    generators g;
    memcpy(&g.s0, lanes->state[0] + first, sizeof(words));
    memcpy(&g.s1, lanes->state[1] + first, sizeof(words));
    memcpy(&g.s2, lanes->state[2] + first, sizeof(words));
    memcpy(&g.s3, lanes->state[3] + first, sizeof(words));
    return g;
}

PAV_LANE void store(pav_random_lanes *lanes, size_t first, const generators *g) {
    memcpy(lanes->state[0] + first, &g->s0, sizeof(words));
    memcpy(lanes->state[1] + first, &g->s1, sizeof(words));
    memcpy(lanes->state[2] + first, &g->s2, sizeof(words));
    memcpy(lanes->state[3] + first, &g->s3, sizeof(words));
}

/* pav_random_bits in each lane. */
PAV_LANE void draw(uint64_t *bits, generators *g) {
    words sum = g->s0 + g->s3, shifted = g->s1 << 17;
    words result = (sum << 23 | sum >> 41) + g->s0;
    memcpy(bits, &result, sizeof result);
    g->s2 ^= g->s0;
    g->s3 ^= g->s1;
    g->s1 ^= g->s2;
    g->s0 ^= g->s3;
    g->s2 ^= shifted;
    g->s3 = g->s3 << 45 | g->s3 >> 19;
}

PAV_VECTOR_CLONES static void fill_lanes(uint64_t *bits, uint64_t *more_bits,
                                         pav_random_lanes *lanes, size_t first, size_t count,
                                         size_t rounds) {
    for (size_t lane = 0; lane < count; lane += WIDTH) {
        generators g = load(lanes, first + lane);
        for (size_t round = 0; round < rounds; round++) {
            draw(bits + round * PAV_DRAW_LANES + lane, &g);
            if (more_bits)
                draw(more_bits + round * PAV_DRAW_LANES + lane, &g);
        }
        store(lanes, first + lane, &g);
    }
}

void pav_lanes_fill(uint64_t *bits, uint64_t *more_bits, pav_random_lanes *lanes, size_t first,
                    size_t count, size_t rounds) {
    fill_lanes(bits, more_bits, lanes, first, count, rounds);
}
