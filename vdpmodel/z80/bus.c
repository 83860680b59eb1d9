#include "vdpmodel/z80/cpu.h"

int64_t z80_call_bus(Run *run, BusAccess access, uint16_t address, uint8_t value, int64_t cycle) {
    const Z80Bus *bus = run->bus;
    Z80 *z80 = run->z80;
    uint8_t answer = 0xFF;
    z80->cycle = cycle;
    z80->steady_until = INT64_MIN;
    if (access == BUS_READ) {
        answer = bus->read(bus->context, address);
    } else if (access == BUS_WRITE) {
        bus->write(bus->context, address, value);
    } else if (access == BUS_IN && bus->in) {
        answer = bus->in(bus->context, address);
    } else if (access == BUS_OUT && bus->out) {
        bus->out(bus->context, address, value);
    }
    if (z80->steady_until < run->steady_until) run->steady_until = z80->steady_until;
    z80->steady_until = 0; /* leaves the same state whether or not reads are skipped */
    return (z80->cycle - cycle) * 256 + answer;
}
