#include "server/cli/input.h"

#include "api/bundle.h"
#include "server/io.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

bool input_read_file(const char *path, Buffer *bytes, Job *job) {
    const size_t limit = job->limits->body_bytes;
    if (strcmp(path, "-") ? io_read_path(path, limit, bytes)
                          : io_read_all(STDIN_FILENO, limit, bytes))
        return true;
    if (errno == EFBIG)
        return job_fail(job, PROBLEM_TOO_LARGE, NULL,
                        "It is over the limit of %zu bytes, which --max-body raises.", limit);
    return job_fail(job, PROBLEM_NOT_FOUND, NULL, "%s.", strerror(errno));
}

static bool read_symbols(Input *input, const char *path, Job *job) {
    buffer_reserve(&input->symbols, 1); /* so that an empty file is not taken for none */
    if (input_read_file(path, &input->symbols, job)) return true;
    const Problem problem = job->problem;
    job->problem = (Problem){0};
    return job_fail(job, problem.kind, NULL, "Its symbols, %.200s: %s", path, problem.detail);
}

static void start(const Input *input, Job *job) {
    job_start(job, &input->settings->limits, input->settings->threads);
    memory_charge_to(&job->memory);
}

bool input_open(Input *input, const char *path, const Settings *settings, bool reused, Job *job) {
    *input = (Input){settings, strcmp(path, "-") ? basename(path) : NULL,
                     .store = {.folder = settings->data}};
    job_start(job, &settings->limits, settings->threads);
    if (!input_read_file(path, &input->bytes, job)) return false;
    if (settings->symbols && !read_symbols(input, settings->symbols, job)) return false;
    if (reused) {
        input->art_cache = art_cache_new(settings->art_cache_bytes);
        input->snapshots = snapshot_cache_new(settings->snapshot_cache_bytes);
    }
    const char *folder = arena_printf(&input->arena, "%.*s", (int)(basename(path) - path), path);
    input->bundle.main = buffer_span(&input->bytes);
    /* An archive may be a stranger's, so its spec reads nothing from the disk. */
    input->files = is_archive(input->bundle.main)
                       ? job_files_in_bundle(&input->bundle, &input->store, &input->loaded)
                       : job_files_in_folder(folder, &input->store, &input->loaded);
    /* Waiting for a pipe is not the job's time. */
    start(input, job);
    const bool opened = archive_open(&input->bundle, &input->arena, job);
    memory_charge_to(NULL);
    return opened;
}

bool input_render(Input *input, RenderOrder order, Rendering *rendering, Job *job) {
    order.input = input->bundle.main;
    order.input_name = input->name;
    order.files = &input->files.source;
    order.symbols = buffer_span(&input->symbols);
    order.art_cache = input->art_cache;
    order.snapshots = input->snapshots;
    start(input, job);
    const bool rendered = render(&order, rendering, job);
    memory_charge_to(NULL);
    return rendered;
}

void input_close(Input *input) {
    if (input->art_cache) art_cache_free(input->art_cache);
    if (input->snapshots) snapshot_cache_free(input->snapshots);
    loaded_files_free(&input->loaded);
    buffer_free(&input->bytes);
    buffer_free(&input->symbols);
    arena_free(&input->arena);
}
