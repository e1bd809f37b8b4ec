/* Compiles a function once for each vector width, to be chosen when the program loads. Without
 * contraction, every copy gives the same bits. */
#ifndef PAV_BASE_VECTOR_H
#define PAV_BASE_VECTOR_H

#include <stdint.h>

/* An unoptimised build has no vector code, and its coverage should not count idle copies. */
#if !defined(__x86_64__) || !defined(__GLIBC__) || !defined(__OPTIMIZE__)
#define PAV_VECTOR_CLONES
#elif !defined(__clang__) && __GNUC__ >= 12
#define PAV_VECTOR_CLONES                                                                          \
    __attribute__((target_clones("default", "arch=x86-64-v3", "arch=x86-64-v4")))
#elif defined(__clang__) && __clang_major__ >= 14
/* Clang 14 knows no levels. It also needs each such function to be static, with a unique name. */
#define PAV_VECTOR_CLONES __attribute__((target_clones("default", "avx2", "avx512f")))
#pragma clang diagnostic ignored "-Wpass-failed" /* sanitizers keep loops scalar */
#else
#define PAV_VECTOR_CLONES
#endif

#endif
