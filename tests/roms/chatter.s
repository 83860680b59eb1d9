| Logs awkward text once, and then ten lines in every frame.
        .include "cartridge.inc"
        cartridge

        log     "two\nlines"
        log     "\"caf\351\" \033[2J"
        move.w  #0x9E00 + 'x', d0
        times   300, move.w, d0, (a4)
        log     "!"
        bsr     show_stripes
frame:  next_vblank
        moveq   #9, d1
1:      log     "tick"
        dbra    d1, 1b
        bra.s   frame
