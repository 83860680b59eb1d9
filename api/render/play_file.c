#include "api/render/play_file.h"

#include "api/json_text.h"
#include "renderer/encode/deflate.h"
#include "renderer/export/write_stream.h"
#include "vdpmodel/vdp/timing.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { FORMAT = 1, GZIP_LEVEL = 7 };

/* The spec's inputs in the order of its text. Gives their count. */
static size_t list_inputs(const Spec *spec, const Variable *inputs[VARIABLES_MAX]) {
    size_t count = 0;
    for (size_t place = 0; place < spec->variables.count; place++)
        for (size_t k = 0; k < spec->variables.count; k++)
            if (spec->variables.items[k].written == place && spec->variables.items[k].is_input)
                inputs[count++] = &spec->variables.items[k];
    return count;
}

static double step_count(const Variable *input) {
    return round((input_from(input, input->max) - input_from(input, input->min)) / input->step);
}

size_t stops_combinations(const Stops *stops) {
    size_t product = 1;
    for (size_t k = 0; k < stops->count; k++) product *= stops->sliders[k].count + 1;
    return product;
}

Stops stops_for_scene(const Scene *scene, size_t file_bytes) {
    enum { MOST_FILES = 64, MOST_FRAMES = 16000, MOST_BYTES = 1 << 20, FEWEST_STOPS = 2 };
    const SceneFacts *facts = scene_facts(scene);
    const size_t files =
        MIN(MIN(MOST_FILES, MOST_BYTES / file_bytes), MOST_FRAMES / (facts->first + facts->count));
    const Variable *inputs[VARIABLES_MAX];
    const size_t count = list_inputs(facts->spec, inputs);
    Stops stops = {0};
    for (size_t k = 0; k < count && stops.count < STOPPED_INPUTS_MAX; k++) {
        if (inputs[k]->is_set || step_count(inputs[k]) < 1) continue;
        if (stops_combinations(&stops) * (FEWEST_STOPS + 1) > files) break;
        stops.sliders[stops.count].input = inputs[k];
        stops.sliders[stops.count++].count = FEWEST_STOPS;
    }
    for (size_t round = FEWEST_STOPS; round < STOPS_MAX; round++)
        for (size_t k = 0; k < stops.count; k++) {
            size_t *own = &stops.sliders[k].count;
            if ((double)++*own > step_count(stops.sliders[k].input) + 1 ||
                stops_combinations(&stops) > files)
                --*own;
        }
    for (size_t k = 0; k < stops.count; k++) {
        const Variable *input = stops.sliders[k].input;
        const double least = input_from(input, input->min),
                     gaps = (double)stops.sliders[k].count - 1;
        for (size_t stop = 0; stop < stops.sliders[k].count; stop++)
            stops.sliders[k].values[stop] =
                least + round(step_count(input) * (double)stop / gaps) * input->step;
    }
    return stops;
}

static json_t *list_numbers(const double *numbers, size_t count) {
    json_t *list = json_array();
    for (size_t k = 0; k < count; k++) json_array_append_new(list, json_real(numbers[k]));
    return list;
}

static json_t *describe_input(const Variable *input, const double *values, size_t count,
                              const Stops *stops) {
    while (count > 1 && values[count - 1] == values[count - 2]) count--;
    json_t *json = json_pack("{ss so* sf sf sf so}", "name", input->name, "description",
                             input->description ? json_text_string(input->description) : NULL,
                             "min", input->min, "max", input->max, "step", input->step, "values",
                             list_numbers(values, count));
    for (size_t k = 0; stops && k < stops->count; k++)
        if (stops->sliders[k].input == input)
            json_object_set_new(json, "stops",
                                list_numbers(stops->sliders[k].values, stops->sliders[k].count));
    return json;
}

/* Each with its value on every frame, for its slider to follow. */
static json_t *describe_inputs(const Scene *scene, const Stops *stops, Job *job) {
    const SceneFacts *facts = scene_facts(scene);
    const Variable *inputs[VARIABLES_MAX];
    const size_t count = list_inputs(facts->spec, inputs);
    if (!count) return json_array();
    if (!job_affords(job, count * facts->count, sizeof(double))) return NULL;
    double *values = memory_zeroed(count * facts->count, sizeof *values);
    Pose *pose = memory_zeroed(1, sizeof *pose);
    Motion motion = scene_motion(scene);
    bool good = true;
    for (uint32_t frame = 0; good && frame < facts->first + facts->count; frame++) {
        good = job_continues(job) && motion_next(&motion, pose, job);
        for (size_t k = 0; frame >= facts->first && k < count; k++)
            values[k * facts->count + frame - facts->first] =
                pose->variables[inputs[k] - facts->spec->variables.items];
    }
    json_t *list = good ? json_array() : NULL;
    for (size_t k = 0; good && k < count; k++)
        json_array_append_new(
            list, describe_input(inputs[k], &values[k * facts->count], facts->count, stops));
    motion_free(&motion);
    memory_free(pose);
    memory_free(values);
    return list;
}

static int append_text(const char *text, size_t size, void *buffer) {
    buffer_append(buffer, text, size);
    return 0;
}

/* Adds what specs and ROMs have in common, and releases the header. */
static void append_header(Buffer *out, json_t *header, uint32_t first, bool pal, ColorRamp colors) {
    json_object_update_new(header, json_pack("{si sI sb sf si}", "format", FORMAT, "first",
                                             (json_int_t)first, "pal", pal, "rate",
                                             frames_per_second(pal), "colors", (int)colors));
    json_dump_callback(header, append_text, out, JSON_COMPACT | JSON_REAL_PRECISION(15));
    json_decref(header);
    buffer_append(out, "", 1);
}

/* Frees `plain`. */
static bool finish(Buffer *plain, bool good, Buffer *out, Job *job) {
    good = good && job_continues(job) && job_affords(job, 1, plain->size);
    if (good) gzip_append(buffer_span(plain), GZIP_LEVEL, out);
    buffer_free(plain);
    return good;
}

bool play_file_of_scene(const Scene *scene, const Stops *stops, ColorRamp colors, Buffer *out,
                        Job *job) {
    const SceneFacts *facts = scene_facts(scene);
    const Spec *spec = facts->spec;
    json_t *inputs = describe_inputs(scene, stops, job);
    if (!inputs) return false;
    Buffer plain = {0};
    append_header(&plain,
                  json_pack("{sb so* so* sI so}", "rom", false, "title",
                            spec->title ? json_text_string(spec->title) : NULL, "description",
                            spec->description ? json_text_string(spec->description) : NULL,
                            "frames", (json_int_t)facts->count, "inputs", inputs),
                  facts->first, spec->screen.region == TV_PAL, colors);
    return finish(&plain, export_write_stream(scene, &plain, job), out, job);
}

/* Each frame on which other buttons are held, up to the last that a render could show. */
static json_t *list_presses(const RomRecord *record, uint32_t last_frame) {
    const PressScript *script = record->script;
    json_t *changes = json_array();
    for (uint64_t frame = 0, held = 0; script->buttons && frame <= last_frame + 1ULL; frame++) {
        const unsigned buttons =
            frame > last_frame ? 0 : press_buttons_at(script, record->origin + (uint32_t)frame);
        if (buttons != held)
            json_array_append_new(changes, json_pack("[Ii]", (json_int_t)frame, (int)buttons));
        held = buttons;
    }
    return changes;
}

bool play_file_of_rom(Span file, RomOptions options, ColorRamp colors, Buffer *out, Job *job) {
    RomRecord *record = options.record = memory_zeroed(1, sizeof *record);
    Reel *reel = rom_open(file, &options, job);
    Buffer plain = {0};
    if (reel) {
        const ConsoleSetup *setup = &record->setup;
        append_header(&plain,
                      json_pack("{sb sI so* sb sb so}", "rom", true, "origin",
                                (json_int_t)record->origin, "frames",
                                options.range.frames ? json_integer(reel->count) : NULL, "japanese",
                                setup->japanese, "six_buttons", setup->six_buttons, "press",
                                list_presses(record, job->limits->last_frame)),
                      reel->first, reel->pal, colors);
        buffer_append(&plain, setup->rom, setup->rom_size);
        reel->close(reel);
    }
    memory_free(record);
    return finish(&plain, reel != NULL, out, job);
}
