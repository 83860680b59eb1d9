| Notes the first word of slots 1 and 7 as their banks change, and sends a banked word by DMA.
        .include "cartridge.inc"
        cartridge system="SEGA SSF"

        note    0x080000
        note    0x380000
        move.b  #5, 0xA130F3
        move.b  #9, 0xA130FF
        note    0x080000
        note    0x380000

        dma_from 0x380000, 1
        command VRAM + DMA, 0
        command VRAM_READ, 0
        note    (a5)
        bra     spin
