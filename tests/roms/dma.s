| Makes each kind of transfer. For each it notes the line on which the 68000 went on, and the line
| on which the VDP was done.
        .include "cartridge.inc"
        cartridge

        .macro  time_it
        note_line
        while_status 1, ne
        note_line
        .endm

        lea     VARIABLES, a0
        move.w  #0x1234, d0
        times   1020, move.w, d0, (a0)+

        dma_from VARIABLES, 1020                | ten blank lines' worth
        await_line 10
        command VRAM + DMA, 0x1000
        time_it

        dma_length 2040
        register 23, 0x80
        register 15, 1
        command VRAM + DMA, 0x2000
        await_line 30
        move.w  #0x5656, (a5)
        time_it

        dma_length 1020
        register 21, 0x00
        register 22, 0x10
        register 23, 0xC0
        await_line 50
        command DMA_COPY, 0x3000
        time_it

        register 15, 2
        register 1, MODE_5 + DISPLAY
        dma_from VARIABLES, 90                  | ten lines' worth in the picture
        await_line 70
        command VRAM + DMA, 0x4000
        time_it
        bra     spin
