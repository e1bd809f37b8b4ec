/* Addressable random streams: Threefry turns (seed, stream) into the state of xoshiro256++. */
#ifndef PAV_BASE_RANDOM_H
#define PAV_BASE_RANDOM_H

#include <stdint.h>

typedef struct {
    uint64_t state[4];
} pav_random;

pav_random pav_random_stream(uint64_t seed, uint64_t stream);

/* A seed of its own for the work of that name. */
uint64_t pav_random_subseed(uint64_t seed, const char *name);

static inline uint64_t pav_rotate_left(uint64_t word, int bits) {
    return (word << bits) | (word >> (64 - bits));
}

static inline uint64_t pav_random_bits(pav_random *random) {
    uint64_t *s = random->state;
    uint64_t result = pav_rotate_left(s[0] + s[3], 23) + s[0];
    uint64_t shifted = s[1] << 17;
    s[2] ^= s[0];
    s[3] ^= s[1];
    s[1] ^= s[2];
    s[0] ^= s[3];
    s[2] ^= shifted;
    s[3] = pav_rotate_left(s[3], 45);
    return result;
}

/* Uniform on [0, 1). */
static inline double pav_random_unit(pav_random *random) {
    return (double)(pav_random_bits(random) >> 11) * 0x1p-53;
}

/* Uniform on 0 .. count - 1, to within count / 2^64. */
static inline uint64_t pav_random_below(pav_random *random, uint64_t count) {
    return pav_random_bits(random) % count;
}

#endif
