#include "tests/support/test.h"

#include <CUnit/TestRun.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_TESTS = 2048, FAILURES_SHOWN = 200 };

static struct {
    const char *file, *name;
    CU_TestFunc run;
} tests[MAX_TESTS];
static size_t test_count;
static unsigned skipped_count;

void test_register(const char *file, const char *name, CU_TestFunc run) {
    if (test_count == MAX_TESTS) abort();
    tests[test_count].file = file;
    tests[test_count].name = name;
    tests[test_count++].run = run;
}

bool test_equal(int64_t got, int64_t want, const char *text, const char *file, unsigned line) {
    char message[300] = "";
    if (got != want) {
        if (CU_get_number_of_failure_records() > FAILURES_SHOWN) return false;
        snprintf(message, sizeof message, "%s is %" PRId64 ", not %" PRId64, text, got, want);
    }
    return CU_assertImplementation(got == want, line, message, file, "", CU_FALSE);
}

bool test_contains(const char *got, const char *part, const char *file, unsigned line) {
    char message[1000];
    snprintf(message, sizeof message, "\"%.700s\" lacks \"%s\"", got, part);
    return CU_assertImplementation(strstr(got, part) != NULL, line, message, file, "", CU_FALSE);
}

void test_stop(const char *text, const char *file, unsigned line) {
    CU_assertImplementation(CU_FALSE, line, text, file, "", CU_TRUE);
    abort();
}

Job test_job(void) {
    Job job;
    job_start(&job, &DEFAULT_LIMITS, 1);
    job.deadline += 600;
    return job;
}

Buffer test_read_file(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file) test_stop(path, __FILE__, __LINE__);
    Buffer content = {0};
    for (size_t got = 1; got; content.size += got)
        got = fread(buffer_reserve(&content, BUFSIZ), 1, BUFSIZ, file);
    fclose(file);
    return content;
}

void test_skip(const char *reason) {
    static CU_pTest last_skipped;
    if (last_skipped == CU_get_current_test()) return;
    last_skipped = CU_get_current_test();
    skipped_count++;
    printf("skipped %s: %s\n", last_skipped->pName, reason);
}

const char *test_outside_data(const char *name) {
    static char path[PATH_MAX];
    snprintf(path, sizeof path, "../shared/data/%s", name);
    if (access(path, R_OK) == 0) return path;
    char reason[PATH_MAX + sizeof "no "];
    snprintf(reason, sizeof reason, "no %s", path);
    test_skip(reason);
    return NULL;
}

/* In the place of CUnit's summary, which counts a skipped test as passed. */
static void print_outcome(void) {
    for (CU_pFailureRecord failure = CU_get_failure_list(); failure; failure = failure->pNext)
        printf("FAILED %s\n    %s:%u: %s\n", failure->pTest ? failure->pTest->pName : "",
               failure->strFileName, failure->uiLineNumber, failure->strCondition);
    const unsigned run = CU_get_number_of_tests_run(), failed = CU_get_number_of_tests_failed();
    printf("%u tests: %u passed, %u failed, %u skipped\n", run, run - failed - skipped_count,
           failed, skipped_count);
}

int main(int argc, char **argv) {
    const char *only = argc > 1 ? argv[1] : "";
    if (CU_initialize_registry() != CUE_SUCCESS) return EXIT_FAILURE;
    for (size_t k = 0; k < test_count; k++) {
        if (!strstr(tests[k].file, only) && !strstr(tests[k].name, only)) continue;
        CU_pSuite suite = CU_get_suite(tests[k].file);
        if (!suite) suite = CU_add_suite(tests[k].file, NULL, NULL);
        CU_add_test(suite, tests[k].name, tests[k].run);
    }
    setvbuf(stdout, NULL, _IOLBF, 0);
    CU_run_all_tests();
    print_outcome();
    /* CUnit's own result is success even where assertions fail or nothing ran. */
    const bool passed = CU_get_number_of_tests_run() > 0 && !CU_get_number_of_failure_records();
    CU_cleanup_registry();
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
