#include "vdpmodel/console/bus.h"

#include "vdpmodel/console/beam.h"
#include "vdpmodel/console/video_ports.h"

typedef enum {
    DEVICE_NONE, /* never answers, which freezes the console */
    DEVICE_OPEN_BUS,
    DEVICE_BLANK_ROM,
    DEVICE_Z80_SPACE,
    DEVICE_PORTS,
    DEVICE_Z80_REQUEST,
    DEVICE_Z80_RESET,
    DEVICE_MAPPER,
    DEVICE_VDP_DATA,
    DEVICE_VDP_CONTROL,
    DEVICE_HV_COUNTER,
} Device;

enum { VDP_DATA_PORT = 0xC00000 };
enum { Z80_PIN = 0x100 /* of the request and reset registers */ };

static inline Device device_at(uint32_t address) {
    if ((address & 0xE700E0) == VDP_DATA_PORT) {
        const unsigned port = address % 32;
        if (port < 8) return port < 4 ? DEVICE_VDP_DATA : DEVICE_VDP_CONTROL;
        return port < 16 ? DEVICE_HV_COUNTER : DEVICE_OPEN_BUS;
    }
    if (address < CARTRIDGE_END) return DEVICE_BLANK_ROM;
    if (address < 0x800000) return DEVICE_OPEN_BUS;
    if (address >> 16 == 0xA0) return DEVICE_Z80_SPACE;
    if (address >> 16 != 0xA1) return DEVICE_NONE;
    if (address < 0xA10020) return DEVICE_PORTS;
    if (address >> 8 == 0xA111) return DEVICE_Z80_REQUEST;
    if (address >> 8 == 0xA112) return DEVICE_Z80_RESET;
    return address >> 4 == 0xA130F ? DEVICE_MAPPER : DEVICE_OPEN_BUS;
}

static Fault fault_here(const Console *console, uint32_t pc, uint32_t address) {
    const Video *video = &console->state.video;
    const Ticks now = earlier(bus_time(console), video->frame_end - 1);
    return (Fault){.line = event_line((int32_t)(now - video->picture_start)),
                   .pc = pc & M68K_ADDRESS_MASK,
                   .address = address & M68K_ADDRESS_MASK};
}

void bus_freeze(Console *console, FaultKind kind, uint32_t address) {
    monitor_fault(&console->state.monitor, kind,
                  fault_here(console, console->cpu.state.pc, address));
    m68k_halt(&console->cpu);
}

static uint16_t in_both_halves(uint8_t byte) {
    return (uint16_t)(byte * 0x101);
}

static uint16_t part_of(uint16_t word, uint32_t address, M68kSize size) {
    return size == M68K_WORD ? word : address % 2 ? word & 0xFF : word >> 8;
}

/* The version, three data registers, three of directions, then the serial ports', which idle. */
static uint8_t read_port(Console *console, unsigned number) {
    if (number == 0) return console->state.version;
    if (number <= PORTS) return port_read(&console->state.ports[number - 1], bus_time(console));
    if (number <= 2 * PORTS) return console->state.ports[number - 1 - PORTS].directions;
    return number % 3 == 1 ? 0xFF : 0;
}

static void write_port(Console *console, unsigned number, uint8_t value) {
    if (number == 0 || number > 2 * PORTS) return;
    Port *port = &console->state.ports[(number - 1) % PORTS];
    port_drive(port, number <= PORTS ? value : port->data,
               number <= PORTS ? port->directions : value, bus_time(console));
}

static uint16_t request_register(const Console *console) {
    const uint16_t open_bus = console->cpu.prefetched;
    return sound_grants_bus(&console->state.sound) ? open_bus & (uint16_t)~Z80_PIN
                                                   : open_bus | Z80_PIN;
}

static uint16_t read_word(Console *console, uint32_t address) {
    switch (device_at(address)) {
    case DEVICE_VDP_CONTROL: return video_read_status(console);
    case DEVICE_HV_COUNTER: return beam_counter(console, bus_time(console));
    case DEVICE_VDP_DATA: return video_read_data(console);
    case DEVICE_Z80_REQUEST: return request_register(console);
    case DEVICE_PORTS: return in_both_halves(read_port(console, address / 2 % 16));
    case DEVICE_BLANK_ROM: return 0xFFFF;
    case DEVICE_Z80_SPACE:
        if (!sound_grants_bus(&console->state.sound)) break;
        return in_both_halves(sound_read(console, (uint16_t)address));
    case DEVICE_NONE: bus_freeze(console, FAULT_FROZEN_BUS, address); break;
    default: break;
    }
    return console->cpu.prefetched;
}

static uint16_t on_read(void *context, uint32_t address, M68kSize size) {
    return part_of(read_word(context, address), address, size);
}

__attribute__((noinline)) static void write_device(Console *console, uint32_t address,
                                                   uint16_t word, M68kSize size) {
    const bool high_half = address % 2 == 0, low_half = size == M68K_WORD || !high_half;
    switch (device_at(address)) {
    case DEVICE_Z80_SPACE:
        if (sound_grants_bus(&console->state.sound))
            sound_write(console, (uint16_t)address, (uint8_t)(word >> 8));
        break;
    case DEVICE_Z80_REQUEST:
        if (high_half) sound_request_bus(console, word & Z80_PIN);
        break;
    case DEVICE_Z80_RESET:
        if (high_half) sound_hold_reset(console, !(word & Z80_PIN));
        break;
    case DEVICE_PORTS:
        if (low_half) write_port(console, address / 2 % 16, (uint8_t)word);
        break;
    case DEVICE_MAPPER:
        if (!low_half) break;
        sound_catch_up(console, bus_time(console));
        cartridge_write_register(&console->cartridge, &console->state.cartridge, &console->cpu,
                                 address / 2 % 8, (uint8_t)word);
        break;
    case DEVICE_NONE: bus_freeze(console, FAULT_FROZEN_BUS, address); break;
    default: break;
    }
}

/* The VDP takes nearly all writes, so it is spared the others' setting up. */
static inline void write_word(Console *console, uint32_t address, uint16_t word, M68kSize size) {
    switch (device_at(address)) {
    case DEVICE_VDP_DATA: video_write_data(console, word); break;
    case DEVICE_VDP_CONTROL: video_write_control(console, word); break;
    default: write_device(console, address, word, size);
    }
}

__attribute__((noinline)) static void write_words(Console *console, uint32_t address,
                                                  uint32_t words) {
    write_word(console, address, (uint16_t)(words >> 16), M68K_WORD);
    write_word(console, address + 2, (uint16_t)words, M68K_WORD);
}

static void on_write(void *context, uint32_t address, uint32_t value, M68kSize size) {
    if (size != M68K_LONG)
        write_word(context, address,
                   size == M68K_BYTE ? in_both_halves((uint8_t)value) : (uint16_t)value, size);
    else if (address == VDP_DATA_PORT)
        video_write_long_data(context, value);
    else
        write_words(context, address, value);
}

static M68kForecast forecast_port(Console *console, unsigned number) {
    Ticks until = console->state.video.frame_end;
    if (number > 0 && number <= PORTS)
        until = port_next_change(&console->state.ports[number - 1], bus_time(console), until);
    return (M68kForecast){m68k_cycle_at(until), in_both_halves(read_port(console, number)), 0};
}

static M68kForecast forecast_word(Console *console, uint32_t address, M68kSize size) {
    switch (device_at(address)) {
    case DEVICE_VDP_CONTROL: return video_forecast_status(console);
    case DEVICE_HV_COUNTER:
        return video_forecast_counter(console, size == M68K_BYTE && !(address % 2));
    case DEVICE_Z80_REQUEST: return (M68kForecast){NEVER, request_register(console), 0};
    case DEVICE_PORTS: return forecast_port(console, address / 2 % 16);
    case DEVICE_BLANK_ROM: return (M68kForecast){NEVER, 0xFFFF, 0};
    default: return (M68kForecast){0};
    }
}

static M68kForecast on_forecast(void *context, uint32_t address, M68kSize size) {
    const M68kForecast word = forecast_word(context, address, size);
    /* A read of the other half still clears the unsteady bits, with no sign of it. */
    if (word.unsteady && !part_of(word.unsteady, address, size)) return (M68kForecast){0};
    return (M68kForecast){word.until, part_of(word.value, address, size), word.unsteady};
}

static bool on_peek(void *context, uint32_t address, M68kSize size, uint16_t *value) {
    Console *console = context;
    switch (device_at(address)) {
    case DEVICE_VDP_CONTROL: *value = part_of(video_peek_status(console), address, size); break;
    case DEVICE_HV_COUNTER:
    case DEVICE_PORTS: *value = on_read(context, address, size); break;
    default: return false;
    }
    return true;
}

static bool on_sample(void *context, bool idle) {
    return watch_sample(context, idle);
}

static void on_skipped_reads(void *context) {
    video_skip_status_reads(context);
}

/* An autovector waits for the E clock, which runs on while the 68000 is held. */
static void on_acknowledge(void *context) {
    Console *console = context;
    const int64_t phase = bus_time(console) / M68K_CYCLE_TICKS % E_CLOCK_CYCLES;
    console->cpu.cycle += (E_CLOCK_CYCLES - phase) % E_CLOCK_CYCLES;
    video_acknowledge(console);
}

static void on_exception(void *context, M68kVector vector, uint32_t pc, uint32_t address) {
    Console *console = context;
    monitor_exception(&console->state.monitor, vector, fault_here(console, pc, address));
}

void bus_connect(Console *console) {
    const M68kBus bus = {console,        on_read,      on_write, on_forecast, on_skipped_reads,
                         on_acknowledge, on_exception, on_peek,  on_sample};
    m68k_init(&console->cpu, &bus);
    console->cpu.tas_cannot_write = true;
    for (unsigned page = RAM_START / M68K_PAGE_BYTES; page < M68K_PAGES; page++)
        m68k_map(&console->cpu, page, console->state.ram, console->state.ram);
}
