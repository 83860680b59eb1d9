/* Renders a spec's first frames. Its size picks the output, so that a seed is plain JSON. */
#include "api/http/request.h"
#include "api/render/render.h"
#include "tests/fuzz/bounded_job.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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

static const double NUMBERS[] = {0,   1,   -1,  2,    7,     8,     16,   0.5, -0.3, 223, 224,
                                 255, 256, 512, 1024, 32768, 65536, 1e-9, 1e6, 1e9,  -1e9};
static const char *const TERMS[] = {"t",        "i",        "n",          "cam_x",
                                    "cam_y",    "sin(t/9)", "(t%64)",     "random(t)",
                                    "noise(i)", "(t>2)",    "floor(t/3)", "sqrt(abs(cam_x))"};

#define ANY(choices, seed) (choices)[(size_t)rand_r(seed) % COUNT_OF(choices)]

static json_t *changed_value(const json_t *old, unsigned *seed) {
    const double number = ANY(NUMBERS, seed);
    if (rand_r(seed) % 2) return json_real(number + (rand_r(seed) % 2) * json_number_value(old));
    const char sign = "+-*/%^"[rand_r(seed) % 6];
    json_t *left = json_is_string(old) ? json_sprintf("(%s)", json_string_value(old))
                                       : json_sprintf("(%g)", json_number_value(old));
    json_t *value = rand_r(seed) % 2
                        ? json_sprintf("%s%c%s", json_string_value(left), sign, ANY(TERMS, seed))
                        : json_sprintf("%s%c(%g)", json_string_value(left), sign, number);
    json_decref(left);
    return value;
}

/* Walks down at random, and changes, drops or repeats one member. */
static void change_member(json_t *parent, unsigned *seed) {
    const size_t count = json_array_size(parent) + json_object_size(parent);
    if (!count) return;
    const size_t index = (size_t)rand_r(seed) % count;
    void *member = json_object_iter(parent);
    for (size_t k = 0; k < index; k++) member = json_object_iter_next(parent, member);
    json_t *child = member ? json_object_iter_value(member) : json_array_get(parent, index);
    const int choice = rand_r(seed) % 12;
    if (choice == 0 && member)
        json_object_del(parent, json_object_iter_key(member));
    else if (choice == 0)
        json_array_remove(parent, index);
    else if (choice == 1 && !member)
        json_array_append_new(parent, json_deep_copy(child));
    else if (json_is_object(child) || json_is_array(child))
        change_member(child, seed);
    else if (member)
        json_object_iter_set_new(parent, member, changed_value(child, seed));
    else
        json_array_set_new(parent, index, changed_value(child, seed));
}

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);

/* Changed bytes are seldom still a spec, so most changes are made to the JSON's values. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
    json_t *spec = seed % 4 ? json_loadb((const char *)data, size, 0, NULL) : NULL;
    if (!spec) return LLVMFuzzerMutate(data, size, most);
    change_member(spec, &seed);
    const size_t length = json_dumpb(spec, (char *)data, most, JSON_COMPACT),
                 padding = (size_t)rand_r(&seed) % COUNT_OF(OUTPUT_CHOICES);
    json_decref(spec);
    if (length + padding > most) return size;
    memset(data + length, ' ', padding);
    return length + padding;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static ArtCache *cache;
    if (!cache) cache = art_cache_new(32 << 20);
    Limits limits = fuzz_limits();
    limits.last_frame = 200;
    limits.image_pixels = 1 << 20;
    char target[80];
    snprintf(target, sizeof target, "/v1/render.%s",
             OUTPUT_CHOICES[size % COUNT_OF(OUTPUT_CHOICES)]);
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
