/* TEST(name) { ... } registers itself with CUnit, in a suite named after its file. */
#pragma once

#include "support/bytes.h"
#include "support/job.h"

#include <CUnit/CUnit.h>

void test_register(const char *file, const char *name, CU_TestFunc run);

#define TEST(name)                                                                                 \
    static void name(void);                                                                        \
    __attribute__((constructor)) static void register_##name(void) {                               \
        test_register(__FILE__, #name, name);                                                      \
    }                                                                                              \
    static void name(void)

bool test_equal(int64_t got, int64_t want, const char *text, const char *file, unsigned line);
bool test_contains(const char *got, const char *part, const char *file, unsigned line);
_Noreturn void test_stop(const char *text, const char *file, unsigned line);

#define CHECK(condition)                                                                           \
    CU_assertImplementation(!!(condition), __LINE__, #condition, __FILE__, "", 0)
#define CHECK_EQUAL(got, want) test_equal((int64_t)(got), (int64_t)(want), #got, __FILE__, __LINE__)
#define CHECK_CONTAINS(text, part) test_contains(text, part, __FILE__, __LINE__)
/* Ends the test where the condition fails. */
#define REQUIRE(condition)                                                                         \
    ((condition) ? (void)CHECK(1) : test_stop(#condition, __FILE__, __LINE__))

/* A job with the default limits, but time enough for a sanitized build on a busy machine. */
Job test_job(void);

/* The caller frees it. Ends the test where the file is missing. */
Buffer test_read_file(const char *path);

/* Counts the running test as skipped. It should then return. */
void test_skip(const char *reason);

/* The path of outside test data under ../shared/data, good until the next call. Where it is
 * missing, skips the running test and returns NULL. */
const char *test_outside_data(const char *name);
