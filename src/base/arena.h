/* Memory that is handed out in pieces and freed at once. */
#ifndef PAV_BASE_ARENA_H
#define PAV_BASE_ARENA_H

#include <glib.h>
#include <gmp.h>

/* Starts as {0}. */
typedef struct {
    GPtrArray *kept;
    char *unused; /* the rest of the last block */
    size_t unused_bytes, block_bytes;
} pav_arena;

void pav_arena_clear(pav_arena *arena);

/* Hands over `memory` from g_malloc, and returns it. */
void *pav_arena_keep(pav_arena *arena, void *memory);

void *pav_arena_zeros(pav_arena *arena, size_t bytes);
void *pav_arena_copy(pav_arena *arena, const void *original, size_t bytes);
const char *pav_arena_text(pav_arena *arena, const char *text, size_t length);
mpq_srcptr pav_arena_rational(pav_arena *arena, mpq_srcptr value);

#endif
