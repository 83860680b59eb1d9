| On each of lines 9 to 99, sets plane B's vscroll so that an even line below shows the plane's empty
| top row. It notes the lines on which the status word tells of a collision.
        .include "cartridge.inc"
        cartridge

        bsr     show_stripes
        command VRAM, PLANE_B
        times   32, move.l, #0, (a5)
        meeting_sprites

frame:  next_vblank
        lea     NOTES, a6
        moveq   #9, d2
line:   cmp.b   HV_COUNTER, d2
        bne.s   line
        moveq   #0, d0
        btst    #0, d2
        beq.s   1f
        move.w  d2, d0
        not.w   d0
1:      command VSRAM, 2
        move.w  d0, (a5)
        btst    #5, 1(a4)
        beq.s   2f
        note    d2
2:      addq.w  #1, d2
        cmp.w   #100, d2
        bne.s   line
        note    #0
        bra.s   frame
