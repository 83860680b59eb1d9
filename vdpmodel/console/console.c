#include "vdpmodel/console/console.h"

#include "vdpmodel/console/bus.h"
#include "vdpmodel/console/transfer.h"
#include "vdpmodel/console/video_ports.h"

#include <string.h>

enum { VERSION_OVERSEAS = 0x80, VERSION_PAL = 0x40, VERSION_NO_DISC_DRIVE = 0x20 };

/* The VDP is already part of the way down a picture when the 68000 leaves reset. These are the
 * whole lines left until its first vertical blank, and how far into the first of them it is. No
 * manual gives them. They decide on which frame a program's boot ends, which the reference
 * pictures of docs/roms.md check. */
enum { NTSC_LINES_AFTER_RESET = 33, PAL_LINES_AFTER_RESET = 60, RESET_TICKS_INTO_LINE = 1004 };

static Ticks reset_time(bool pal) {
    const Ticks lines = pal ? PAL_LINES_AFTER_RESET : NTSC_LINES_AFTER_RESET;
    return frame_ticks(pal) - lines * LINE_TICKS + RESET_TICKS_INTO_LINE;
}

/* Code runs at the very end of RAM: GCC puts the trampolines of nested functions on the stack. */
static void let_code_run_past_ram(Console *console) {
    const uint8_t *start = m68k_page(&console->cpu, 0);
    if (!start) return;
    memcpy(console->state.past_ram, start, sizeof console->state.past_ram);
    m68k_allow_run_on(&console->cpu, M68K_PAGES - 1);
}

/* Builds all that is outside the state. The cartridge must be in. */
static void connect(Console *console, const ConsoleSetup *setup) {
    console->log = setup->log;
    sound_connect(console);
    bus_connect(console);
    cartridge_map(&console->cartridge, &console->state.cartridge, &console->cpu);
    let_code_run_past_ram(console);
    console->cpu.runs_idle_loops = console->state.sound.z80.runs_idle_loops =
        setup->runs_idle_loops;
}

void console_power_on(Console *console, const ConsoleSetup *setup) {
    ConsoleState *state = &console->state;
    memset(state, 0, offsetof(ConsoleState, cartridge));
    state->version = (uint8_t)(VERSION_NO_DISC_DRIVE | (setup->japanese ? 0 : VERSION_OVERSEAS) |
                               (setup->pal ? VERSION_PAL : 0));
    for (unsigned k = 0; k < PAD_PORTS; k++) port_plug_pad(&state->ports[k], setup->six_buttons);
    vdp_reset(&state->vdp, setup->pal);
    video_power_on(console);
    sound_power_on(&state->sound);
    cartridge_insert(&console->cartridge, setup->rom, setup->rom_size);
    cartridge_power_on(&console->cartridge, &state->cartridge);
    connect(console, setup);

    console->cpu.cycle = m68k_cycle_at(reset_time(setup->pal));
    m68k_reset(&console->cpu);
    state->cpu = m68k_snapshot(&console->cpu);
}

void console_resume(Console *console, const ConsoleSetup *setup, const ConsoleState *snapshot) {
    if (snapshot != &console->state) console->state = *snapshot;
    cartridge_insert(&console->cartridge, setup->rom, setup->rom_size);
    connect(console, setup);
    m68k_restore(&console->cpu, &snapshot->cpu);
}

static void run(Console *console, Ticks now, Ticks end) {
    Video *video = &console->state.video;
    for (; now < end; now = video->run_until) {
        video_catch_up(console, now);
        video->run_until = earlier(video_next_event(console), end);
        m68k_run(&console->cpu, m68k_cycle_at(video->run_until));
    }
}

void console_play_frame(Console *console, unsigned buttons, Frame *frame, FrameNeed need,
                        View view) {
    Video *video = &console->state.video;
    console->state.ports[0].buttons = (uint16_t)buttons;
    console->state.monitor.dma_bytes = 0;
    vdp_begin_frame(&console->state.vdp, frame, need, view);
    video_begin_frame(console);
    watch_begin_frame(console);
    const Ticks pause = earlier(watch_main_loop_time(console), video->frame_end);
    run(console, video->frame_start, pause);
    if (pause < video->frame_end) watch_main_loop(console, pause);
    run(console, pause, video->frame_end);
    video_catch_up(console, video->frame_end - 1);
    sound_catch_up(console, video->frame_end);
    watch_end_frame(console);
    vdp_end_frame(&console->state.vdp);
    console->state.monitor.vblank_bytes = transfer_vblank_bytes(console);
    monitor_end_frame(&console->state.monitor, &console->state.vdp);
    console->state.cpu = m68k_snapshot(&console->cpu);
}
