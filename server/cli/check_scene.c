#include "server/cli/check_scene.h"

#include "api/check/judge.h"
#include "renderer/inspect/difference.h"
#include "server/cli/input.h"
#include "server/cli/output_file.h"
#include "server/io.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const OutputId COMPARED[EXPECT_KINDS] = {OUTPUT_HASHES, OUTPUT_HSCROLL_CSV,
                                                OUTPUT_VSCROLL_CSV};
static const char *const PICTURES[] = {"expected.png", "got.png", "difference.png"};
/* Under this suffix, code hosts show an APNG. */
static const char ANIMATION[] = "png";

typedef struct {
    const CheckScene *scene;
    const CheckFolders *folders;
    const Settings *settings;
    CheckResult *result;
    Input input;
    Arena arena;
    bool accepted;
} Run;

static const char *path_of(Run *run, const char *folder, const char *suffix) {
    return arena_printf(&run->arena, "%s%s.%s", folder, run->scene->name, suffix);
}

static const char *named_path(Run *run, const char *name) {
    return arena_printf(&run->arena, "%s%s",
                        *name == '/'          ? ""
                        : *run->folders->plan ? run->folders->plan
                                              : "./",
                        name);
}

static bool give_up(Run *run, const char *name, const Job *job) {
    const Problem *problem = &job->problem;
    buffer_printf(&run->result->findings, "%s: %s%s%s\n", name, problem->pointer,
                  *problem->pointer ? ": " : "", problem->detail);
    run->result->unplayed = true;
    return false;
}

static bool make(Run *run, OutputId output, Buffer *bytes) {
    Rendering rendering = {0};
    Job job;
    RenderOptions options = run->scene->options;
    const RenderOrder order = {.output = &OUTPUTS[output], .options = &options};
    const bool made = input_render(&run->input, order, &rendering, &job);
    *bytes = rendering.bytes;
    return made || give_up(run, run->scene->input, &job);
}

static bool keep(Run *run, const char *folder, const char *suffix, const Buffer *bytes) {
    const char *path = path_of(run, folder, suffix);
    if ((mkdir(folder, 0777) == 0 || errno == EEXIST) &&
        output_file_write(path, buffer_span(bytes)))
        return true;
    buffer_printf(&run->result->findings, "Cannot write %s: %s.\n", path, strerror(errno));
    return false;
}

static bool read_expected(Run *run, const char *suffix, Buffer *bytes) {
    const char *path = path_of(run, run->folders->expected, suffix);
    if (io_read_path(path, run->settings->limits.answer_bytes, bytes)) return true;
    if (!run->settings->accept)
        buffer_printf(&run->result->findings, "Cannot read %s: %s.%s\n", path, strerror(errno),
                      errno == ENOENT ? " --accept records it." : "");
    return false;
}

static void show_difference(Run *run, uint32_t frame) {
    Buffer expected = {0}, got = {0}, *findings = &run->result->findings;
    Difference found = {0};
    Job job;
    const char *failed = run->folders->failed;
    if (read_expected(run, ANIMATION, &expected) && make(run, OUTPUT_APNG, &got)) {
        job_start(&job, &run->settings->limits, 1);
        if (!difference_find(buffer_span(&expected), buffer_span(&got), frame, &found, &job))
            buffer_printf(findings, "%s: %s\n", path_of(run, run->folders->expected, ANIMATION),
                          job.problem.detail);
        else if (keep(run, failed, PICTURES[0], &found.expected) &&
                 keep(run, failed, PICTURES[1], &found.got) &&
                 keep(run, failed, PICTURES[2], &found.difference) && found.pixels)
            buffer_printf(findings,
                          "In that frame %" PRIu32 " pixels differ, within x %" PRIu32
                          " to %" PRIu32 " and lines %" PRIu32 " to %" PRIu32 ". See %s.\n",
                          found.pixels, found.left, found.right, found.top, found.bottom,
                          path_of(run, failed, "{expected,got,difference}.png"));
    }
    difference_free(&found);
    buffer_free(&expected);
    buffer_free(&got);
}

static void compare(Run *run, Expectation kind, Span expected, const Buffer *got) {
    Buffer *findings = &run->result->findings;
    if (kind == EXPECT_PICTURES) {
        const int64_t frame = judge_pictures(expected, buffer_span(got), findings);
        if (frame != NO_FRAME) show_difference(run, (uint32_t)frame);
        return;
    }
    const size_t before = findings->size;
    judge_table(kind, expected, buffer_span(got), findings);
    if (findings->size > before)
        keep(run, run->folders->failed, OUTPUTS[COMPARED[kind]].suffix, got);
}

/* A file that holds these bytes already is left alone. */
static bool renew(Run *run, OutputId output, const char *suffix) {
    Buffer old = {0}, got = {0};
    bool good = make(run, output, &got);
    if (good &&
        !(read_expected(run, suffix, &old) && span_equal(buffer_span(&old), buffer_span(&got)))) {
        good = keep(run, run->folders->expected, suffix, &got);
        run->accepted |= good;
    }
    buffer_free(&old);
    buffer_free(&got);
    return good;
}

static void check_result(Run *run, Expectation kind) {
    const char *suffix = OUTPUTS[COMPARED[kind]].suffix;
    if (run->settings->accept) {
        if (kind != EXPECT_PICTURES || renew(run, OUTPUT_APNG, ANIMATION))
            renew(run, COMPARED[kind], suffix);
        return;
    }
    Buffer expected = {0}, got = {0};
    if (read_expected(run, suffix, &expected) && make(run, COMPARED[kind], &got))
        compare(run, kind, buffer_span(&expected), &got);
    buffer_free(&expected);
    buffer_free(&got);
}

static void check_results(Run *run) {
    Buffer text = {0}, *findings = &run->result->findings;
    if (make(run, OUTPUT_REPORT, &text)) {
        json_t *report = json_loadb((const char *)text.data, text.size, 0, NULL);
        judge_report(run->scene, report, findings);
        json_decref(report);
    }
    buffer_free(&text);
    if (run->result->unplayed) return;
    /* Otherwise a crash screen could become what is expected. */
    if (run->settings->accept && findings->size) {
        buffer_printf(
            findings,
            "Nothing was accepted. Mend this first, or loosen the scene's \"allow\" or limits.\n");
        return;
    }
    for (Expectation kind = 0; kind < EXPECT_KINDS; kind++)
        if (run->scene->expects[kind]) check_result(run, kind);
}

static void forget_last_failure(Run *run) {
    for (size_t k = 0; k < COUNT_OF(PICTURES); k++)
        unlink(path_of(run, run->folders->failed, PICTURES[k]));
    for (Expectation kind = EXPECT_HSCROLL; kind < EXPECT_KINDS; kind++)
        unlink(path_of(run, run->folders->failed, OUTPUTS[COMPARED[kind]].suffix));
    rmdir(run->folders->failed); /* only if that left it empty */
}

bool check_scene(const CheckScene *scene, const CheckFolders *folders, const Settings *settings,
                 CheckResult *result) {
    const double started = monotonic_seconds();
    *result = (CheckResult){scene->name};
    Run run = {scene, folders, settings, result};
    Job job;
    forget_last_failure(&run);
    Settings own = *settings;
    own.symbols = scene->symbols ? named_path(&run, scene->symbols) : NULL;
    if (input_open(&run.input, named_path(&run, scene->input), &own, true, &job))
        check_results(&run);
    else
        give_up(&run, scene->input, &job);
    input_close(&run.input);
    arena_free(&run.arena);
    result->seconds = monotonic_seconds() - started;
    return run.accepted;
}
