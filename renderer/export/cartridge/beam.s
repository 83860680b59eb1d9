/* Sends a recorded frame to the VDP without interrupts, by following the beam.
 * a4 data port   a5 control port   a6 V counter, with the H counter after it */

        .equ    MAX_LINE_COLORS, 4
        .equ    MAX_COLUMNS, 20

/* Runs the list of transfers at a0, whose data lies d7 banks of 128 KB further on than it says.
 * It is a list of chains: each sets the DMA source once, and each of its links a length and an
 * address. Some consoles need the word that starts a transfer to come from RAM. */
transfer:
        subq.l  #2,%sp
        move.w  (%a0)+,%d0
        bra.s   3f
1:      move.l  (%a0)+,(%a5)
        move.l  (%a0)+,(%a5)
        move.w  (%a0)+,%d2
        add.w   %d7,%d2
        move.w  %d2,(%a5)
        move.w  (%a0)+,(%sp)
        move.w  (%a0)+,%d2
2:      move.l  (%a0)+,(%a5)
        move.w  (%sp),(%a5)
        dbf     %d2,2b
3:      dbf     %d0,1b
        move.w  #0x8F02,(%a5)
        addq.l  #2,%sp
        rts

/* Waits for the picture and follows it down, with the vscroll table at a1 and the colour list at
 * a2. It starts on a line's colours when the H counter reaches d6.
 * d1 line   d2 VSRAM command   d3 its first line   d4 its lines left   d5 its words a line */
write_lines:
        move.l  (%a1)+,%d2
        movem.w (%a1)+,%d3-%d5
        moveq   #0,%d1
1:      btst    #3,1(%a5)               /* the vertical blank */
        bne.s   1b
next_line:
        move.w  (%a2),%d0
        or.w    %d4,%d0
        bne.s   1f
        rts
1:      cmp.b   (%a6),%d1
        bne.s   1b
        addq.w  #1,%d1
        cmp.w   (%a2),%d1
        bne.s   2f
        tst.w   2(%a2)
        bmi.s   write_columns
2:      tst.b   1(%a6)                  /* by H = 0, the line on screen has taken its vscroll */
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

/* The first colour must just miss the last two free slots of the line on screen. The VDP then
 * takes the colours from its queue in the slots that lie between the lines. */
write_colors:
        cmp.w   (%a2),%d1
        bne.s   next_line
        move.l  (%a2)+,%d0              /* its low word is the count */
        lsl.w   #2,%d0                  /* a colour is four bytes of code */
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

/* The VDP takes about one word for each column that it draws, so words that start just behind the
 * beam stay behind it, and all show from the next line. */
write_columns:
        move.l  (%a2)+,%d0              /* its low word is minus the bytes of code to run */
        move.w  #0x8F04,(%a5)
        move.l  (%a2)+,(%a5)
1:      tst.b   1(%a6)
        bmi.s   1b
        jmp     columns_written(%pc,%d0.w)
        .rept   MAX_COLUMNS
        move.w  (%a2)+,(%a4)
        .endr
columns_written:
        bra     next_line
