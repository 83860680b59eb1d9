| In each vertical blank, pulses pad 1's select line four times, as SGDK does. Each note has the
| reading with the line high in its high byte, and that with it low in its low byte. The log says
| which kind of pad answered.
        .include "cartridge.inc"
        cartridge

        register 1, MODE_5 + DISPLAY
frame:  next_vblank
        lea     NOTES, a6
        moveq   #3, d0
pulse:  move.b  PAD, (a6)+
        move.b  #0, PAD
        nop
        move.b  PAD, (a6)+
        move.b  #0x40, PAD
        dbra    d0, pulse

        moveq   #15, d0
        and.b   NOTES + 5, d0
        beq.s   six
        log     "3 buttons"
        bra.s   frame
six:    log     "6 buttons"
        bra.s   frame
