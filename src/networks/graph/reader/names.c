#include "networks/graph/reader/names.h"

#include "networks/graph/graph.h"

static size_t words_for(size_t length) {
    return 1 + MAX((length + 7) / 8, 1);
}

static size_t home_slot(const pav_node_names *names, uint64_t hash) {
    return (hash * names->slot_count) >> 32;
}

/* Keeps the slots at most two thirds full. */
static bool make_slots(pav_node_names *names) {
    if (3 * (names->count + names->waiting) <= 2 * names->slot_count)
        return true;
    size_t old_count = names->slot_count, count = MAX(2 * old_count, (size_t)2 * PAV_NAMES_BATCH);
    uint64_t *slots = pav_graph_zeros(count, sizeof *slots);
    if (!slots)
        return false;
    g_autofree uint64_t *old = names->slots;
    names->slots = slots;
    names->slot_count = count;
    for (size_t i = 0; i < old_count; i++) {
        if (!old[i])
            continue;
        size_t at = home_slot(names, old[i] >> 32);
        while (slots[at])
            at = (at + 1) & (count - 1);
        slots[at] = old[i];
    }
    return true;
}

static bool same_name(const uint64_t *known, const uint64_t *asked, size_t words) {
    bool same = (uint32_t)known[0] == asked[0];
    for (size_t i = 1; same && i < words; i++)
        same = known[i] == asked[i];
    return same;
}

/* The first slot from `at` on that is empty or has that hash. */
static size_t next_slot(const pav_node_names *names, size_t at, uint64_t hash) {
    at &= names->slot_count - 1;
    while (names->slots[at] && names->slots[at] >> 32 != hash)
        at = (at + 1) & (names->slot_count - 1);
    return at;
}

static const uint64_t *record_in(const pav_node_names *names, size_t slot) {
    return names->records + (uint32_t)names->slots[slot] - 1;
}

/* Searches from slot `at`, and adds a name that is new. */
static uint32_t number_of(pav_node_names *names, const uint64_t *record, size_t words,
                          uint64_t hash, size_t at) {
    for (; names->slots[at]; at = next_slot(names, at + 1, hash))
        if (same_name(record_in(names, at), record, words))
            return (uint32_t)(*record_in(names, at) >> 32);
    uint64_t *kept = memmove(names->records + names->known, record, words * sizeof *record);
    kept[0] |= (uint64_t)names->count << 32;
    names->slots[at] = hash << 32 | (names->known + 1);
    names->known += words;
    return names->count++;
}

bool pav_names_flush(pav_node_names *names, uint32_t *tokens) {
    if (!make_slots(names))
        return false;
    for (size_t i = 0; i < names->waiting; i++) {
        uint64_t hash = names->batch[i].hash;
        names->batch[i].slot = next_slot(names, home_slot(names, hash), hash);
        uint64_t slot = names->slots[names->batch[i].slot];
        const uint64_t *record = names->records + (uint32_t)slot;
        __builtin_prefetch(record - (slot != 0));
        __builtin_prefetch(record + 2);
    }
    for (size_t i = 0, at = names->known; i < names->waiting; i++) {
        size_t words = words_for(names->records[at]);
        tokens[names->batch[i].place] += number_of(names, names->records + at, words,
                                                   names->batch[i].hash, names->batch[i].slot);
        at += words;
    }
    names->used = names->known;
    names->waiting = 0;
    return true;
}

bool pav_names_ask(pav_node_names *names, uint32_t *tokens, size_t place, const char *text,
                   size_t length) {
    size_t words = words_for(length), size = length ? length : sizeof(uint64_t);
    if (names->used + words > names->room) {
        bool fits = (names->room = 2 * (names->used + words)) < UINT32_MAX;
        names->records = pav_graph_grow(names->records, names->room, sizeof(uint64_t), &fits);
        if (!fits)
            return false;
    }
    uint64_t *record = names->records + names->used;
    names->used += words;
    *record++ = length;
    for (size_t at = 0; at < size; at += 8)
        *record++ = GUINT64_TO_LE(pav_word_at(text, size, at));
    uint32_t hash = (uint32_t)(pav_hash_text(text, size) >> 32);
    if (names->slot_count)
        __builtin_prefetch(&names->slots[home_slot(names, hash)]);
    names->batch[names->waiting].hash = hash;
    names->batch[names->waiting++].place = place;
    return names->waiting < PAV_NAMES_BATCH || pav_names_flush(names, tokens);
}

static char *fold(const uint64_t *record) {
    const char *text = (const char *)(record + 1);
    size_t length = (uint32_t)record[0];
    bool ascii = pav_is_ascii(text, length);
    g_autofree char *plain =
        ascii ? NULL : g_utf8_normalize(text, (gssize)length, G_NORMALIZE_NFKC);
    char *lower = plain ? g_utf8_casefold(plain, -1) : g_ascii_strdown(text, (gssize)length);
    lower[strlen(lower) - (size_t)g_str_has_suffix(lower, ".")] = '\0';
    return lower;
}

char *pav_names_look_alikes(pav_node_names *names) {
    memset(names->slots, 0, names->slot_count * sizeof *names->slots);
    const uint64_t *record = names->records, *end = record + names->known;
    for (; record < end; record += words_for((uint32_t)record[0])) {
        if (!(uint32_t)record[0])
            continue;
        g_autofree char *folded = fold(record);
        uint64_t hash = (uint32_t)(g_str_hash(folded) * 0x9E3779B1U);
        size_t at = next_slot(names, home_slot(names, hash), hash);
        for (; names->slots[at]; at = next_slot(names, at + 1, hash)) {
            const uint64_t *known = record_in(names, at);
            g_autofree char *other = fold(known);
            if (strcmp(other, folded) == 0)
                return g_strdup_printf("'%.*s' and '%.*s'", (int)(uint32_t)known[0],
                                       (const char *)(known + 1), (int)(uint32_t)record[0],
                                       (const char *)(record + 1));
        }
        names->slots[at] = hash << 32 | (uint64_t)(record - names->records + 1);
    }
    return NULL;
}
