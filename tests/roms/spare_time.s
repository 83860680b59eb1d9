| Hands the rest of each frame to a busy task in user mode, as SGDK's TSK_userSet does.
        .include "cartridge.inc"
        cartridge vint=frame

        bsr     show_stripes
        register 1, MODE_5 + DISPLAY + VINT
frame:  lea     0xFFFE00, sp
        move.w  #0x2000, sr
        tst.w   (a4)
        times   26 * 48, tst.w, d0              | a seventh of a frame
        move.w  #0, sr
1:      addq.l  #1, d1
        bra.s   1b
