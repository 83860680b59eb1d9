#include "vdpmodel/console/sound.h"

#include "vdpmodel/console/beam.h"
#include "vdpmodel/console/bus.h"

enum {
    FM_START = 0x4000,
    BANK_REGISTER = 0x6000,
    VDP_START = 0x7F00,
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

/* How long an access to the 68000's bus waits: for a transfer to end, and then for its turn. */
static uint32_t main_bus_wait(const Console *console, int64_t cycle) {
    const Ticks free = console->state.video.bus_free;
    const int64_t held = cycle * Z80_CYCLE_TICKS < free ? z80_cycle_at(free) - cycle : 0;
    return (uint32_t)held + WINDOW_WAIT_CYCLES;
}

static Z80Reading read_vdp(Console *console, uint16_t address, int64_t cycle) {
    Z80Reading reading = {.wait_cycles = main_bus_wait(console, cycle), .value = UNUSED_ADDRESS};
    const Ticks now = (cycle + reading.wait_cycles) * Z80_CYCLE_TICKS;
    const unsigned port = address / 4U % 8;
    if (port < 1 || port > 3) return reading;
    const uint16_t word = port == 1 ? beam_status(console, now) : beam_counter(console, now);
    reading.value = (uint8_t)(address % 2 ? word : word >> 8);
    if (port > 1 && address % 2 == 0 && reading.wait_cycles == WINDOW_WAIT_CYCLES)
        reading.steady_until = z80_cycle_at(video_line_end(now)) - WINDOW_WAIT_CYCLES;
    return reading;
}

/* Not inlined, so that the many polls of the FM chip need save no registers. */
__attribute__((noinline)) static Z80Reading read_main_bus(Console *console, uint16_t address,
                                                          int64_t cycle) {
    if (address < Z80_WINDOW) return read_vdp(console, address, cycle);
    const uint32_t window = console->state.sound.window;
    const uint8_t *memory = window < RAM_START ? bus_memory_at(console, window) : NULL;
    console->z80_bus.window = memory; /* as no later read of this run meets a transfer */
    return (Z80Reading){.wait_cycles = main_bus_wait(console, cycle),
                        .value = memory ? memory[address - Z80_WINDOW] : UNUSED_ADDRESS};
}

static Z80Reading on_read(void *context, uint16_t address, int64_t cycle) {
    Console *console = context;
    Sound *sound = &console->state.sound;
    if (address >= VDP_START) return read_main_bus(console, address, cycle);
    const uint8_t value = read_own_bus(sound, address, cycle * Z80_CYCLE_TICKS);
    const bool is_fm = address >= FM_START && address < BANK_REGISTER;
    return (Z80Reading){
        z80_cycle_at(earlier(sound->fm.steady_until, console->state.video.frame_end)),
        .repeats = is_fm ? BANK_REGISTER - 1U - address : 0, .value = value};
}

static uint32_t on_write(void *context, uint16_t address, uint8_t value, int64_t cycle) {
    Console *console = context;
    Sound *sound = &console->state.sound;
    if (address < VDP_START) {
        if (address >= BANK_REGISTER) console->z80_bus.window = NULL;
        write_own_bus(sound, address, value, cycle * Z80_CYCLE_TICKS);
        return 0;
    }
    if (address >= Z80_WINDOW && sound->window >= RAM_START)
        console->state.ram[(sound->window + address - Z80_WINDOW) % sizeof console->state.ram] =
            value;
    return main_bus_wait(console, cycle);
}

/* Data in the RAM's mirror goes through the callbacks, which spares each access a mask. */
void sound_connect(Console *console) {
    console->z80_bus = (Z80Bus){.ram = console->state.sound.ram,
                                .ram_end = SOUND_RAM_BYTES,
                                .mirror_end = FM_START,
                                .window_wait_cycles = WINDOW_WAIT_CYCLES,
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
    console->z80_bus.window = NULL;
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
    return read_own_bus(&console->state.sound, address % Z80_WINDOW, bus_time(console));
}

void sound_write(Console *console, uint16_t address, uint8_t value) {
    console->cpu.cycle++;
    write_own_bus(&console->state.sound, address % Z80_WINDOW, value, bus_time(console));
}
