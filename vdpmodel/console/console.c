#include "vdpmodel/console/console.h"

#include "vdpmodel/console/bus.h"
#include "vdpmodel/console/transfer.h"

#include <string.h>

enum { VERSION_OVERSEAS = 0x80, VERSION_PAL = 0x40, VERSION_NO_DISC_DRIVE = 0x20 };

/* The 68000 leaves reset this long before the first vertical blank. */
static Ticks power_on_lead(bool pal) {
    return (pal ? 60 : 33) * LINE_TICKS - 1004;
}

void console_power_on(Console *console, const ConsoleSetup *setup) {
    memset(console, 0, offsetof(Console, cartridge));
    console->version = (uint8_t)(VERSION_NO_DISC_DRIVE | (setup->japanese ? 0 : VERSION_OVERSEAS) |
                                 (setup->pal ? VERSION_PAL : 0));
    console->monitor.log = setup->log;
    for (unsigned k = 0; k < PAD_PORTS; k++) port_plug_pad(&console->ports[k], setup->six_buttons);
    vdp_reset(&console->vdp, setup->pal);
    video_power_on(console);
    sound_power_on(console);
    bus_connect(console);
    cartridge_insert(&console->cartridge, &console->cpu, setup->rom, setup->rom_size);

    console->cpu.runs_idle_loops = console->sound.z80.runs_idle_loops = setup->runs_idle_loops;
    console->cpu.cycle = m68k_cycle_at(frame_ticks(setup->pal) - power_on_lead(setup->pal));
    m68k_reset(&console->cpu);
}

void console_play_frame(Console *console, unsigned buttons, Frame *frame, FrameNeed need,
                        View view) {
    Video *video = &console->video;
    console->ports[0].buttons = (uint16_t)buttons;
    console->monitor.dma_bytes = 0;
    vdp_begin_frame(&console->vdp, frame, need, view);
    video_begin_frame(console);
    for (Ticks now = video->frame_start; now < video->frame_end;) {
        video_catch_up(console, now);
        video->run_until = video_next_event(console);
        m68k_run(&console->cpu, m68k_cycle_at(video->run_until));
        now = video->run_until;
    }
    video_end_frame(console);
    sound_catch_up(console, video->frame_end);
    vdp_end_frame(&console->vdp);
    console->monitor.vblank_bytes = transfer_vblank_bytes(console);
    monitor_end_frame(&console->monitor, &console->vdp);
}
