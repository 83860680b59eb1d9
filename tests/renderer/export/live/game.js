// A bare game for the 68000 that calls live code with a list of inputs, one for each frame.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { scratchFolder } from "../../../http/daemon.js";

const BARE = "-m68000 -fomit-frame-pointer -fno-builtin -ffreestanding -fno-pic -nostdlib -static";
const STRICT = "-std=gnu99 -Wall -Wextra -Wshadow -Werror -Wa,--fatal-warnings";
export const SGDK_OPTIMIZATION = "-O3 -fno-web -fno-gcse";
const scratch = scratchFolder();

const LINKER_SCRIPT = `SECTIONS {
  .text 0 : { KEEP(*(.vectors)) *(.text*) *(.rodata*) }
  .art ALIGN(0x20000) : { *(.art) }
  .bss 0xFF0000 : { *(.bss*) *(COMMON) }
  /DISCARD/ : { *(.note*) *(.comment) *(.eh_frame*) }
}`;

const PRELUDE = `
#include "fx.live.h"
#define DATA (*(volatile unsigned short *)0xC00000)
#define CONTROL (*(volatile unsigned short *)0xC00004)
#define SET(reg, value) (CONTROL = 0x8000 | (reg) << 8 | (value))
#define COUNT(array) (long)(sizeof(array) / sizeof *(array))
static fx_State state;
__attribute__((noinline)) static void step(const fx_Inputs *in) { fx_step(&state, in); }
__attribute__((noinline)) static void send(void) { fx_send(&state); }
__attribute__((unused)) static void say(const char *text) { do SET(30, *text); while (*text++); }
__attribute__((unused)) static void await_blank(void) { while (CONTROL & 8) {} while (!(CONTROL & 8)) {} }
__attribute__((interrupt)) static void on_vint(void) { VINT; }
void start(void);
__attribute__((section(".vectors"), used)) static const struct { void (*vectors[64])(void); char header[256]; } HEAD =
    {{(void (*)(void))0xFFFE00, start, [28] = HINT, [30] = on_vint}, HEADER};

/* In 211ths of a line. The V counter steps at H = 0xA5, and H jumps from 0xB6 to 0xE4. */
__attribute__((noinline, unused)) static long beam(void) {
    const unsigned short counter = *(volatile unsigned short *)0xC00008, h = counter & 255;
    return (counter >> 8) * (unsigned short)211 + (h >= 0xE4 ? h - 0xE4 + 18 : h >= 0xA5 ? h - 0xA5 : h + 46);
}

/* Counts from the end of a vertical blank to the start of the next. */
__attribute__((noinline, unused)) static long spin(void) {
    long count = 0;
    while (CONTROL & 8) {}
    while (!(CONTROL & 8)) count++;
    return count;
}

__attribute__((unused)) static void say_number(long number) {
    for (short shift = 20; shift >= 0; shift -= 4) SET(30, "0123456789abcdef"[number >> shift & 15]);
    SET(30, 0);
}

/* Plays the transfers with which a cartridge of scrolld's opens. */
__attribute__((unused)) static void load_art(const char *rom) {
    const unsigned short *list = (const void *)(rom + *(const long *)(rom + ((const long *)(rom + 0x200))[1]));
    for (short chains = *list++; chains--;) {
        for (short k = 0; k < 4; k++) CONTROL = *list++;
        CONTROL = *list++ + ((long)rom >> 17);
        const unsigned short start = *list++;
        for (short links = *list++; links-- >= 0; list += 2) CONTROL = list[0], CONTROL = list[1], CONTROL = start;
    }
    SET(15, 2);
}`;

/** Follows the inputs, after `warmUp` frames of the first. With `late`, it misses every other blank. */
export const playing = ({ warmUp = 0, late = false } = {}) => `
    for (long t = 0; t < ${warmUp}; t++) step(PATH);
    SET(1, REGISTERS[1] | ${late ? "0x20" : 0});
    for (const fx_Inputs *in = PATH; in < PATH + COUNT(PATH); in++) {
        step(in);
        await_blank();
        ${late ? "for (volatile short k = 0; k < 9; k++) {} /* until the interrupt has come */" : ""}
        send();
        if (in == PATH) say("go");
        ${late ? "await_blank();" : ""}
    }`;

/** Logs the most cycles that a frame's step, send and interrupts take, by the beam of a wide screen. */
export const TIMING = `
    long most[3] = {0}, nothing = 0, undisturbed = 0;
    for (const fx_Inputs *in = PATH; in < PATH + COUNT(PATH); in++) {
        long taken[3];
        SET(0, 4), SET(1, REGISTERS[1] & ~0x40);
        for (short part = -1; part < 2; part++) {
            while (*(volatile char *)0xC00008 != 1) {}
            const long before = beam();
            if (part == 0) step(in);
            if (part == 1) send();
            *(part < 0 ? &nothing : &taken[part]) = beam() - before - (part < 0 ? 0 : nothing);
        }
        SET(1, REGISTERS[1]);
        if (!undisturbed) await_blank(), undisturbed = spin();
        await_blank(), SET(0, INTERRUPTS), send();
        taken[2] = undisturbed - spin();
        for (short part = 0; part < 3; part++) most[part] = taken[part] > most[part] ? taken[part] : most[part];
    }
    say_number(most[0]), say_number(most[1]), say_number(most[2]), say_number(undisturbed);`;

function source({ header, path, registers, pal, art, main }) {
  const interrupts = header.includes("void fx_hint(");
  const rows = path.map((inputs) => Object.entries(inputs).map(([name, value]) => `.${name} = ${value}`));
  return `
#define HINT ${interrupts ? "fx_hint" : "0"}
#define INTERRUPTS ${interrupts ? "0x14" : "4"}
#define VINT ${interrupts ? "fx_vint()" : ""}
#define HEADER "${"SEGA MEGA DRIVE".padEnd(0xf0)}${(pal ? "E" : "JU").padEnd(15)}"
${PRELUDE}
static const fx_Inputs PATH[] = {${rows.map((row) => `{${row}}`).join(",\n")}};
static const unsigned char REGISTERS[] = {${registers.slice(0, 19)}};
${art ? '__asm__(".section .art,\\"a\\"\\nart: .incbin \\"art.gen\\"\\n.text"); extern const char art[];' : ""}
void start(void) {
    if (*(volatile char *)0xA10001 & 15) *(volatile long *)0xA14000 = 0x53454741;
    for (short reg = 0; reg < COUNT(REGISTERS); reg++) SET(reg, reg == 1 ? REGISTERS[1] & ~0x40 : REGISTERS[reg]);
    ${art ? "load_art(art);" : ""}
    SET(11, fx_MODE);
    fx_init(&state, REGISTERS[13] << 10);
    SET(0, INTERRUPTS);
    __asm__ volatile("move.w #0x2000,%sr");
    ${main}
    for (;;) {}
}
`;
}

/** The ROM, and the bytes of ROM and RAM that the header's code, tables and state take in it. */
export async function buildGame(game, optimization = SGDK_OPTIMIZATION) {
  const cwd = mkdtempSync(join(scratch, "game-"));
  const tool = async (line) => {
    const [name, ...words] = line.split(" ");
    const { stdout, stderr } = await promisify(execFile)(`m68k-linux-gnu-${name}`, words, { cwd });
    assert.equal(stderr, "");
    return stdout;
  };
  const files = { "fx.live.h": game.header, "game.c": source(game), "game.ld": LINKER_SCRIPT, "art.gen": game.art };
  for (const [name, bytes] of Object.entries(files)) writeFileSync(join(cwd, name), bytes ?? "");
  await tool(`gcc ${BARE} ${STRICT} ${optimization} -Tgame.ld -Wl,--build-id=none,-z,noexecstack game.c -o game`);
  await tool("objcopy -O binary game game.bin");
  const sizes = { rom: 0, ram: 0 };
  for (const [, size, kind] of (await tool("nm -S game")).matchAll(/^\w+ (\w+) (\w) (fx_|step|send|state)/gm))
    sizes[kind === "b" ? "ram" : "rom"] += parseInt(size, 16);
  return { rom: readFileSync(join(cwd, "game.bin")), sizes };
}
