#include <paverify/moments.h>

#include "base/rational.h"
#include "pa/params.h"
#include "support/test.h"

static long blocks;

static void *counted_alloc(size_t size) {
    blocks++;
    return malloc(size);
}

static void counted_free(void *block, size_t size) {
    (void)size;
    blocks--;
    free(block);
}

TEST(exact_moments_free_every_number) {
    g_auto(pav_pa_params) params;
    pav_pa_params_init(&params);
    ck_assert(!pav_pa_params_parse(&params, "alpha=0.1 beta=0.8 delta=2", NULL));
    const pav_pa_moment moment = {PAV_PA_EDGES, 5, 1, 2, 0, 0};
    mpq_t value;
    mp_set_memory_functions(counted_alloc, NULL, counted_free);
    mpq_init(value);
    ck_assert(!pav_pa_moments_exact(&value, &moment, 1, &params, NULL, NULL));
    mpq_clear(value);
    mp_set_memory_functions(NULL, NULL, NULL);
    ck_assert_int_eq(blocks, 0);
}
END_TEST
