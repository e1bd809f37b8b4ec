#include "networks/graph/reader/names.h"

#include "base/table/digits.h"
#include "networks/graph/graph.h"

#include <string.h>

static size_t words_for(size_t length) {
    return 1 + MAX((length + 7) / 8, 1);
}

static uint64_t mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * UINT64_C(0x9E3779B97F4A7C15);
    return hash ^ hash >> 32;
}

static uint32_t finish_hash(uint64_t hash) {
    return (uint32_t)((hash * UINT64_C(0xD6E8FEB86659FD93)) >> 32);
}

static size_t home_slot(const pav_names *names, uint64_t hash) {
    return (hash * names->slot_count) >> 32;
}

/* Keeps the slots at most two thirds full. */
static bool make_slots(pav_names *names) {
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
static size_t next_slot(const pav_names *names, size_t at, uint64_t hash) {
    at &= names->slot_count - 1;
    while (names->slots[at] && names->slots[at] >> 32 != hash)
        at = (at + 1) & (names->slot_count - 1);
    return at;
}

static const uint64_t *record_in(const pav_names *names, size_t slot) {
    return names->records + (uint32_t)names->slots[slot] - 1;
}

/* Searches from slot `at`, and adds a name that is new. */
static uint32_t number_of(pav_names *names, const uint64_t *record, size_t words, uint64_t hash,
                          size_t at) {
    for (; names->slots[at]; at = next_slot(names, at + 1, hash))
        if (same_name(record_in(names, at), record, words))
            return (uint32_t)(*record_in(names, at) >> 32);
    uint64_t *kept = memmove(names->records + names->known, record, words * sizeof *record);
    kept[0] |= (uint64_t)names->count << 32;
    names->slots[at] = hash << 32 | (names->known + 1);
    names->known += words;
    return names->count++;
}

bool pav_names_flush(pav_names *names, uint32_t *tokens) {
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

static inline uint64_t *start_record(pav_names *names, size_t length) {
    size_t words = words_for(length);
    if (names->used + words > names->room) {
        size_t room = 2 * (names->used + words);
        uint64_t *moved = room < UINT32_MAX ? g_try_renew(uint64_t, names->records, room) : NULL;
        if (!moved)
            return NULL;
        names->records = moved;
        names->room = room;
    }
    uint64_t *record = names->records + names->used;
    record[0] = length;
    return record;
}

static inline bool finish_record(pav_names *names, uint32_t *tokens, size_t place, size_t length,
                                 uint32_t hash) {
    if (names->slot_count)
        __builtin_prefetch(&names->slots[home_slot(names, hash)]);
    names->batch[names->waiting].hash = hash;
    names->batch[names->waiting++].place = place;
    names->used += words_for(length);
    return names->waiting < PAV_NAMES_BATCH || pav_names_flush(names, tokens);
}

bool pav_names_ask_text(pav_names *names, uint32_t *tokens, size_t place, const char *text,
                        size_t length) {
    uint64_t *record = start_record(names, length), hash = 0;
    if (!record)
        return false;
    size_t last = (length - 1) / 8 * 8;
    for (size_t at = 0; at < last; at += 8) {
        memcpy(++record, text + at, sizeof *record);
        hash = mix(hash, *record);
    }
    *++record = GUINT64_TO_LE(pav_word_at(text, length, last));
    return finish_record(names, tokens, place, length, finish_hash(mix(hash, *record)));
}

bool pav_names_ask_integer(pav_names *names, uint32_t *tokens, size_t place, uint64_t value) {
    uint64_t *record = start_record(names, 0);
    if (record)
        record[1] = value;
    return record && finish_record(names, tokens, place, 0, finish_hash(mix(0, value)));
}

static const char *fold(GString *folded, const uint64_t *record) {
    g_string_append_len(g_string_truncate(folded, 0), (const char *)(record + 1),
                        (uint32_t)record[0]);
    if (!g_str_is_ascii(folded->str) && g_utf8_validate(folded->str, -1, NULL)) {
        g_autofree char *plain = g_utf8_normalize(folded->str, -1, G_NORMALIZE_NFKC);
        g_autofree char *lower = g_utf8_casefold(plain, -1);
        g_string_assign(folded, lower);
    }
    return g_string_ascii_down(
               g_string_truncate(folded, folded->len - (folded->str[folded->len - 1] == '.')))
        ->str;
}

/* A hash that is the same for names with one fold. Bit 5 tells the cases of an ASCII letter apart,
 * so most names need no folding. */
static uint32_t loose_hash(GString *folded, const uint64_t *record) {
    const char *text = (const char *)(record + 1);
    size_t length = (uint32_t)record[0];
    if (text[length - 1] == '.' || !pav_is_ascii(text, length)) {
        length = strlen(fold(folded, record));
        text = g_string_set_size(folded, length + 8)->str;
    }
    uint64_t hash = 0;
    for (size_t at = 0; at < length; at += 8) {
        uint64_t word = pav_word_at(text, length, at);
        uint64_t letters = word & ~(word >> 1) & PAV_EACH_BYTE(0x40); /* and a few signs */
        hash = mix(hash, word | letters >> 1);
    }
    return finish_hash(hash);
}

char *pav_names_look_alikes(pav_names *names) {
    g_autoptr(GString) folded = g_string_new(NULL);
    g_autoptr(GString) other = g_string_new(NULL);
    memset(names->slots, 0, names->slot_count * sizeof *names->slots);
    for (size_t offset = 0; offset < names->known;
         offset += words_for((uint32_t)names->records[offset])) {
        const uint64_t *record = names->records + offset;
        if (!(uint32_t)record[0])
            continue;
        uint64_t hash = loose_hash(folded, record);
        size_t at = next_slot(names, home_slot(names, hash), hash);
        for (; names->slots[at]; at = next_slot(names, at + 1, hash)) {
            const uint64_t *known = record_in(names, at);
            if (strcmp(fold(other, known), fold(folded, record)) == 0)
                return g_strdup_printf("'%.*s' and '%.*s'", (int)(uint32_t)known[0],
                                       (const char *)(known + 1), (int)(uint32_t)record[0],
                                       (const char *)(record + 1));
        }
        names->slots[at] = hash << 32 | (offset + 1);
    }
    return NULL;
}

void pav_names_clear(pav_names *names) {
    g_free(names->records);
    g_free(names->slots);
    *names = (pav_names){.count = names->count};
}
