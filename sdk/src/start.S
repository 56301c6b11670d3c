// The stage before promises nothing of the registers or of SRAM, so this sets up all that C needs.

  .section .text.start, "ax"
  .balign 4  // as the manifest's entry point must be
  .global _start
  .type _start, @function
_start:
  .cfi_startproc
  .cfi_undefined ra  // where a backtrace ends
  .option push
  .option norelax
  la gp, __global_pointer$
  .option pop
  la sp, __stack
  la tp, __tls_base
  la t0, vectors + 1  // Ibex has only the vectored mode
  csrw mtvec, t0

  la a0, __data_start
  la a1, __data_end
  la a2, __data_source
  j 2f
1:
  lw t0, 0(a2)
  sw t0, 0(a0)
  addi a0, a0, 4
  addi a2, a2, 4
2:
  bltu a0, a1, 1b

  la a1, __bss_end
  j 4f
3:
  sw zero, 0(a0)
  addi a0, a0, 4
4:
  bltu a0, a1, 3b

  call __libc_init_array
  li a0, 0
  li a1, 0
  call main
  call exit
  .cfi_endproc
  .size _start, . - _start

  .section .text.vectors, "ax"
  .balign 256
  .option push
  .option norvc
  .option norelax
  .type vectors, @function
vectors:
  j cairn_on_exception
  .irp number, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11
  .if \number == 3
  j cairn_on_software_interrupt
  .elseif \number == 7
  j cairn_on_timer_interrupt
  .elseif \number == 11
  j cairn_on_external_interrupt
  .else
  j unhandled_trap
  .endif
  .endr
  .rept 20
  j unhandled_trap
  .endr
  .option pop

  .irp name, exception, software_interrupt, timer_interrupt, external_interrupt
  .weak cairn_on_\name
  .set cairn_on_\name, unhandled_trap
  .endr

// The stack pointer may be what went wrong.
  .type unhandled_trap, @function
unhandled_trap:
  csrr a0, mcause
  csrr a1, mepc
  csrr a2, mtval
  mv a3, ra
  mv a4, sp
  la sp, __stack
  j cairn_report_trap
  .size unhandled_trap, . - unhandled_trap
