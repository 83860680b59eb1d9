#include "tests/vdpmodel/console/support/difference.h"

#include "tests/vdpmodel/z80/support/difference.h"

#include <string.h>

static bool differ(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) != 0;
}

#define COMPARE(part)                                                                              \
    if (differ(&a->part, &b->part, sizeof a->part)) return #part

/* The timers catch up only when they are read. */
static uint8_t fm_status_now(const Console *console) {
    FmTimers fm = console->state.sound.fm;
    return fm_status(&fm, console->state.video.frame_end + LINE_TICKS);
}

static const char *vdp_difference(const Vdp *a, const Vdp *b) {
    COMPARE(registers);
    COMPARE(vram);
    COMPARE(cram);
    COMPARE(vsram);
    COMPARE(ports);
    COMPARE(dma.remaining);
    COMPARE(sprites.collision);
    COMPARE(sprites.overflow);
    return NULL;
}

const char *console_difference(const Console *first, const Console *second) {
    const ConsoleState *a = &first->state, *b = &second->state;
    COMPARE(cpu.cycle);
    COMPARE(cpu.state);
    COMPARE(cpu.interrupt_level);
    COMPARE(ram);
    COMPARE(cartridge.sram);
    COMPARE(ports);
    COMPARE(video.fifo_out);
    COMPARE(video.transfer_end);
    COMPARE(video.vint_pending);
    COMPARE(video.hint_pending);
    COMPARE(monitor.faults);
    COMPARE(monitor.dma_bytes);
    COMPARE(sound.ram);
    COMPARE(sound.window);
    if (fm_status_now(first) != fm_status_now(second)) return "sound.fm";
    const char *part = z80_difference(&a->sound.z80, &b->sound.z80);
    return part ? part : vdp_difference(&a->vdp, &b->vdp);
}
