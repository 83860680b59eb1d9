/* A Mega Drive without sound: the two processors, the VDP, a cartridge and two pads on one clock.
 *
 * The caller owns the struct and nothing is allocated. A frame is a vertical blank and the picture
 * after it. The 68000 runs ahead to each next event; the VDP and the Z80 catch up when an access
 * could tell, and at the end of the frame.
 *
 * Between frames, a snapshot is a copy of `state`, and console_resume goes on from one. */
#pragma once

#include "vdpmodel/console/cartridge.h"
#include "vdpmodel/console/monitor.h"
#include "vdpmodel/console/pad.h"
#include "vdpmodel/console/sound.h"
#include "vdpmodel/console/video.h"
#include "vdpmodel/console/watch.h"
#include "vdpmodel/m68k/m68k.h"

typedef struct {
    const uint8_t *rom; /* must outlive the console */
    size_t rom_size;
    bool pal, japanese;
    bool six_buttons;
    bool runs_idle_loops; /* rather than skipping them; the outcome is the same */
    LogListener log;
} ConsoleSetup;

/* All that changes as a program runs. It points neither into itself nor to the ROM. */
typedef struct {
    Video video;
    Vdp vdp;
    Sound sound;
    Port ports[PORTS];
    uint8_t version;
    Monitor monitor;
    M68kSnapshot cpu; /* as the last frame ended */
    uint8_t ram[M68K_PAGE_BYTES];
    uint8_t past_ram[M68K_RUN_ON_BYTES]; /* what follows it as addresses wrap: the ROM's start */
    CartridgeState cartridge;
} ConsoleState;

/* A state, and the page tables and buses that run it. These hold addresses, so it stays in place.
 */
typedef struct Console {
    ConsoleState state;
    Z80Bus z80_bus;
    LogListener log;
    Watch watch;
    Cartridge cartridge;
    M68k cpu;
} Console;

void console_power_on(Console *console, const ConsoleSetup *setup);
/* Takes the place of console_power_on. The setup must have the ROM, region and pads that the
 * snapshot was made with. `snapshot` may be the console's own `state`. */
void console_resume(Console *console, const ConsoleSetup *setup, const ConsoleState *snapshot);

/* Plays a frame with these BUTTON_ bits held on the first pad. `frame` may be NULL with
 * NEED_NOTHING. */
void console_play_frame(Console *console, unsigned buttons, Frame *frame, FrameNeed need,
                        View view);
