/* Marks a function whose loops the compiler should also build for wider vectors, chosen at run
 * time. */
#pragma once

#include <stdint.h> /* for __GLIBC__ */

/* ThreadSanitizer is not ready yet when the loader makes that choice. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) &&                            \
    !defined(__SANITIZE_THREAD__)
#define VECTORISED __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define VECTORISED
#endif

/* For the arrays that such loops work on, so that no vector straddles two cache lines. */
#define VECTOR_ALIGNED _Alignas(64)
