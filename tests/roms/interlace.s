| In interlace mode 2, shows a tile whose rows alternate between two colours. Notes the status
| word's odd-field bit in each vertical blank.
        .include "cartridge.inc"
        cartridge

        command CRAM, 2
        move.l  #0x000E00E0, (a5)
        command VRAM, 0
        moveq   #7, d0
1:      move.l  #0x11111111, (a5)
        move.l  #0x22222222, (a5)
        dbra    d0, 1b
        register 12, 0x87
        register 1, MODE_5 + DISPLAY

field:  next_vblank
        moveq   #0x10, d0
        and.w   (a4), d0
        note    d0
        bra.s   field
