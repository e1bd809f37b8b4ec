#include "base/random.h"

#include <Random123/threefry.h>

/* The key's second word keeps streams and subseeds apart. */
enum { FOR_STREAM, FOR_SUBSEED };

static threefry4x64_ctr_t scramble(uint64_t seed, uint64_t purpose, uint64_t counter) {
    threefry4x64_ctr_t input = {{counter}};
    threefry4x64_key_t key = {{seed, purpose}};
    return threefry4x64(input, key);
}

pav_random pav_random_stream(uint64_t seed, uint64_t stream) {
    threefry4x64_ctr_t words = scramble(seed, FOR_STREAM, stream);
    return (pav_random){{words.v[0], words.v[1], words.v[2], words.v[3]}};
}

uint64_t pav_random_subseed(uint64_t seed, const char *name) {
    for (; *name; name++)
        seed = scramble(seed, FOR_SUBSEED, (unsigned char)*name).v[0];
    return seed;
}
