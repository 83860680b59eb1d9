| On line 99, an interrupt changes plane B's vscroll and hscroll, and then the backdrop's colour.
        .include "cartridge.inc"
        cartridge vint=restore, hint=change

        bsr     show_stripes
        register 10, 99
        register 0, 4 + HINT
        register 1, MODE_5 + DISPLAY + VINT
        move.w  #0x2000, sr
        bra     spin

        .macro  set scroll, color
        command VSRAM, 2
        move.w  #\scroll, (a5)
        command VRAM, HSCROLL + 2
        move.w  #\scroll, (a5)
        command CRAM, 0
        move.w  #\color, (a5)
        rte
        .endm

change: set     5, 0x00E
restore:
        set     0, 0x800
