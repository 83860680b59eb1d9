| Reads and writes at the edges of the memory map.
        .include "cartridge.inc"
        cartridge

        moveq   #0, d0
        move.b  VERSION, d0
        note    d0
        move.b  PAD_DIRECTIONS + 2, d0          | SGDK takes anything but 0 for a warm reset
        note    d0

        move.w  #0x1234, 0xE0FF0000 + 0x8000    | where SGDK links its RAM
        note    0xE08000
        move.l  #0x56789ABC, 0xFEFFFE           | a long across the end of a mirror
        note    0xFFFFFE
        note    NOTES                           | which overwrote the first note
        move.b  VERSION, d0
        move.w  d0, NOTES

        move.w  #0, constant
        note    constant
        note    constant + 0x10000              | the ROM repeats
        note    0xFFFE                          | past its end, the chip is erased
        move.w  0x400000, d0                    | open bus gives the next opcode
        nop
        note    d0

        clr.w   VARIABLES
        tas     VARIABLES
        note    VARIABLES

        lea     0xFFFFFF00, a0                  | code that fills the last of the RAM
        times   127, move.w, #0x5240, (a0)+     | addq.w #1, d0
        move.w  #0x4E75, (a0)                   | rts
        moveq   #0, d0
        jsr     0xFFFFFF00
        note    d0
        bra     spin

constant:
        .word   0xC0DE
