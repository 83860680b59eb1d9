| Does one costly thing for ever, before a screen full of tiles and sprites. Which thing is told by
| the parameters at $1000, which tests/renderer/rom/stress.js fills in.
        .include "cartridge.inc"
        cartridge hint=on_line, system="SEGA SSF"

        bsr     show_stripes
        command VRAM, SPRITES
        moveq   #1, d0
        move.w  #128, d1
1:      move.w  d1, (a5)                        | 80 sprites of 4 by 4 cells, along a diagonal
        move.w  d0, d2
        or.w    #0x0F00, d2
        move.w  d2, (a5)
        move.w  #1, (a5)
        move.w  d1, (a5)
        addq.w  #3, d1
        addq.w  #1, d0
        cmp.w   #80, d0
        bls.s   1b

        lea     z80_code, a0
        tst.b   (a0)
        beq.s   2f
        move.w  #0x100, Z80_REQUEST
        move.w  #0x100, Z80_RESET
        lea     Z80_RAM, a1
        times   16, move.b, (a0)+, (a1)+
        move.w  #0, Z80_REQUEST

2:      lea     setup, a0
        times   8, move.w, (a0)+, (a4)
        movem.l address, d0-d4
        move.l  d0, a0
        move.w  #0x2000, sr
        move.w  routine, d0
        lsl.w   #2, d0
        jmp     routines(pc, d0.w)

routines:
        bra.w   write
        bra.w   read
        bra.w   transfer_and_wait
        bra.w   transfer
        bra.w   take_turns
        bra.w   spin
        bra.w   fault
        bra.w   trace
        jmp     (a0)

write:  .rept   16
        move.l  d1, (a0)
        .endr
        bra.s   write

read:   addq.l  #1, d1                          | so that the loop is not idle
        .rept   16
        move.l  (a0), d0
        .endr
        bra.s   read

        .macro  start_transfer
        move.l  d2, (a4)
        move.l  d1, (a4)
        tst.w   d4
        beq.s   .Lstarted\@
        move.w  d4, (a5)
.Lstarted\@:
        .endm

transfer_and_wait:
        start_transfer
        while_status 1, ne
        bra.s   transfer_and_wait

transfer:
        start_transfer
        bra.s   transfer

| A write to the address, and then one of each kind to the VDP.
take_turns:
        move.w  d2, (a0)
        swap    d2
        move.l  d1, (a4)
        move.w  d3, (a5)
        addq.w  #3, d3
        bra.s   take_turns

fault:  lea     0xFFFE00, sp
        move.w  1.w, d0

trace:  move.w  #0xA000, sr
1:      bra.s   1b

on_line:
        move.w  d2, (a4)
        swap    d2
        rte

        .org    0x1000
routine: .word  0
setup:  .fill   8, 2, 0x8F02                    | words for the control port
address: .long  0
        .long   0, 0, 0, 0                      | d1 to d4
z80_code:
        .fill   16, 1, 0
        .long   fault, ignore                   | for the vectors of address errors and of trace
