| Shows stripes, and changes between 256 and 320 pixels every fourth frame.
        .include "cartridge.inc"
        cartridge

        bsr     show_stripes
        move.w  #0x8C81, d0
change: times   4, bsr.s, wait
        eor.b   #0x81, d0
        move.w  d0, (a4)
        bra.s   change

wait:   next_vblank
        rts
