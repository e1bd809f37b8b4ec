/* Text and plain integers, read by words: 8 bytes must be readable after any text here. */
#ifndef PAV_BASE_TABLE_DIGITS_H
#define PAV_BASE_TABLE_DIGITS_H

#include "base/status.h"

#include <string.h>

/* A cell where it stands in the file, so that doubled quotes are still doubled. */
typedef struct {
    const char *text; /* not terminated */
    uint32_t length;
    bool quoted;
} pav_cell;

#define PAV_EACH_BYTE(byte) (UINT64_C(0x0101010101010101) * (uint8_t)(byte))

/* Eight bytes of text, the first one lowest. */
static inline uint64_t pav_load_word(const char *text) {
    uint64_t word;
    memcpy(&word, text, sizeof word);
    return GUINT64_FROM_LE(word);
}

/* The word that starts `at` bytes into a text, and before its end, padded with zeros. */
static inline uint64_t pav_word_at(const char *text, size_t length, size_t at) {
    return pav_load_word(text + at) & UINT64_MAX >> 8 * (8 - MIN(length - at, 8));
}

/* For a text that is not empty. The high bits are the best. */
static inline uint64_t pav_hash_text(const char *text, size_t length) {
    uint64_t hash = 0;
    for (; length > 8; length -= 8, text += 8)
        hash = (hash ^ hash >> 32 ^ pav_load_word(text)) * UINT64_C(0x9E3779B97F4A7C15);
    hash ^= hash >> 32 ^ pav_word_at(text, length, 0);
    return (hash ^ hash >> 32) * UINT64_C(0xD6E8FEB86659FD93);
}

static inline bool pav_is_ascii(const char *text, size_t length) {
    uint64_t bits = 0;
    for (size_t at = 0; at < length; at += 8)
        bits |= pav_word_at(text, length, at);
    return !(bits & PAV_EACH_BYTE(0x80));
}

/* Reads the digits, up to 8, that start `text`, and returns how many there are. */
static inline size_t pav_read_digits(uint64_t *value, const char *text) {
    uint64_t word = pav_load_word(text) ^ PAV_EACH_BYTE('0');
    uint64_t others = (word | (word + PAV_EACH_BYTE(6))) & PAV_EACH_BYTE(0xF0);
    size_t length = others ? (size_t)__builtin_ctzll(others) / 8 : 8;
    word = length ? word << (64 - 8 * length) : 0;
    /* Each product joins neighbours: digits into pairs, those into fours, and those into one. */
    word = word * (10 << 8 | 1) >> 8 & UINT64_C(0x00FF00FF00FF00FF);
    word = word * (100 << 16 | 1) >> 16 & UINT64_C(0x0000FFFF0000FFFF);
    *value = word * (UINT64_C(10000) << 32 | 1) >> 32;
    return length;
}

/* The length of the integer that starts `text`; 0 if it has a leading zero or over 19 digits. */
static inline size_t pav_read_integer(uint64_t *value, const char *text) {
    static const uint64_t powers[] = {1,      10,      100,      1000,     10000,
                                      100000, 1000000, 10000000, 100000000};
    size_t length = pav_read_digits(value, text);
    for (size_t more = length; more == 8 && length < 20; length += more) {
        uint64_t part = 0;
        more = pav_read_digits(&part, text + length);
        *value = *value * powers[more] + part;
    }
    return length >= 20 || ((text[0] == '0') & (length > 1)) ? 0 : length;
}

static inline bool pav_cell_integer(uint64_t *value, const pav_cell *cell) {
    return (unsigned char)(*cell->text - '0') < 10 &&
           pav_read_integer(value, cell->text) == cell->length && cell->length;
}

/* Whether the cells hold start, start + 1, start + 2, ... */
static inline bool pav_cells_count_from(uint64_t start, const pav_cell *cells, size_t count) {
    uint64_t value = 0;
    for (size_t i = 0; i < count; i++)
        if (!pav_cell_integer(&value, &cells[i]) || value != start + i)
            return false;
    return true;
}

#endif
