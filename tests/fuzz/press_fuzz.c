/* Reads a pad script. One that is taken holds only buttons that it names; any other says why not.
 */
#include "renderer/rom/press.h"
#include "tests/fuzz/bounded_job.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = strndup((const char *)data, size);
    const Limits limits = fuzz_limits();
    Job job;
    fuzz_job_start(&job, &limits);
    PressScript script;
    if (press_parse(text, &script, &job)) {
        /* A button goes down only in a frame that the text names. */
        unsigned seen = 0;
        for (char *at = text; *(at += strcspn(at, "0123456789"));)
            seen |= press_buttons_at(&script, (uint32_t)strtoull(at, &at, 10));
        if (seen != script.buttons) abort();
    } else if (!job.problem.detail[0]) {
        abort();
    }
    press_free(&script);
    free(text);
    fuzz_job_end(&job);
    return 0;
}
