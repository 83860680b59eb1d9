| Loads a sound driver as SGDK does, and shows nothing until that says it is ready. The driver reads
| a byte of the ROM through its window, then counts its interrupts and the overflows of timer A.
| In each vertical blank the 68000 notes those three.
        .include "cartridge.inc"
        cartridge

        .equ    RESULTS, Z80_RAM + 0x100

        .macro  take_bus
        move.w  #0x100, Z80_REQUEST
.Lwait\@:
        btst    #0, Z80_REQUEST
        bne.s   .Lwait\@
        .endm

        move.w  #0x100, Z80_RESET
        take_bus
        lea     driver, a0
        lea     Z80_RAM, a1
        times   driver_end - driver, move.b, (a0)+, (a1)+
        move.w  #0, Z80_RESET
        move.w  #0, Z80_REQUEST
        move.w  #0x100, Z80_RESET

wait:   take_bus
        move.b  RESULTS, d0
        move.w  #0, Z80_REQUEST
        times   10, nop
        tst.b   d0
        beq.s   wait
        bsr     show_stripes

frame:  next_vblank
        lea     NOTES, a6
        take_bus
        .irp    result, 0, 1, 2
        move.b  RESULTS + \result, 1(a6)
        addq.w  #2, a6
        .endr
        move.w  #0, Z80_REQUEST
        bra.s   frame

driver: .byte   0x31, 0x00, 0x20                | ld   sp, 0x2000
        .byte   0x21, 0x00, 0x40                | ld   hl, 0x4000
        .byte   0x36, 0x24, 0x2C, 0x36, 0xC0    | timer A's top bits: 256 samples a period
        .byte   0x2D, 0x36, 0x27                | choose the timers' control
        .byte   0x3A, 0x00, 0x81                | ld   a, (0x8100): the "S" of the header
        .byte   0x32, 0x00, 0x01                | ld   (0x100), a
        .byte   0xED, 0x56, 0xFB                | im   1; ei
        .byte   0x2C, 0x36, 0x15, 0x2D          | again: run timer A, and clear its flag
        .byte   0xCB, 0x46, 0x28, 0xFC          | wait for the flag
        .byte   0x04, 0x78, 0x32, 0x02, 0x01    | inc  b; ld a, b; ld (0x102), a
        .byte   0x18, 0xF1                      | jr   again
        .org    driver + 0x38
        .byte   0x08, 0x0C, 0x79                | ex   af, af'; inc c; ld a, c
        .byte   0x32, 0x01, 0x01                | ld   (0x101), a
        .byte   0x3E, 0x14, 0x3D, 0x20, 0xFD    | outlast the interrupt's pulse
        .byte   0x08, 0xFB, 0xC9                | ex   af, af'; ei; ret
driver_end:
