#include "api/render/render.h"
#include "api/archive.h"
#include "server/cli/command.h"
#include "server/cli/output_file.h"
#include "server/io.h"
#include "server/job_files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const Output *choose_output(const Settings *settings, Job *job) {
    const char *format = settings->format;
    return format ? output_with_suffix(format + (*format == '.'), job)
                  : output_for_path(settings->output, job);
}

static bool read_input(const char *path, Buffer *input, Job *job) {
    const size_t limit = job->limits->body_bytes;
    if (strcmp(path, "-") ? io_read_path(path, limit, input)
                          : io_read_all(STDIN_FILENO, limit, input))
        return true;
    if (errno == EFBIG)
        return job_fail(job, PROBLEM_TOO_LARGE, NULL,
                        "It is over the limit of %zu bytes, which --max-body raises.", limit);
    return job_fail(job, PROBLEM_NOT_FOUND, NULL, "%s.", strerror(errno));
}

static bool render_file(const Arguments *arguments, const Output *output, Rendering *rendering,
                        Job *job) {
    const Settings *settings = &arguments->settings;
    const char *path = arguments->words[0];
    Arena arena = {0};
    Buffer input = {0};
    LoadedFiles loaded = {0};
    const Store store = {.folder = settings->data};
    const char *folder = arena_printf(&arena, "%.*s", (int)(basename(path) - path), path);
    bool rendered = read_input(path, &input, job);
    if (rendered) {
        /* Waiting for a pipe is not the job's time. */
        job_start(job, &settings->limits, settings->threads);
        memory_charge_to(&job->memory);
        Bundle bundle = {.main = buffer_span(&input)};
        /* An archive may be a stranger's, so its spec reads nothing from the disk. */
        const JobFiles files = is_archive(bundle.main)
                                   ? job_files_in_bundle(&bundle, &store, &loaded)
                                   : job_files_in_folder(folder, &store, &loaded);
        rendered =
            archive_open(&bundle, &arena, job) &&
            render(&(RenderOrder){bundle.main, &files.source, NULL, output, &arguments->options},
                   rendering, job);
        memory_charge_to(NULL);
    }
    loaded_files_free(&loaded);
    buffer_free(&input);
    arena_free(&arena);
    return rendered;
}

static int deliver(const Settings *settings, const char *input_name, Span bytes, const Job *job) {
    for (const Warning *warning = job->warnings; warning < job->warnings + job->warning_count;
         warning++)
        complain(0, "%s: warning: %s [%s]", input_name, warning->detail, warning->code);
    if (settings->strict && job->warning_count)
        return complain(EXIT_REFUSED, "%s: With --strict, a warning is an error.", input_name);
    if (!output_file_write(settings->output, bytes))
        return complain(EXIT_REFUSED, "Cannot write %s: %s.", settings->output, strerror(errno));
    return EXIT_SUCCESS;
}

int command_render(const Arguments *arguments) {
    const Settings *settings = &arguments->settings;
    if (arguments->word_count != 1 || !settings->output)
        return complain(EXIT_USAGE, "render takes one spec or ROM and an output, as in: scrolld "
                                    "render effect.json -o effect.gif");
    Job job;
    job_start(&job, &settings->limits, settings->threads);
    const Output *output = choose_output(settings, &job);
    if (!output)
        return complain(EXIT_USAGE, "%s%s", job.problem.detail,
                        settings->format ? "" : " (or give --format SUFFIX)");

    const char *name = strcmp(arguments->words[0], "-") ? arguments->words[0] : "standard input";
    const Problem *problem = &job.problem;
    Rendering rendering = {0};
    const int status = render_file(arguments, output, &rendering, &job)
                           ? deliver(settings, name, buffer_span(&rendering.bytes), &job)
                           : complain(EXIT_REFUSED, "%s: %s%s%s", name, problem->pointer,
                                      *problem->pointer ? ": " : "", problem->detail);
    buffer_free(&rendering.bytes);
    return status;
}
