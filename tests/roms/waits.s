| Waits in each of the ways that programs do, and in some that only look idle, with sprites that
| collide and both interrupts on. The counter is noted after each, so a wait that ends a cycle late
| soon shows.
        .include "cartridge.inc"
        cartridge vint=count, hint=peek

        .equ    FRAMES, VARIABLES
        .equ    PEEKS, VARIABLES + 2

        bsr     show_stripes
        meeting_sprites
        register 10, 149
        register 0, 4 + HINT
        register 1, MODE_5 + DISPLAY + VINT
        move.w  #0x2000, sr

round:  next_vblank
        note    HV_COUNTER

        move.w  FRAMES, d0                      | for a variable that an interrupt changes
1:      cmp.w   FRAMES, d0
        beq.s   1b
        note    HV_COUNTER

        await_line 30
        note    HV_COUNTER

        move.w  (a4), d0                        | for two sprites to meet
        while_status 5, eq
        note    HV_COUNTER

        while_status 2, ne                      | for the horizontal blank
        while_status 2, eq
        note    HV_COUNTER

1:      bsr.s   read_status                     | through a call, which stores the same each time
        btst    #3, d0
        beq.s   1b
        note    HV_COUNTER

        dma_length 0x2000                       | for a fill
        register 23, 0x80
        command VRAM + DMA, 0x2000
        move.w  #0, (a5)
        while_status 1, ne
        note    HV_COUNTER

        moveq   #0, d1                          | counting as it waits
1:      addq.w  #1, d1
        btst    #3, 1(a4)
        beq.s   1b
        note    d1

        stop    #0x2000
        note    HV_COUNTER
        bra     round

read_status:
        move.w  (a4), d0
        rts

count:  addq.w  #1, FRAMES
        rte

peek:   move.w  d0, -(sp)
        move.w  (a4), d0
        add.w   d0, PEEKS
        move.w  (sp)+, d0
        rte
