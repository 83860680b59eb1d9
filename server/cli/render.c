#include "server/cli/command.h"
#include "server/cli/input.h"
#include "server/cli/output_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *path;
    const Output *output;
    Rendering rendering;
} Target;

/* Among several outputs, --format is for standard output, which has no name to tell by. */
static bool choose_outputs(const Arguments *arguments, Target *targets, Job *job) {
    const char *format = arguments->settings.format;
    bool used_format = false;
    for (size_t k = 0; k < arguments->output_count; k++) {
        const char *path = targets[k].path = arguments->outputs[k];
        for (size_t earlier = 0; earlier < k; earlier++)
            if (strcmp(path, targets[earlier].path) == 0)
                return job_refuse(job, NULL, "The output %.200s is given twice.", path);
        const bool by_format = format && (arguments->output_count == 1 || strcmp(path, "-") == 0);
        used_format |= by_format;
        targets[k].output = by_format ? output_with_suffix(format + (*format == '.'), job)
                                      : output_for_path(path, job);
        if (!targets[k].output) return false;
    }
    return !format || used_format ||
           job_refuse(job, NULL, "With several outputs, --format is only for -o -.");
}

/* Every output is made before any is written. `job` gathers the warnings, each once. */
static bool render_targets(const Arguments *arguments, Target *targets, Job *job) {
    Target *const end = targets + arguments->output_count;
    RenderOrder order = {.options = &arguments->options};
    for (const Target *target = targets; target < end; target++)
        order.used_by_others |= output_uses(target->output, order.options);
    Input input;
    bool rendered =
        input_open(&input, arguments->words[0], &arguments->settings, end - targets > 1, job);
    for (Target *target = targets; rendered && target < end; target++) {
        Job own;
        order.output = target->output;
        rendered = input_render(&input, order, &target->rendering, &own);
        job->problem = own.problem;
        for (size_t k = 0; k < own.warning_count; k++)
            job_warn(job, own.warnings[k].code, "%s", own.warnings[k].detail);
    }
    input_close(&input);
    return rendered;
}

static int deliver(const Arguments *arguments, const char *input_name, const Target *targets,
                   const Job *job) {
    for (const Warning *warning = job->warnings; warning < job->warnings + job->warning_count;
         warning++)
        complain(0, "%s: warning: %s [%s]", input_name, warning->detail, warning->code);
    if (arguments->settings.strict && job->warning_count)
        return complain(EXIT_REFUSED, "%s: With --strict, a warning is an error.", input_name);
    for (const Target *target = targets; target < targets + arguments->output_count; target++)
        if (!output_file_write(target->path, buffer_span(&target->rendering.bytes)))
            return complain(EXIT_REFUSED, "Cannot write %s: %s.", target->path, strerror(errno));
    return EXIT_SUCCESS;
}

static int run(const Arguments *arguments, Target *targets) {
    const Settings *settings = &arguments->settings;
    Job job;
    job_start(&job, &settings->limits, settings->threads);
    const Problem *problem = &job.problem;
    if (!choose_outputs(arguments, targets, &job))
        return complain(EXIT_USAGE, "%s%s", problem->detail,
                        settings->format || problem->kind != PROBLEM_NOT_FOUND
                            ? ""
                            : " (or give --format SUFFIX)");
    const char *name = strcmp(arguments->words[0], "-") ? arguments->words[0] : "standard input";
    return render_targets(arguments, targets, &job)
               ? deliver(arguments, name, targets, &job)
               : complain(EXIT_REFUSED, "%s: %s%s%s", name, problem->pointer,
                          *problem->pointer ? ": " : "", problem->detail);
}

int command_render(const Arguments *arguments) {
    if (arguments->word_count != 1 || !arguments->output_count)
        return complain(EXIT_USAGE, "render takes one spec or ROM and an output, as in: scrolld "
                                    "render effect.json -o effect.gif");
    Target *targets = memory_zeroed(arguments->output_count, sizeof *targets);
    const int status = run(arguments, targets);
    for (size_t k = 0; k < arguments->output_count; k++) buffer_free(&targets[k].rendering.bytes);
    memory_free(targets);
    return status;
}
