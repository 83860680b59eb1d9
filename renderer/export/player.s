| The program of every exported cartridge. It plays the frames that movie.h describes, in a loop.
| Having nothing else to do, it follows the beam through the VDP's counters and takes no interrupt.
|
| a3 next frame   a4 data port   a5 control port   a6 V counter, with the H counter after it

        .equ    VERSION, 0xA10001
        .equ    TMSS, 0xA14000
        .equ    VDP_DATA, 0xC00000
        .equ    PSG, 0xC00011
        .equ    STACK, 0xFFFE00
        .equ    DMA_BUSY, 1             | status bits
        .equ    VERTICAL_BLANK, 3
        .equ    DISPLAY_ON, 0x40        | in register 1
        .equ    REGISTERS, 19
        .equ    MAX_LINE_COLORS, 4

        .text
vectors:
        .long   STACK, start - vectors
        .rept   62
        .long   halt - vectors
        .endr

| cartridge.c fills in the header and these settings.
        .space  256
opening:        .long   0               | a frame whose transfers load everything
first_frame:    .long   0
frames_end:     .long   0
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

        movea.l opening(%pc),%a0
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

show:   move.w  (%a5),%d0
        btst    #VERTICAL_BLANK,%d0
        bne.s   show
        bsr.s   write_lines
        bra.s   next_frame

wait_for_dma:
        move.w  (%a5),%d0
        btst    #DMA_BUSY,%d0
        bne.s   wait_for_dma
        rts

| Runs the list of transfers at a0.
transfer:
        move.w  (%a0)+,%d0
        bra.s   2f
1:      move.l  (%a0)+,(%a5)
        move.l  (%a0)+,(%a5)
        move.l  (%a0)+,(%a5)
        move.w  (%a0)+,(%a5)
        move.w  (%a0)+,-(%sp)           | some consoles need the word that starts a transfer
        move.w  (%sp)+,(%a5)            | from ROM to come from RAM
2:      dbf     %d0,1b
        move.w  #0x8F02,(%a5)
        rts

| Follows the picture down, with the vscroll table at a1 and the colour list at a2.
| d1 line   d2 VSRAM command   d3 its first line   d4 its lines left   d5 its words a line
write_lines:
        move.l  (%a1)+,%d2
        movem.w (%a1)+,%d3-%d5
        move.w  color_point(%pc),%d6
        moveq   #0,%d1
next_line:
        move.w  (%a2),%d0
        or.w    %d4,%d0
        bne.s   1f
        rts
1:      cmp.b   (%a6),%d1
        bne.s   1b
        addq.w  #1,%d1
2:      tst.b   1(%a6)                  | by H = 0, the line on screen has taken its vscroll
        bmi.s   2b

        cmp.w   %d3,%d1
        bcs.s   write_colors
        tst.w   %d4
        beq.s   write_colors
        subq.w  #1,%d4
        move.l  %d2,(%a5)
        move.w  (%a1)+,(%a4)
        btst    #1,%d5
        beq.s   write_colors
        move.w  (%a1)+,(%a4)

| The first colour must just miss the last two free slots of the line on screen. The VDP then
| takes the colours from its queue in the slots that lie between the lines.
write_colors:
        cmp.w   (%a2),%d1
        bne.s   next_line
        move.l  (%a2)+,%d0              | its low word is the count
        lsl.w   #2,%d0                  | a colour is four bytes of code
        lea     colors_written(%pc),%a0
        suba.w  %d0,%a0
        addq.l  #1,%a6
1:      cmp.b   (%a6),%d6
        bhi.s   1b
        jmp     (%a0)
        .rept   MAX_LINE_COLORS
        move.l  (%a2)+,(%a5)
        move.w  (%a2)+,(%a4)
        .endr
colors_written:
        subq.l  #1,%a6
        bra.s   next_line
