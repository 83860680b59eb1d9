| Takes a horizontal interrupt every 45 lines, and the vertical one. Each notes its level, in the
| high byte, and its line. The first is one that was pending since before it was enabled.
        .include "cartridge.inc"
        cartridge vint=interrupt, hint=interrupt

        register 10, 44
        register 1, MODE_5 + DISPLAY
        next_vblank
        next_vblank
        await_line 10
        move.w  #0x2000, sr
        register 1, MODE_5 + DISPLAY + VINT
        await_line 20
        register 0, 4 + HINT
1:      stop    #0x2000
        bra.s   1b

interrupt:
        move.w  sr, d0
        and.w   #0x700, d0
        move.b  HV_COUNTER, d0
        note    d0
        rte
