// The ROM promises nothing of the registers or of SRAM, so this sets up all that C needs.

  .section .text.start, "ax"
  .global _start
_start:
  la sp, stack_top

  la t0, data_start
  la t1, data_end
  la t2, data_load
  j 2f
1:
  lw t3, 0(t2)
  sw t3, 0(t0)
  addi t0, t0, 4
  addi t2, t2, 4
2:
  bltu t0, t1, 1b

  la t1, bss_end
  j 4f
3:
  sw zero, 0(t0)
  addi t0, t0, 4
4:
  bltu t0, t1, 3b

  call main
  j .
