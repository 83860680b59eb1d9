#include "support/memory.h"
#include "support/nearest.h"
#include "support/side_job.h"
#include "tests/support/test.h"

#include <string.h>

TEST(a_buffer_keeps_what_is_appended_as_it_grows) {
    Buffer buffer = {0};
    for (uint16_t k = 0; k < 1000; k++) buffer_append_be16(&buffer, k);
    buffer_printf(&buffer, "%d", 42);
    CHECK_EQUAL(buffer.size, 2002);
    CHECK_EQUAL(buffer.data[1998] << 8 | buffer.data[1999], 999);
    CHECK(strcmp((const char *)buffer.data + 2000, "42") == 0);
    buffer_free(&buffer);
}

TEST(a_job_keeps_its_first_problem_and_drops_repeated_warnings) {
    Job job = test_job();
    CHECK(!job_refuse(&job, "/a", "first"));
    job_fail(&job, PROBLEM_UNREADABLE, NULL, "second");
    CHECK_CONTAINS(job.problem.detail, "first");
    job_warn(&job, "code", "same");
    job_warn(&job, "code", "same");
    CHECK_EQUAL(job.warning_count, 1);
}

TEST(a_job_ends_at_its_deadline) {
    Job job = test_job();
    CHECK(job_continues(&job));
    job.deadline = 0;
    CHECK(!job_continues(&job));
    CHECK_CONTAINS(job.problem.detail, "10 seconds");
}

TEST(a_trial_fails_alone_but_shares_the_deadline_and_the_memory) {
    Job job = test_job();
    memory_budget_start(&job.memory, 1 << 20);
    Job trial = job_trial(&job), inner = job_trial(&trial);
    CHECK(!job_refuse(&trial, NULL, "Only the trial's."));
    CHECK_EQUAL(job.problem.kind, PROBLEM_NONE);
    CHECK(job_continues(&inner));

    memory_charge_to(&job.memory);
    memory_free(memory_zeroed(2, 1 << 20));
    memory_charge_to(NULL);
    CHECK(!job_continues(&inner));
    CHECK_CONTAINS(inner.problem.detail, "1 MiB of memory");

    job = test_job();
    job.deadline = 0;
    trial = job_trial(&job);
    CHECK(!job_continues(&trial));
}

static bool warn_and_refuse(void *context, Job *job) {
    job_warn(job, "second", "%s", (const char *)context);
    return job_refuse(job, "/side", "The side's.");
}

TEST(a_side_job_ends_as_if_it_had_come_afterwards) {
    for (unsigned threads = 1; threads <= 2; threads++) {
        Job job = test_job();
        job.threads = threads;
        SideJob *side = side_job_start(warn_and_refuse, "Later.", &job);
        job_warn(&job, "first", "Sooner.");
        CHECK(!side_job_finish(side, true, &job));
        REQUIRE(job.warning_count == 2);
        CHECK_CONTAINS(job.warnings[1].detail, "Later.");
        CHECK_CONTAINS(job.problem.pointer, "/side");

        job = test_job();
        job.threads = threads;
        side = side_job_start(warn_and_refuse, "Later.", &job);
        CHECK(!side_job_finish(side, job_refuse(&job, "/own", "The job's own."), &job));
        CHECK_EQUAL(job.warning_count, 0);
        CHECK_CONTAINS(job.problem.pointer, "/own");
    }
}

TEST(the_nearest_name_survives_swaps_and_case) {
    const char *const names[] = {"offset", "speed", "lines", NULL};
    CHECK(strcmp(nearest_among("SPED", names).name, "speed") == 0);
    CHECK(strcmp(nearest_among("liens", names).name, "lines") == 0);
}

TEST(a_name_is_offered_only_where_it_is_near) {
    const char *const names[] = {"tan", "data", "x", "amplitude", "sky.png", NULL};
    const char *const strangers[] = {"random", "crop", "z", "exp", "map.png", ""};
    for (size_t k = 0; k < COUNT_OF(strangers); k++)
        CHECK(!*suggest(nearest_among(strangers[k], names), "", "").text);
    CHECK_CONTAINS(suggest(nearest_among("amp", names), "<", ">").text,
                   " Did you mean <amplitude>?");
    CHECK_CONTAINS(suggest(nearest_among("art/sky.png", names), "", "").text, "sky.png?");
}
