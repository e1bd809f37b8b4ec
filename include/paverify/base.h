/* What the whole API shares: statuses, verdicts, named values and control of long work.
 *
 * Outputs come first, and every init or new has its clear or free. The library never prints, and
 * any function may run in several threads at once on different objects. */
#ifndef PAVERIFY_BASE_H
#define PAVERIFY_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#include <gmp.h>

#ifdef __cplusplus
#define PAV_API extern "C" __attribute__((visibility("default")))
#else
#define PAV_API __attribute__((visibility("default")))
#endif

#define PAV_DEFAULT_SEED 1

/* The library's version, such as "1.2.3". */
PAV_API const char *pav_version(void);

typedef enum {
    PAV_OK,
    PAV_INVALID,   /* an argument or a file is malformed, or outside its domain */
    PAV_UNDEFINED, /* the input is valid, but what was asked for does not exist there */
    PAV_LIMIT,     /* past a documented limit of size, memory or work */
    PAV_IO,        /* reading or writing failed */
    PAV_STOPPED    /* a callback of the caller's asked to stop */
} pav_status;

/* Receives the cause of any status but PAV_OK. Every function accepts NULL for it. */
typedef struct {
    char message[1024];
} pav_error;

typedef enum { PAV_UNDECIDED, PAV_PROVED, PAV_SUPPORTED, PAV_REFUTED, PAV_REJECTED } pav_verdict;

/* "proved", and so on. */
PAV_API const char *pav_verdict_name(pav_verdict verdict);

/* A parameter by name. */
typedef struct {
    const char *name;
    mpq_srcptr value;
} pav_setting;

/* Reads a decimal or a fraction (0.1, -1e-40, 5/3) exactly. */
PAV_API pav_status pav_rational_parse(mpq_ptr value, const char *text, pav_error *error);

/* How long work is run. NULL, like all zeros, means every processor and no progress reports.
 * The number of threads never changes a result. */
typedef struct {
    int threads;
    /* Called with the fraction done, by one thread at a time. False stops the work. */
    bool (*progress)(void *data, double done);
    void *data;
} pav_control;

#endif
