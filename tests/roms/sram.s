| Writes to the battery RAM as it is at power-on, then mapped, protected, unmapped and mapped again.
        .include "cartridge.inc"
        cartridge sram=1

        .equ    SRAM, 0x200001
        .equ    SRAM_CONTROL, 0xA130F1

        .macro  try control, value
        move.b  #\control, SRAM_CONTROL
        move.b  #\value, SRAM
        move.b  SRAM, d0
        note    d0
        .endm

        moveq   #0, d0
        move.b  #0x11, SRAM
        move.b  SRAM, d0
        note    d0
        try     1, 0x22
        try     3, 0x33
        try     0, 0x44
        try     3, 0x55
        bra     spin
