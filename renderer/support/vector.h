/* Marks a function whose loops the compiler should also build for AVX2, chosen at run time. */
#pragma once

#include <stdint.h> /* for __GLIBC__ */

/* ThreadSanitizer is not ready yet when the loader makes that choice. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) &&                            \
    !defined(__SANITIZE_THREAD__)
#define VECTORISED __attribute__((target_clones("avx2", "default")))
#else
#define VECTORISED
#endif
