/* A .play file: all that <scrolld-player> needs of a spec or a ROM.
 *
 * It is gzip of a JSON header, a NUL, and then the ROM or a stream of writes (write_stream.h).
 * player/play-file.js lists the header's members. */
#pragma once

#include "renderer/encode/encode.h"
#include "renderer/rom/rom.h"
#include "renderer/scene/scene.h"

/* Without a daemon a slider has only these values, and there is a file for each combination. */
enum { STOPS_MAX = 33, STOPPED_INPUTS_MAX = 3 };

typedef struct {
    size_t count;
    struct {
        const Variable *input;
        size_t count;
        double values[STOPS_MAX];
    } sliders[STOPPED_INPUTS_MAX]; /* in the order of the spec's text */
} Stops;

/* The fewer the inputs, the frames and the bytes of one file, the more stops. */
Stops stops_for_scene(const Scene *scene, size_t file_bytes);

/* Each slider may also be left to the spec. */
size_t stops_combinations(const Stops *stops);

/* `stops` may be NULL. */
bool play_file_of_scene(const Scene *scene, const Stops *stops, ColorRamp colors, Buffer *out,
                        Job *job);
bool play_file_of_rom(Span file, RomOptions options, ColorRamp colors, Buffer *out, Job *job);
