| Notes each value of the V counter through one frame, with the status word's vblank bit as bit 8.
| Then it marks, at VARIABLES, each value that the H counter takes. Up held at power-on makes the
| screen 240 lines high, and down makes it 256 pixels wide.
        .include "cartridge.inc"
        cartridge

        register 1, MODE_5 + DISPLAY
        btst    #0, PAD
        bne.s   1f
        register 1, MODE_5 + DISPLAY + 8
1:      btst    #1, PAD
        bne.s   1f
        register 12, 0
1:      next_vblank
        next_vblank
        await_line 100
        moveq   #100, d1
line:   cmp.b   HV_COUNTER, d1
        beq.s   line
        move.b  HV_COUNTER, d1
        moveq   #8, d0
        and.w   (a4), d0
        lsl.w   #5, d0
        move.b  d1, d0
        note    d0
        cmp.b   #100, d1
        bne.s   line

        lea     VARIABLES, a0
        moveq   #0, d0
column: move.b  HV_COUNTER + 1, d0
        st      (a0, d0.w)
        bra.s   column
