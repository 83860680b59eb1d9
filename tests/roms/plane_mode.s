| Writes a line table for plane B in every frame, but sets the mode only once B is pressed.
        .include "cartridge.inc"
        cartridge

        bsr     show_stripes
frame:  next_vblank
        register 15, 4
        command VRAM, HSCROLL + 2
        times   224, move.w, d7, (a5)
        btst    #4, PAD
        bne.s   frame
        register 11, 3
        bra.s   frame
