| Coloured diagonal bands that sway line by line. Left and right scroll them, and start writes a
| line to the log.
        .include "cartridge.inc"
        cartridge

        command CRAM, 0
        lea     colors, a0
        times   8, move.w, (a0)+, (a5)

        command VRAM, 32                        | tile n is colour n within a darker edge
        move.l  #0x11111110, d0
tiles:  times   7, move.l, d0, (a5)
        move.l  #0, (a5)
        add.l   #0x11111110, d0
        bpl.s   tiles

        command VRAM, PLANE_B
        moveq   #0, d1
cells:  move.w  d1, d0
        lsr.w   #6, d0
        add.w   d1, d0
        lsr.w   #1, d0
        and.w   #7, d0
        move.w  d0, (a5)
        addq.w  #1, d1
        cmp.w   #64 * 32, d1
        bne.s   cells

        register 11, 3
        await_line 224
        register 1, MODE_5 + DISPLAY
        log     "demo ready"
        moveq   #0, d4                          | frames
        moveq   #0, d5                          | how far the pad has scrolled
        moveq   #-1, d6                         | the last reading of start's half of the pad

frame:  lea     VARIABLES, a0
        move.w  d4, d1
        move.w  #223, d7
line:   moveq   #63, d0                         | a triangle wave
        and.w   d1, d0
        sub.w   #32, d0
        bpl.s   1f
        neg.w   d0
1:      add.w   d5, d0
        clr.w   (a0)+
        move.w  d0, (a0)+
        addq.w  #1, d1
        dbra    d7, line

        next_vblank
        dma_from VARIABLES, 2 * 224
        command VRAM + DMA, HSCROLL
        addq.w  #1, d4

        btst    #2, PAD
        bne.s   1f
        addq.w  #2, d5
1:      btst    #3, PAD
        bne.s   1f
        subq.w  #2, d5
1:      move.b  #0, PAD
        nop
        move.b  d6, d0
        move.b  PAD, d6
        move.b  #0x40, PAD
        eor.b   d6, d0
        btst    #5, d0
        beq     frame
        btst    #5, d6
        bne     frame
        log     "start pressed"
        bra     frame

colors: .word   0x0000, 0x0820, 0x0C60, 0x0EA4, 0x08EC, 0x04AE, 0x026C, 0x0428
