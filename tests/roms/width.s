| Shows stripes, and changes between 256 and 320 pixels every fourth frame.
        .include "cartridge.inc"
        cartridge

        bsr     show_stripes
        move.w  #0x8C81, d0
change: times   4, bsr.s, wait
        eor.b   #0x81, d0
        move.w  d0, (a4)
        bra.s   change

| As older SGDK waits, with a copy of each reading.
wait:   move.w  (a4), d1
        move.w  d1, d2
        btst    #3, d2
        bne.s   wait
1:      move.w  (a4), d1
        move.w  d1, d2
        btst    #3, d2
        beq.s   1b
        rts
