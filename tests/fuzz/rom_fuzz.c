/* Runs any file as a ROM: for its report, and then on two consoles. One skips idle loops and the
 * other does not, only one draws each frame or is observed, and they must stay equal. */
#include "api/report/report.h"
#include "tests/fuzz/bounded_job.h"
#include "tests/vdpmodel/console/support/difference.h"

#include <stdio.h>
#include <stdlib.h>

enum { FRAMES = 3 };

static void ignore(VdpObserver *observer, const Vdp *vdp, const VdpEvent *event) {
    (void)observer, (void)vdp, (void)event;
}

static void compare_shortcuts(ConsoleSetup setup, View view, unsigned buttons) {
    static Console consoles[2];
    static Frame frame;
    setup.log = (LogListener){0};
    for (unsigned k = 0; k < 2; k++) {
        setup.runs_idle_loops = k;
        console_power_on(&consoles[k], &setup);
    }
    VdpObserver observer = {.events = ~0U, .event = ignore, .sample_ticks = 4001};
    if (buttons % 2) vdp_observe(&consoles[0].state.vdp, &observer);
    for (unsigned number = 0; number < FRAMES; number++) {
        console_play_frame(&consoles[number % 2], buttons, NULL, NEED_NOTHING, VIEW_SCREEN);
        console_play_frame(&consoles[1 - number % 2], buttons, &frame, NEED_PICTURE, view);
        const char *difference = console_difference(&consoles[0], &consoles[1]);
        if (!difference) continue;
        fprintf(stderr, "%s differs after frame %u\n", difference, number);
        abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Limits limits = fuzz_limits();
    limits.last_frame = 0;
    Job job;
    fuzz_job_start(&job, &limits);
    RomOptions options = {.range = {.has_start = true, .frames = 1}};
    json_t *report = rom_report((Span){data, size}, options, &job);
    if (!report && !job.problem.detail[0]) abort();
    json_decref(report);
    static RomRecord record;
    options.record = &record;
    Reel *reel = rom_open((Span){data, size}, &options, &job);
    fuzz_job_end(&job);
    if (!reel) return 0;
    /* These come from the last byte, which the program is least likely to need. */
    const uint8_t choice = data[size - 1];
    compare_shortcuts(record.setup, (View)(choice % (VIEW_PLANE_B + 1)), choice / 4U);
    reel->close(reel);
    return 0;
}
