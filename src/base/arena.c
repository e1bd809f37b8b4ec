#include "base/arena.h"

#include <string.h>

enum { FIRST_BLOCK = 1 << 10, LAST_BLOCK = 1 << 20 };

void pav_arena_clear(pav_arena *arena) {
    g_clear_pointer(&arena->kept, g_ptr_array_unref);
    *arena = (pav_arena){0};
}

void *pav_arena_keep(pav_arena *arena, void *memory) {
    if (!arena->kept)
        arena->kept = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(arena->kept, memory);
    return memory;
}

static void *take(pav_arena *arena, size_t bytes) {
    bytes = (bytes / sizeof(void *) + 1) * sizeof(void *);
    if (bytes > arena->unused_bytes) {
        arena->block_bytes = CLAMP(2 * arena->block_bytes, FIRST_BLOCK, LAST_BLOCK);
        arena->unused_bytes = MAX(arena->block_bytes, bytes);
        arena->unused = pav_arena_keep(arena, g_malloc(arena->unused_bytes));
    }
    arena->unused_bytes -= bytes;
    return arena->unused + arena->unused_bytes;
}

void *pav_arena_zeros(pav_arena *arena, size_t bytes) {
    return memset(take(arena, bytes), 0, bytes);
}

void *pav_arena_copy(pav_arena *arena, const void *original, size_t bytes) {
    void *copy = take(arena, bytes);
    return bytes ? memcpy(copy, original, bytes) : copy;
}

const char *pav_arena_text(pav_arena *arena, const char *text, size_t length) {
    return memcpy(pav_arena_zeros(arena, length + 1), text, length);
}

static void keep_integer(mpz_ptr out, pav_arena *arena, mpz_srcptr value) {
    size_t size = mpz_size(value);
    mp_limb_t *limbs = pav_arena_zeros(arena, MAX(size, 1) * sizeof *limbs);
    if (size)
        memcpy(limbs, mpz_limbs_read(value), size * sizeof *limbs);
    mpz_roinit_n(out, limbs, (mp_size_t)size * mpz_sgn(value));
}

mpq_srcptr pav_arena_rational(pav_arena *arena, mpq_srcptr value) {
    mpq_ptr kept = take(arena, sizeof(mpq_t));
    keep_integer(mpq_numref(kept), arena, mpq_numref(value));
    keep_integer(mpq_denref(kept), arena, mpq_denref(value));
    return kept;
}
