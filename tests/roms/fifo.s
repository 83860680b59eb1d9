| Writes 94 words as fast as it can, and notes the line on which it ends: to VRAM with the display
| off, then on, then to VSRAM. The FIFO holds the last four. Then it notes the FIFO's status bits.
        .include "cartridge.inc"
        cartridge

        .macro  burst kind, line
        command \kind, 0
        await_line \line
        .rept   47
        move.l  d0, (a5)
        .endr
        move.w  (a4), d1
        note_line
        .endm

        burst   VRAM, 10
        register 1, MODE_5 + DISPLAY
        burst   VRAM, 30
        and.w   #0x300, d1
        move.w  d1, d2
        burst   VSRAM, 50
        note    d2
        await_line 60
        move.w  (a4), d1
        and.w   #0x300, d1
        note    d1
        bra     spin
