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
  la sp, stack_top
  j rom_main
  .size reset, . - reset

// The stack pointer may be what went wrong, or may be the firmware's.
  .type trap, @function
trap:
  la sp, stack_top
  csrr a0, mcause
  j rom_trap
  .size trap, . - trap
