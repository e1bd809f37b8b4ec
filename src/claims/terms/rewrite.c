#include "claims/terms/walk.h"

/* NULL where the node is still to be rebuilt. */
static const pav_expr *image_of(const pav_rewriting *rewriting, const pav_expr *e) {
    if (!e || (rewriting->only_parameters && !e->has_parameters))
        return e;
    return g_hash_table_lookup(rewriting->images, e);
}

static void pass_by_known(const pav_expr *operands[3], const pav_expr *e G_GNUC_UNUSED,
                          const void *rewriting) {
    for (int i = 0; i < 3; i++)
        if (image_of(rewriting, operands[i]))
            operands[i] = NULL;
}

const pav_expr *pav_rewriting_apply(pav_pool *pool, const pav_expr *e,
                                    const pav_rewriting *rewriting) {
    const pav_expr *image = image_of(rewriting, e);
    if (image)
        return image;
    g_autoptr(GPtrArray) nodes = pav_expr_walk(&e, 1, pass_by_known, rewriting);
    pav_pool_add_work(pool, nodes->len);
    for (size_t i = 0; i < nodes->len; i++) {
        const pav_expr *old = nodes->pdata[i];
        pav_expr shape = *old;
        shape.a = image_of(rewriting, old->a);
        shape.b = image_of(rewriting, old->b);
        shape.c = image_of(rewriting, old->c);
        bool same = shape.a == old->a && shape.b == old->b && shape.c == old->c;
        image = same ? old : pav_expr_make(pool, shape);
        if (rewriting->change)
            image = rewriting->change(old, image, rewriting->data);
        if (!image || pav_pool_is_full(pool))
            return NULL;
        g_hash_table_insert(rewriting->images, (void *)old, (void *)image);
    }
    return image;
}

GHashTable *pav_images_new(const pav_expr *const *from, const pav_expr *const *to, size_t count) {
    GHashTable *images = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < count; i++)
        g_hash_table_insert(images, (void *)from[i], (void *)to[i]);
    return images;
}

const pav_expr *pav_expr_rewrite(pav_pool *pool, const pav_expr *e, pav_expr_change *change,
                                 void *data) {
    g_autoptr(GHashTable) images = pav_images_new(NULL, NULL, 0);
    return pav_rewriting_apply(pool, e, &(pav_rewriting){images, false, change, data});
}

const pav_expr *pav_expr_substitute(pav_pool *pool, const pav_expr *e, const pav_expr *const *from,
                                    const pav_expr *const *to, size_t count) {
    g_autoptr(GHashTable) images = pav_images_new(from, to, count);
    return pav_rewriting_apply(pool, e, &(pav_rewriting){.images = images});
}
