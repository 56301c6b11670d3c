// Ibex starts 0x80 bytes into the ROM, and takes what comes before as its trap vectors.

  .section .vectors, "ax"
  .option push
  .option norvc
  .option norelax
vectors:
  .rept 32
  j trap
  .endr
  .option pop

// There is nothing to copy or clear: the ROM has no globals.
  .global reset
  .type reset, @function
reset:
  lui sp, %hi(stack_top)
  j rom_main
  .size reset, . - reset

// The stack pointer may be what went wrong, or may be the firmware's. A saved register may hold
// a word of the image, which must not reach the stack: one glitch leads here, and a second could
// skip its clearing.
  .type trap, @function
trap:
  lui sp, %hi(stack_top)
  .rept 2
  .irp r, s0, s1, s2, s3, s4, s5, s6, s7, s8, s9, s10, s11
  li \r, 0
  .endr
  .endr
  csrr a0, mcause
  j rom_trap
  .size trap, . - trap

// See rom.ld.
  .section .checksum, "a"
  .word 0
