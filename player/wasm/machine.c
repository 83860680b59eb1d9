/* What machine.js calls: one console, which runs a ROM or has a stream of writes played on its VDP.
 * Each player has an instance of its own. */
#include "renderer/encode/color_table.h"
#include "renderer/export/write_stream.h"
#include "renderer/figure/plot.h"
#include "vdpmodel/console/console.h"

#include <stdlib.h>

#define EXPORT(name) __attribute__((export_name(name)))

static Console console;
static ConsoleSetup setup;    /* its `rom` may be a stream */
static const uint8_t *stream; /* where it goes on; NULL for a ROM */
static Frame frame;
static Plot plot;
static uint32_t rgba_of_steps[STEPS_RANGE];
static uint32_t picture[SCREEN_MAX_HEIGHT * (SCREEN_MAX_WIDTH + PLOT_WIDTH)];

/* Room for a ROM or a stream, in place of the last. */
EXPORT("insert") uint8_t *insert(size_t size, bool pal, bool japanese, bool six_buttons) {
    free((void *)setup.rom);
    uint8_t *room = malloc(size);
    setup = (ConsoleSetup){.rom = room,
                           .rom_size = size,
                           .pal = pal,
                           .japanese = japanese,
                           .six_buttons = six_buttons};
    return room;
}

EXPORT("setColors") void set_colors(ColorRamp ramp) {
    for (unsigned steps = 0; steps < STEPS_RANGE; steps++) {
        uint8_t *rgba = (uint8_t *)&rgba_of_steps[steps];
        steps_to_rgb((uint16_t)steps, ramp, rgba);
        rgba[3] = UINT8_MAX;
    }
}

EXPORT("powerOn") void power_on(bool is_rom) {
    stream = is_rom ? NULL : setup.rom;
    if (is_rom) {
        console_power_on(&console, &setup);
        return;
    }
    vdp_reset(&console.state.vdp, setup.pal);
    for (unsigned number = 0; number < VDP_REGISTERS; number++)
        vdp_write_register(&console.state.vdp, number, *stream++);
}

/* A snapshot is a copy of these bytes. Once one is copied back, `resume` goes on from it. */
EXPORT("state") ConsoleState *state(void) {
    return &console.state;
}

EXPORT("stateBytes") size_t state_bytes(void) {
    return sizeof console.state;
}

EXPORT("resume") void resume(void) {
    console_resume(&console, &setup, &console.state);
}

static uint16_t next_word(void) {
    stream += 2;
    return (uint16_t)(stream[-2] | stream[-1] << 8);
}

static uint16_t next_sum(uint16_t base) {
    const uint8_t difference = *stream++;
    return (uint16_t)(base + (difference == STREAM_WIDE ? next_word() : (int8_t)difference));
}

static void play_transfer(Vdp *vdp) {
    static uint16_t words[UINT16_MAX];
    const StreamCoding coding = *stream++;
    const VdpMemory memory = *stream++;
    const uint8_t step = *stream++;
    const uint16_t address = next_word(), count = next_word();
    for (unsigned k = 0; k < count; k++)
        words[k] = coding == STREAM_WORDS ? next_word()
                   : coding == STREAM_STEPS
                       ? next_sum(k ? words[k - 1] : 0)
                       : next_sum(vdp_read_word(vdp, memory, (uint16_t)(address + k * step)));
    vdp_write_words(vdp, memory, address, step, words, count);
}

static void play_stream(Vdp *vdp, FrameNeed need) {
    for (unsigned count = next_word(); count; count--) play_transfer(vdp);
    vdp_begin_frame(vdp, &frame, need, VIEW_SCREEN);
    for (unsigned count = next_word(), line = 0; count; count--) {
        line += *stream++;
        const VdpMemory memory = *stream++;
        const uint8_t address = *stream++;
        const uint16_t word =
            memory == VDP_VSRAM ? next_sum(vdp_read_word(vdp, memory, address)) : next_word();
        vdp_write_from_line(vdp, line, memory, address, word);
    }
    vdp_end_frame(vdp);
}

/* `hidden` has a bit each for plane A, plane B and the sprites. */
EXPORT("play") void play(unsigned buttons, bool draws, unsigned hidden) {
    const FrameNeed need = draws ? NEED_PICTURE : NEED_NOTHING;
    console.state.vdp.hidden_layers = (uint8_t)(hidden << VIEW_A);
    if (stream)
        play_stream(&console.state.vdp, need);
    else
        console_play_frame(&console, buttons, &frame, need, VIEW_SCREEN);
}

EXPORT("setPlot") void set_plot(PlotAxis axis, bool steady) {
    plot = (Plot){axis, steady};
}

EXPORT("width") unsigned width(void) {
    return frame.width + (plot.axis ? PLOT_WIDTH : 0U);
}

EXPORT("height") unsigned height(void) {
    return frame.height;
}

/* The last frame that was drawn, and its plot, in RGBA. */
EXPORT("paint") const uint32_t *paint(void) {
    static uint8_t graph[SCREEN_MAX_HEIGHT][PLOT_WIDTH];
    if (plot.axis)
        plot_draw(&plot, &frame.scroll, 0, (Canvas){*graph, PLOT_WIDTH, PLOT_WIDTH, frame.height});
    uint32_t colors[UINT8_MAX + 1] = {0}, *to = picture;
    const unsigned columns = frame.width;
    for (unsigned y = 0; y < frame.height; y++) {
        const unsigned number = frame.palette_of_line[y];
        const unsigned values = !y ? UINT8_MAX + 1 : frame.shaded ? PIXEL_MARK : CRAM_ENTRIES;
        for (unsigned k = 0; (!y || number != frame.palette_of_line[y - 1]) && k < values; k++)
            colors[k] = rgba_of_steps[pixel_steps(frame.palettes[number], (uint8_t)k)];
        const uint8_t *row = &frame.pixels[y * columns];
#pragma GCC unroll 8
        for (unsigned x = 0; x < columns; x++) *to++ = colors[row[x]];
        for (unsigned x = 0; plot.axis && x < PLOT_WIDTH; x++) *to++ = colors[graph[y][x]];
    }
    return picture;
}
