| Shows stripes until a button is pressed, and then makes that button's mistake.
        .include "cartridge.inc"
        cartridge

        bsr     show_stripes
wait:   next_vblank
        move.b  PAD, d0
        lea     0x1000, a0
        moveq   #5, d7
1:      lsr.b   #1, d0
        bcc.s   2f
        lea     0x10(a0), a0
        dbra    d7, 1b
        bra.s   wait
2:      moveq   #0, d0
        jmp     (a0)

        .org    0x1000                          | up
        move.w  VARIABLES + 1, d0
        .org    0x1010                          | down
        illegal
        .org    0x1020                          | left
        divu    d0, d1
        .org    0x1030                          | right
        move.w  d0, sr
        reset
        .org    0x1040                          | b
        addq.w  #1, sp
        trap    #0
        .org    0x1050                          | c
        move.w  d0, 0x800000
