| What every test ROM starts with. A ROM invokes `cartridge`, and its code follows.
|
| It then runs with interrupts masked, the display off and these registers:
|   a4  the VDP's control port     a5  its data port
|   a6  where `note` puts the next word for the test to read

        .equ    VDP_DATA, 0xC00000
        .equ    VDP_CONTROL, 0xC00004
        .equ    HV_COUNTER, 0xC00008
        .equ    VERSION, 0xA10001
        .equ    PAD, 0xA10003
        .equ    PAD_DIRECTIONS, 0xA10009
        .equ    Z80_RAM, 0xA00000
        .equ    Z80_REQUEST, 0xA11100
        .equ    Z80_RESET, 0xA11200
        .equ    NOTES, 0xFF0000
        .equ    VARIABLES, 0xFF8000

        .equ    PLANE_A, 0xC000
        .equ    PLANE_B, 0xE000
        .equ    SPRITES, 0xF400
        .equ    HSCROLL, 0xF000

| Commands for `command`, and bits of registers 1 and 0.
        .equ    VRAM_READ, 0
        .equ    VRAM, 0x40000000
        .equ    CRAM, 0xC0000000
        .equ    VSRAM, 0x40000010
        .equ    DMA, 0x80
        .equ    DMA_COPY, 0xC0
        .equ    MODE_5, 0x14                    | and DMA allowed
        .equ    DISPLAY, 0x40
        .equ    VINT, 0x20
        .equ    HINT, 0x10

        .macro  register number, value
        move.w  #0x8000 + ((\number) << 8) + ((\value) & 0xFF), (a4)
        .endm

        .macro  command kind, address
        move.l  #(\kind) + (((\address) & 0x3FFF) << 16) + ((\address) >> 14), (a4)
        .endm

        .macro  dma_length count
        register 19, \count
        register 20, (\count) >> 8
        .endm

| Sets up a transfer from the 68000's memory, for a `command` with DMA to start.
        .macro  dma_from source, words
        dma_length \words
        register 21, (\source) >> 1
        register 22, (\source) >> 9
        register 23, (\source) >> 17
        .endm

        .macro  note value:vararg
        move.w  \value, (a6)+
        .endm

        .macro  note_line
        move.b  HV_COUNTER, 1(a6)
        addq.w  #2, a6
        .endm

| Waits while a bit of the status word's low byte is set (ne) or clear (eq).
        .macro  while_status bit, condition
.Lwait\@:
        btst    #\bit, 1(a4)
        b\condition\().s .Lwait\@
        .endm

| Waits for the start of the next vertical blank. The display must be on.
        .macro  next_vblank
        while_status 3, ne
        while_status 3, eq
        .endm

        .macro  await_line line
.Lwait\@:
        cmp.b   #\line, HV_COUNTER
        bne.s   .Lwait\@
        .endm

| Runs an instruction `count` times, with d7 counting down to 0.
        .macro  times count, operation, operands:vararg
        move.w  #(\count) - 1, d7
.Lagain\@:
        \operation \operands
        dbra    d7, .Lagain\@
        .endm

| Writes a line as SGDK's KDebug_Alert does. Uses d0 and a0.
        .macro  log text
        lea     .Ltext\@, a0
        bsr     write_log
        .subsection 1
.Ltext\@:
        .asciz  "\text"
        .even
        .previous
        .endm

| Two sprites of tile 1 that overlap on lines 68 to 71.
        .macro  meeting_sprites
        command VRAM, SPRITES
        move.l  #0x00C00001, (a5)
        move.l  #0x000100C0, (a5)
        move.l  #0x00C40000, (a5)
        move.l  #0x000100C4, (a5)
        .endm

        .macro  field text, size
.Lfield\@:
        .ascii  "\text"
        .fill   \size - (. - .Lfield\@), 1, ' '
        .endm

        .macro  cartridge vint=ignore, hint=ignore, sram=0, system="SEGA MEGA DRIVE"
        .long   0xFFFE00, power_on
        .rept   26
        .long   spin
        .endr
        .long   \hint, ignore, \vint, ignore
        .rept   32
        .long   spin
        .endr
        field   "\system", 0x90
        field   "J", 0x20
        .if     \sram
        .long   0x5241F820, 0x200001, 0x20FFFF  | "RA", as SGDK declares it
        .endif
        .org    0x1F0, ' '
        field   "JUE", 0x10

ignore: rte
spin:   bra.s   spin

write_log:
        move.w  #0x9E00, d0
1:      move.b  (a0)+, d0
        move.w  d0, (a4)
        tst.b   d0
        bne.s   1b
        rts

| Shows upright stripes, white on blue and 8 pixels wide, on plane B. Uses d7.
show_stripes:
        command CRAM, 0
        move.l  #0x08000EEE, (a5)
        command VRAM, 32
        times   8, move.l, #0x11111111, (a5)
        command VRAM, PLANE_B
        times   32 * 32, move.l, #0x00010000, (a5)
        register 1, MODE_5 + DISPLAY
        rts

power_on:
        lea     VDP_CONTROL, a4
        lea     VDP_DATA, a5
        lea     NOTES, a6
        move.b  #0x40, PAD_DIRECTIONS
        move.b  #0x40, PAD
        register 1, MODE_5
        register 0, 4
        register 2, PLANE_A >> 10
        register 4, PLANE_B >> 13
        register 5, SPRITES >> 9
        register 12, 0x81
        register 13, HSCROLL >> 10
        register 15, 2
        register 16, 1
        .endm
