#include "claims/terms/walk.h"

static void pass_by_known(const pav_expr *operands[PAV_MAX_ARITY], const pav_expr *e G_GNUC_UNUSED,
                          const void *images) {
    for (int i = 0; i < PAV_MAX_ARITY; i++)
        if (g_hash_table_contains((GHashTable *)images, operands[i]))
            operands[i] = NULL;
}

/* `images` has what takes the place of a node, and gains each node that is visited. */
static const pav_expr *rebuild(pav_pool *pool, const pav_expr *e, GHashTable *images,
                               pav_expr_change *change, void *data) {
    const pav_expr *image = g_hash_table_lookup(images, e);
    if (image)
        return image;
    g_autoptr(GPtrArray) nodes = pav_expr_walk(&e, 1, pass_by_known, images);
    pav_pool_add_work(pool, nodes->len);
    for (size_t i = 0; i < nodes->len; i++) {
        const pav_expr *old = nodes->pdata[i];
        pav_expr shape = *old;
        shape.a = g_hash_table_lookup(images, old->a);
        shape.b = g_hash_table_lookup(images, old->b);
        shape.c = g_hash_table_lookup(images, old->c);
        shape.d = g_hash_table_lookup(images, old->d);
        bool same =
            shape.a == old->a && shape.b == old->b && shape.c == old->c && shape.d == old->d;
        image = same ? old : pav_expr_make(pool, shape);
        if (change)
            image = change(old, image, data);
        if (pav_pool_is_full(pool))
            return pav_expr_failure(pool, PAV_UNABLE);
        g_hash_table_insert(images, (void *)old, (void *)image);
    }
    return image;
}

const pav_expr *pav_expr_rewrite(pav_pool *pool, const pav_expr *e, pav_expr_change *change,
                                 void *data) {
    g_autoptr(GHashTable) images = g_hash_table_new(NULL, NULL);
    return rebuild(pool, e, images, change, data);
}

const pav_expr *pav_expr_substitute(pav_pool *pool, const pav_expr *e, const pav_expr *const *from,
                                    const pav_expr *const *to, size_t count) {
    g_autoptr(GHashTable) images = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < count; i++)
        g_hash_table_insert(images, (void *)from[i], (void *)to[i]);
    return rebuild(pool, e, images, NULL, NULL);
}
