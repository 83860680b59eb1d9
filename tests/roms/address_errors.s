| Takes address errors without end, and folds each one's stack frame into the backdrop's colour, so
| that the picture tells of their contents and their timing.
        .text
        .long   0xFFFE00, start, start, handler
        .org    0x100
        .ascii  "SEGA MEGA DRIVE "
        .org    0x200

start:  lea     0xC00004, a4
        move.l  #0x81448C81, (a4)
again:  addq.w  #2, d1
        lea     0xFF0001, a0
        btst    #1, d1
        beq.s   1f
        move.l  d1, (a0, d1.w)
1:      move.w  (a0), d2

handler:
        moveq   #6, d7
2:      add.w   (sp)+, d0
        rol.w   #1, d0
        dbra    d7, 2b
        move.l  #0xC0000000, (a4)
        move.w  d0, -4(a4)
        bra.s   again
