| Never turns the display on.
        .include "cartridge.inc"
        cartridge

        jmp     stuck
        .org    0x1000
stuck:  bra.s   stuck
