// ROMs that do one costly thing for ever: tests/roms/stress.s with its parameters filled in.
import { testRom } from "../../http/samples.js";

const ROUTINES = ["write", "read", "await", "restart", "turns", "spin", "fault", "trace", "jump"];
const [DATA, CONTROL, COUNTER] = [0xc00000, 0xc00004, 0xc00008];
const TARGETS = { VRAM: 0x40000000, sprites: 0x74000003, CRAM: 0xc0000000, VSRAM: 0x40000010 };

const register = (number, value) => 0x8000 + (number << 8) + (value & 0xff);
const both = (number, a, b) => register(number, a) * 0x10000 + register(number, b);
const words = (long) => [long >>> 16, long & 0xffff];

function rom(routine, { setup = [], address = 0, d1 = 0, d2 = 0, d4 = 0, z80 = [] } = {}) {
  const bytes = testRom("stress");
  bytes.writeUInt16BE(ROUTINES.indexOf(routine), 0x1000);
  setup.forEach((word, k) => bytes.writeUInt16BE(word, 0x1010 - 2 * (setup.length - 1 - k)));
  [address, d1, d2, 0, d4].forEach((long, k) => bytes.writeUInt32BE(long, 0x1012 + 4 * k));
  bytes.set(z80, 0x1026);
  bytes.copy(bytes, 4 * 3, 0x1036, 0x103a);
  bytes.copy(bytes, 4 * 9, 0x103a, 0x103e);
  return bytes;
}

/** A loop of transfers. `routine` is "await" for one that lets each end, or else "restart". */
export function transferRom({ kind, target, step, length, routine, display }) {
  const source = { bus: 0, fill: 0x80, copy: 0xc0 }[kind];
  return rom(routine, {
    setup: [register(1, display ? 0x54 : 0x14), register(15, step), register(23, source)],
    d1: kind === "copy" ? (TARGETS[target] & 0x3fff0003) + 0xc0 : TARGETS[target] + 0x80,
    d2: register(19, length) * 0x10000 + register(20, length >> 8),
    d4: kind === "fill" ? 0x1234 : 0,
  });
}

function* transfers() {
  for (const kind of ["fill", "copy", "bus"])
    for (const target of kind === "copy" ? ["VRAM", "sprites"] : Object.keys(TARGETS))
      for (const step of [0, 1, 2, 255])
        for (const length of [1, 200, 0x10000])
          for (const routine of kind === "bus" ? ["await"] : ["await", "restart"])
            for (const display of [true, false])
              yield [
                `${kind}: ${length} to ${target}, step ${step}, ${routine}, display ${display}`,
                transferRom({ kind, target, step, length, routine, display }),
              ];
}

function* ports() {
  for (const [target, command] of Object.entries(TARGETS)) {
    for (const mode of [0x54, 0x14]) {
      const setup = [register(1, mode), register(11, 7), register(15, 0), ...words(command)];
      yield [`ports: ${target}, mode ${mode}`, rom("write", { setup, address: DATA, d1: 0x123 })];
    }
  }
  for (const address of [DATA, CONTROL, COUNTER, 0xa10002, 0xa11100, 0x400000])
    yield [`ports: reads of ${address.toString(16)}`, rom("read", { address })];
  yield ["log: letters", rom("write", { address: CONTROL, d1: both(30, 65, 66) })];
  yield ["log: lines", rom("write", { address: CONTROL, d1: both(30, 65, 0) })];
}

function* modes() {
  const changes = {
    counter: both(0, 4, 6),
    display: both(1, 0x54, 0x14),
    height: both(1, 0x54, 0x5c),
    "plane A": both(2, 0x30, 0x38),
    "plane B": both(4, 6, 7),
    sprites: both(5, 0x7a, 0x78),
    backdrop: both(7, 0, 1),
    scrolling: both(11, 0, 7),
    width: both(12, 0x81, 0),
    interlace: both(12, 0x89, 0x87),
    size: both(16, 1, 0x11),
    window: both(17, 5, 0x85),
  };
  const hint = [register(10, 0), register(0, 0x14)];
  for (const [name, pair] of Object.entries(changes)) {
    yield [`modes: ${name}, on every line`, rom("spin", { setup: hint, d2: pair })];
    yield [`modes: ${name}, without pause`, rom("write", { address: CONTROL, d1: pair })];
    for (const [target, d1] of Object.entries(TARGETS))
      yield [
        `modes: ${name}, between writes to ${target}`,
        rom("turns", { setup: [register(11, 7)], address: CONTROL, d1, d2: pair }),
      ];
  }
}

function* processors() {
  const programs = {
    counts: [0x03, 0x18, 0xfd], // inc bc
    "reads the bus": [0x21, 0x00, 0x80, 0x7e, 0x03, 0x18, 0xfc], // ld a,(hl)
    "reads the counter": [0x21, 0x09, 0x7f, 0x7e, 0x03, 0x18, 0xfc],
    "writes the FM chip": [0x21, 0x01, 0x40, 0x77, 0x7e, 0x18, 0xfc], // ld (hl),a
    "runs from the bus": [0xc3, 0x00, 0x80], // jp $8000
  };
  for (const [name, z80] of Object.entries(programs))
    for (const address of [0xff0000, 0xa11100, 0xa11200, 0xa130f2])
      yield [
        `Z80: ${name}, the 68000 writes ${address.toString(16)}`,
        rom("turns", { z80, address, d1: TARGETS.VRAM, d2: 0x01000001 }),
      ];
  yield ["68000: bank switches", rom("write", { address: 0xa130f2, d1: 0x00010002 })];
  yield ["68000: new banks", rom("turns", { address: 0xa130f2, d2: 0x00010002 })];
  yield ["68000: address errors", rom("fault")];
  yield ["68000: trace", rom("trace")];
  yield ["68000: code from the open bus", rom("jump", { address: 0x400000 })];
  yield ["68000: code from empty RAM", rom("jump", { address: 0xe00000 })];
}

/** Pairs of a name, whose first word is its family, and a ROM. */
export const stressRoms = () => [...transfers(), ...ports(), ...modes(), ...processors()];
