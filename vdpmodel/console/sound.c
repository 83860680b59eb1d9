#include "vdpmodel/console/sound.h"

#include "vdpmodel/console/beam.h"
#include "vdpmodel/console/bus.h"

enum {
    FM_START = 0x4000,
    BANK_REGISTER = 0x6000,
    VDP_START = 0x7F00,
    WINDOW_START = 0x8000,
    WINDOW_WAIT_CYCLES = 3,
    UNUSED_ADDRESS = 0xFF,
};

static uint8_t read_own_bus(Sound *sound, uint16_t address, Ticks now) {
    if (address < FM_START) return sound->ram[address % SOUND_RAM_BYTES];
    return address < BANK_REGISTER ? fm_status(&sound->fm, now) : UNUSED_ADDRESS;
}

static void write_own_bus(Sound *sound, uint16_t address, uint8_t value, Ticks now) {
    if (address < FM_START)
        sound->ram[address % SOUND_RAM_BYTES] = value;
    else if (address < BANK_REGISTER)
        fm_write(&sound->fm, address % 4, value, now);
    else if (address >> 8 == BANK_REGISTER >> 8)
        sound->window = (sound->window >> 1 & 0x7F8000) | (value & 1U) << 23;
}

static Ticks z80_time(const Sound *sound) {
    return sound->z80.cycle * Z80_CYCLE_TICKS;
}

/* Returns whether it had to wait for a transfer. */
static bool borrow_main_bus(Console *console) {
    Z80 *z80 = &console->state.sound.z80;
    const bool waits = z80_time(&console->state.sound) < console->state.video.bus_free;
    if (waits) z80->cycle = z80_cycle_at(console->state.video.bus_free);
    z80->cycle += WINDOW_WAIT_CYCLES;
    return waits;
}

static uint8_t read_vdp(Console *console, uint16_t address, bool waited) {
    Sound *sound = &console->state.sound;
    const Ticks now = z80_time(sound);
    const unsigned port = address / 4U % 8;
    if (port < 1 || port > 3) return UNUSED_ADDRESS;
    const uint16_t word = port == 1 ? beam_status(console, now) : beam_counter(console, now);
    if (address % 2) return (uint8_t)word;
    if (port > 1 && !waited)
        sound->z80.steady_until = z80_cycle_at(video_line_end(now)) - WINDOW_WAIT_CYCLES;
    return (uint8_t)(word >> 8);
}

/* Not inlined, so that the many polls of the FM chip need save no registers. */
__attribute__((noinline)) static uint8_t read_main_bus(Console *console, uint16_t address) {
    const Sound *sound = &console->state.sound;
    const bool waited = borrow_main_bus(console);
    if (address < WINDOW_START) return read_vdp(console, address, waited);
    const uint8_t *memory = bus_memory_at(console, sound->window + address - WINDOW_START);
    return memory && sound->window < RAM_START ? *memory : UNUSED_ADDRESS;
}

static uint8_t on_read(void *context, uint16_t address) {
    Console *console = context;
    Sound *sound = &console->state.sound;
    if (address >= VDP_START) return read_main_bus(console, address);
    const uint8_t value = read_own_bus(sound, address, z80_time(sound));
    sound->z80.steady_until =
        z80_cycle_at(earlier(sound->fm.steady_until, console->state.video.frame_end));
    return value;
}

static void on_write(void *context, uint16_t address, uint8_t value) {
    Console *console = context;
    Sound *sound = &console->state.sound;
    if (address < VDP_START) {
        write_own_bus(sound, address, value, z80_time(sound));
        return;
    }
    borrow_main_bus(console);
    if (address >= WINDOW_START && sound->window >= RAM_START)
        console->state.ram[(sound->window + address - WINDOW_START) % sizeof console->state.ram] =
            value;
}

/* Data in the RAM's mirror goes through the callbacks, which spares each access a mask. */
void sound_connect(Console *console) {
    console->z80_bus = (Z80Bus){.ram = console->state.sound.ram,
                                .ram_end = SOUND_RAM_BYTES,
                                .mirror_end = FM_START,
                                .context = console,
                                .read = on_read,
                                .write = on_write};
}

void sound_power_on(Sound *sound) {
    sound->in_reset = true;
    z80_reset(&sound->z80);
}

static inline void run_z80(Console *console, Ticks until, bool interrupted) {
    Sound *sound = &console->state.sound;
    const int64_t cycle = z80_cycle_at(until);
    if (sound->z80.cycle >= cycle) return;
    sound->z80.interrupt_line = interrupted;
    z80_run(&sound->z80, &console->z80_bus, cycle);
}

/* The Z80's interrupt rises with the vertical one and falls at the end of that line. */
void sound_catch_up(Console *console, Ticks now) {
    const Sound *sound = &console->state.sound;
    const Video *video = &console->state.video;
    if (sound->in_reset || sound->bus_requested) return;
    run_z80(console, earlier(now, video->vint_time), false);
    run_z80(console, earlier(now, video->frame_start + LINE_TICKS), true);
    run_z80(console, now, false);
}

/* Brings the Z80 to the present, whether by running or by waiting. */
static void sync_z80(Console *console) {
    Z80 *z80 = &console->state.sound.z80;
    const Ticks now = bus_time(console);
    sound_catch_up(console, now);
    if (z80->cycle < z80_cycle_at(now)) z80->cycle = z80_cycle_at(now);
}

void sound_request_bus(Console *console, bool requested) {
    sync_z80(console);
    console->state.sound.bus_requested = requested;
}

void sound_hold_reset(Console *console, bool held) {
    Sound *sound = &console->state.sound;
    sync_z80(console);
    if (held || sound->in_reset) {
        z80_reset(&sound->z80);
        sound->fm = (FmTimers){0};
    }
    sound->in_reset = held;
}

/* Each of these costs the 68000 a wait state. */
uint8_t sound_read(Console *console, uint16_t address) {
    console->cpu.cycle++;
    return read_own_bus(&console->state.sound, address % WINDOW_START, bus_time(console));
}

void sound_write(Console *console, uint16_t address, uint8_t value) {
    console->cpu.cycle++;
    write_own_bus(&console->state.sound, address % WINDOW_START, value, bus_time(console));
}
