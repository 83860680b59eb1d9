#include "renderer/source/lanes.h"
#include "tests/fuzz/bounded_job.h"

#include <stdlib.h>

static void play(const Lanes *lanes) {
    const LaneEntries entries = {{0}};
    const uint32_t last = lanes_last_frame(lanes);
    const uint32_t frames[] = {0, 1, 200, last / 2, last, UINT32_MAX};
    if (lanes_vscroll(lanes, 0) != 0 || lanes_vscroll(lanes, last / 2) > 0) abort();
    for (size_t k = 0; k < COUNT_OF(frames); k++) {
        const int32_t vscroll = lanes_vscroll(lanes, frames[k]);
        Tile tiles[LANES_COLUMNS];
        for (int32_t row = 20; row < 26; row++)
            lanes_paint_row(lanes, &entries, vscroll, (vscroll >> 3) + row, tiles);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const LanesSpec spec = {{{data, size}, "/chart"}, 192, 1.37, 189, 0, (int32_t)size};
    Arena arena = {0};
    const Limits limits = fuzz_limits();
    Job job;
    fuzz_job_start(&job, &limits);
    const Lanes *lanes = lanes_open(&spec, size % 2, &arena, &job);
    if (!lanes != (job.problem.kind == PROBLEM_IMPOSSIBLE)) abort();
    if (lanes) play(lanes);
    arena_free(&arena);
    fuzz_job_end(&job);
    return 0;
}
