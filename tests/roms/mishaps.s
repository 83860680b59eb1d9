| A game loop that makes one everyday mistake in each frame in which a button is held, or does
| something on purpose that only looks like one.
        .include "cartridge.inc"
        cartridge

        .macro  if_held bit, target
        btst    #\bit, d6
        beq     \target
        .endm

        bsr     show_stripes
        log     "ready"

frame:  next_vblank
        move.b  #0, PAD
        move.b  PAD, d5
        move.b  #0x40, PAD
        move.b  PAD, d6
        lsl.b   #2, d5
        and.b   #0xC0, d5
        and.b   #0x3F, d6
        or.b    d5, d6
        command VRAM, SPRITES
        move.l  #0, (a5)
        if_held 0, think                        | up
        if_held 1, send_too_much                | down
        if_held 2, crowd                        | left
        if_held 3, recolor                      | right
        if_held 4, scroll_late                  | B
        if_held 5, read_back                    | C
        if_held 6, hide                         | A
        if_held 7, load                         | Start
        bra     frame

        .org    0x1000
think:  move.w  #400 * 48, d7                   | 400 lines
1:      dbra    d7, 1b
        bra     frame

        .org    0x1100
send_too_much:
        dma_from 0, 4500
        command VRAM + DMA, 0x1000
        bra     frame

| 22 sprites on lines 50 to 57. Behind a second one at x = 0, the rest are hidden on purpose.
        .org    0x1200
crowd:  move.w  #140, d3
        bra.s   1f
hide:   moveq   #0, d3
1:      command VRAM, SPRITES
        moveq   #1, d1
        move.w  #128, d2
2:      move.w  #128 + 50, (a5)
        move.w  d1, (a5)
        move.w  #1, (a5)
        move.w  d2, (a5)
        add.w   #12, d2
        addq.w  #1, d1
        cmp.w   #23, d1
        bne.s   2b
        command VRAM, SPRITES + 14
        move.w  d3, (a5)
        bra     frame

        .org    0x1300
recolor:
        while_status 3, ne
        await_line 80
        times   12, nop
        command CRAM, 10
        move.w  #0x0E0, (a5)
        bra     frame

        .org    0x1400
scroll_late:
        while_status 3, ne
        await_line 120
        addq.w  #1, d4
        command VSRAM, 2
        move.w  d4, (a5)
        bra     frame

        .org    0x1500
read_back:
        clr.w   (a5)
        bra     frame

        .org    0x1600
load:   register 1, MODE_5
        dma_from 0, 20000
        command VRAM + DMA, 0x1000
        await_line 224
        register 1, MODE_5 + DISPLAY
        bra     frame
