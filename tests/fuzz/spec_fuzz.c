/* Renders a spec's first frames. Its size picks the output, so that a seed is plain JSON. */
#include "api/http/request.h"
#include "api/render/render.h"
#include "tests/fuzz/bounded_job.h"

#include <stdio.h>
#include <stdlib.h>

static const char *const OUTPUT_CHOICES[] = {
    "live.h",
    "crc?frames=3",
    "sgdk.zip?frames=4",
    "hscroll.csv?frames=4",
    "png?start=2&plot=x&bands=auto",
    "live.h",
    "report.json?frames=4",
    "png?plot=y&planes=apart&crop=8,100,64,32",
    "gen?frames=4",
    "sgdk.zip?frames=2&start=70",
    "crc?frames=1&view=plane-b",
    "play?frames=4",
    "vscroll.bin?frames=40",
    "trace.json?start=1",
    "pixels.json?line=120&x=160",
    "state.json?line=200",
    "inputs.csv?frames=4",
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static ArtCache *cache;
    if (!cache) cache = art_cache_new(32 << 20);
    Limits limits = fuzz_limits();
    limits.last_frame = 200;
    limits.image_pixels = 1 << 20;
    char target[80];
    snprintf(target, sizeof target, "/v1/render.%s",
             OUTPUT_CHOICES[size % (sizeof OUTPUT_CHOICES / sizeof *OUTPUT_CHOICES)]);
    Job job;
    fuzz_job_start(&job, &limits);
    Arena arena = {0};
    Request request;
    if (!request_read(target, &arena, &request, &job)) abort();
    const RenderOrder order = {{data, size}, NULL, cache, request.output, &request.options};
    Rendering rendering = {0};
    if (!render(&order, &rendering, &job) && !job.problem.detail[0]) abort();
    buffer_free(&rendering.bytes);
    arena_free(&arena);
    fuzz_job_end(&job);
    return 0;
}
