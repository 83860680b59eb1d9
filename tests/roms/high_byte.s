| Polls the high byte of the status word for ever. That clears the flag of the two sprites that meet,
| which is in the low byte, before an interrupt further down notes it.
        .include "cartridge.inc"
        cartridge hint=peek

        bsr     show_stripes
        meeting_sprites
        register 10, 149
        register 0, 4 + HINT
        move.w  #0x2000, sr
1:      btst    #0, (a4)
        beq.s   1b

peek:   note    (a4)
        rte
