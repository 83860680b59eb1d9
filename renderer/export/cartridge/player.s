| The program of every exported cartridge. It plays the frames that recording.h describes, in a loop.
| Having nothing else to do, it follows the beam through the VDP's counters and takes no interrupt.
|
| a3 is the next frame; a4 to a6, d6 and d7 are as beam.s wants them.

        .equ    VERSION, 0xA10001
        .equ    TMSS, 0xA14000
        .equ    VDP_DATA, 0xC00000
        .equ    PSG, 0xC00011
        .equ    STACK, 0xFFFE00
        .equ    DMA_BUSY, 1             | status bits
        .equ    VERTICAL_BLANK, 3
        .equ    DISPLAY_ON, 0x40        | in register 1
        .equ    REGISTERS, 19

        .text
vectors:
        .long   STACK, start - vectors
        .rept   62
        .long   halt - vectors
        .endr

| cartridge.c fills in the header and these settings.
        .space  256
first_frame:    .long   0
frames_end:     .long   0               | the opening, whose transfers load everything
height:         .word   0
color_point:    .word   0               | the H counter at which to start writing colours
dark_restart:   .word   0               | whether the first frame needs the display off
registers:      .space  2 * REGISTERS   | with the display off

halt:   bra.s   halt

start:  move.w  #0x2700,%sr
        moveq   #0x0F,%d0
        and.b   VERSION,%d0
        beq.s   1f
        move.l  #0x53454741,TMSS        | "SEGA"
1:      lea     VDP_DATA,%a4
        lea     4(%a4),%a5
        lea     8(%a4),%a6
        bsr     wait_for_dma            | the reset button does not stop one

        move.b  #0x9F,%d0               | the sound chip starts with its four channels on
2:      move.b  %d0,PSG
        addi.b  #0x20,%d0
        bcc.s   2b

        lea     registers(%pc),%a0
        moveq   #REGISTERS - 1,%d0
3:      move.w  (%a0)+,(%a5)
        dbf     %d0,3b

        move.l  #0x8F019780,(%a5)       | fill all of VRAM with zeros
        move.l  #0x93FF94FF,(%a5)
        move.l  #0x40000080,(%a5)
        move.w  #0,(%a4)
        bsr     wait_for_dma

        move.w  color_point(%pc),%d6
        moveq   #0,%d7
        movea.l frames_end(%pc),%a0
        movea.l (%a0),%a0
        movea.l first_frame(%pc),%a3
        addq.l  #4,%a3
        movem.l (%a3)+,%a1-%a2

load_in_the_dark:
        move.w  registers+2(%pc),%d1
        move.w  %d1,(%a5)
        bsr.s   transfer
        move.w  height(%pc),%d0
1:      cmp.b   (%a6),%d0
        bne.s   1b
        ori.b   #DISPLAY_ON,%d1
        move.w  %d1,(%a5)
        bra.s   show

next_frame:
        moveq   #0,%d1
        cmpa.l  frames_end(%pc),%a3
        bne.s   1f
        movea.l first_frame(%pc),%a3
        move.w  dark_restart(%pc),%d1
1:      movem.l (%a3)+,%a0-%a2
2:      move.w  (%a5),%d0
        btst    #VERTICAL_BLANK,%d0
        beq.s   2b
        tst.w   %d1
        bne.s   load_in_the_dark
        bsr.s   transfer
show:   bsr.s   write_lines
        bra.s   next_frame

wait_for_dma:
        move.w  (%a5),%d0
        btst    #DMA_BUSY,%d0
        bne.s   wait_for_dma
        rts

        .include "renderer/export/cartridge/beam.s"
