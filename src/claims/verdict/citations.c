/* Names the methods and the standard facts that a proof rests on. */
#include "claims/verdict/wording.h"

#include "claims/calculus/context.h"

void pav_word_citations(pav_finding *finding, const GArray *citations, const pav_trial *trial,
                        const pav_proof *p) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) methods = g_ptr_array_new();
    const pav_citation *all = (const pav_citation *)(void *)citations->data;
    for (guint i = citations->len; i-- > 0;)
        if (!all[i].source && g_hash_table_add(seen, (void *)all[i].name))
            g_ptr_array_add(methods, (void *)all[i].name);
    if (!p->by_z3 && (methods->len || p->by_argument)) {
        g_autofree char *last = g_strdup(p->by_argument ? "exact algebra" : finding->method);
        if (!g_hash_table_contains(seen, last))
            g_ptr_array_add(methods, last);
        g_autoptr(GString) means = g_string_new(NULL);
        for (guint i = 0; i < methods->len; i++)
            g_string_append_printf(means, "%s%s",
                                   !i                     ? ""
                                   : i + 1 < methods->len ? ", "
                                                          : " and ",
                                   (const char *)methods->pdata[i]);
        pav_finding_conclude(finding, PAV_PROVED, methods->pdata[0], "Holds%s, by %s.",
                             trial->example->count ? " on the whole domain" : "", means->str);
    }
    for (guint i = 0; i < citations->len; i++)
        if (all[i].source && g_hash_table_add(seen, (void *)all[i].name))
            pav_facts_add(&finding->evidence, "fact used", "%s (%s)", all[i].name, all[i].source);
}
