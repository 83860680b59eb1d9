| Starts to fill its line table with the frame's count only once the picture has begun.
        .include "cartridge.inc"
        cartridge

        bsr     show_stripes
        register 11, 3
        register 1, MODE_5 + DISPLAY
        moveq   #0, d4

frame:  await_line 30
        addq.w  #1, d4
        command VRAM, HSCROLL
        times   448, move.w, d4, (a5)
        await_line 224
        bra     frame
