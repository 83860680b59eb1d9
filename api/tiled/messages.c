#include "api/tiled/document.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void document_record_problem(const Document *document, const char *format, ...) {
    char text[sizeof document->job->problem.detail];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    job_record_problem(document->job, PROBLEM_IMPOSSIBLE, document->pointer, "%s %s",
                       document->what, text);
}

void tiled_warn(Job *job, const char *pointer, const char *format, ...) {
    /* A map with many such things must leave room for the rest of the job's warnings. */
    if (job->warning_count >= JOB_MAX_WARNINGS / 2 && job_has_warning(job, "tiled-left-out"))
        return;
    char text[sizeof job->warnings->detail];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    job_warn(job, "tiled-left-out", "In the map%s%s, %s", *pointer ? " at " : "", pointer, text);
}
