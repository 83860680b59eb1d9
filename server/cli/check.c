#include "api/file_kind.h"
#include "api/render/render.h"
#include "server/cli/check_scene.h"
#include "server/cli/command.h"
#include "server/cli/input.h"
#include "server/cli/output_file.h"
#include "support/nearest.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_chosen(const Arguments *arguments, const char *name) {
    for (size_t k = 1; k < arguments->word_count; k++)
        if (strcmp(arguments->words[k], name) == 0) return true;
    return arguments->word_count == 1;
}

static bool has_scene(const CheckPlan *plan, const char *name, Job *job) {
    Nearest nearest = {.typed = name};
    for (size_t k = 0; k < plan->count; k++) {
        if (strcmp(plan->scenes[k].name, name) == 0) return true;
        nearest_consider(&nearest, plan->scenes[k].name);
    }
    return job_refuse(job, NULL, "There is no scene \"%.100s\".%s", name,
                      suggest(nearest, "\"", "\"").text);
}

static bool read_plan(const Arguments *arguments, CheckPlan *plan, Job *job) {
    Buffer text = {0};
    bool good = input_read_file(arguments->words[0], &text, job) &&
                (file_is_text(buffer_span(&text)) ||
                 job_refuse(job, NULL,
                            "check takes a JSON file of scenes that names the ROM, as in {\"rom\": "
                            "\"out/rom.bin\", \"scenes\": {\"title\": {\"frames\": 60}}}.")) &&
                check_plan_read(buffer_span(&text), plan, job);
    buffer_free(&text);
    for (size_t k = 1; good && k < arguments->word_count; k++)
        good = has_scene(plan, arguments->words[k], job);
    return good;
}

/* tests/game.json keeps its results in tests/game.expected and tests/game.failed. */
static CheckFolders folders_for(const char *path, Arena *arena) {
    const char *name = basename(path), *dot = strrchr(name, '.');
    const int stem = (int)(dot && dot > name ? (size_t)(dot - path) : strlen(path));
    return (CheckFolders){arena_printf(arena, "%.*s", (int)(name - path), path),
                          arena_printf(arena, "%.*s.expected/", stem, path),
                          arena_printf(arena, "%.*s.failed/", stem, path)};
}

static void print_result(const CheckResult *result, bool accepted) {
    const Buffer *findings = &result->findings;
    printf("%-9s%s\n", findings->size ? "FAILED" : accepted ? "accepted" : "ok", result->name);
    for (size_t at = 0; at < findings->size; at++) {
        const uint8_t letter = findings->data[at];
        if (at == 0 || findings->data[at - 1] == '\n') fputs("    ", stdout);
        putchar(iscntrl(letter) && letter != '\n' ? '?' : letter);
    }
    fflush(stdout);
}

static bool write_junit(const Arguments *arguments, const CheckResult *results, size_t count) {
    Buffer xml = {0};
    junit_write(arguments->words[0], results, count, &xml);
    const bool written = output_file_write(arguments->settings.junit, buffer_span(&xml));
    if (!written) complain(0, "Cannot write %s: %s.", arguments->settings.junit, strerror(errno));
    buffer_free(&xml);
    return written;
}

static int run_plan(const Arguments *arguments, CheckPlan *plan) {
    const Settings *settings = &arguments->settings;
    const CheckFolders folders = folders_for(arguments->words[0], &plan->arena);
    CheckResult *results = arena_zeroed(&plan->arena, plan->count, sizeof *results);
    size_t count = 0, failed = 0;
    for (const CheckScene *scene = plan->scenes; scene < plan->scenes + plan->count; scene++) {
        if (!is_chosen(arguments, scene->name)) continue;
        CheckResult *result = &results[count++];
        print_result(result, check_scene(scene, &folders, settings, result));
        failed += result->findings.size > 0;
    }
    printf("%zu passed, %zu failed\n", count - failed, failed);
    fflush(stdout);
    const bool written = !settings->junit || write_junit(arguments, results, count);
    for (size_t k = 0; k < count; k++) buffer_free(&results[k].findings);
    return failed || !written ? EXIT_REFUSED : EXIT_SUCCESS;
}

int command_check(const Arguments *arguments) {
    if (!arguments->word_count || strcmp(arguments->words[0], "-") == 0)
        return complain(EXIT_USAGE,
                        "check takes a file of scenes, as in: scrolld check scenes.json");
    Job job;
    job_start(&job, &arguments->settings.limits, 1);
    const Problem *problem = &job.problem;
    CheckPlan plan = {0};
    const int status =
        read_plan(arguments, &plan, &job)
            ? run_plan(arguments, &plan)
            : complain(EXIT_REFUSED, "%s: %s%s%s", arguments->words[0], problem->pointer,
                       *problem->pointer ? ": " : "", problem->detail);
    check_plan_free(&plan);
    return status;
}
