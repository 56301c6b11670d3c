// What Zephyr's OpenTitan board does before its first line, with Earl Grey's addresses typed out.

  .macro put address, value
  li t0, \address
  li t1, \value
  sw t1, (t0)
  .endm

  .text
// A manifest that is all zeros but for its entry point.
manifest:
  .zero 900
  .word _start - manifest
  .zero 120

  .global _start
_start:
  put 0x4040002c, 2  // RESET_EN
  put 0x40400018, 1  // CFG_CDC_SYNC
1:
  lw t1, (t0)
  bnez t1, 1b
  put 0x40100004, 1  // the timer's CTRL
  put 0x40100100, 1  // INTR_ENABLE0

  put 0x40000010, 0           // the UART's CTRL
  put 0x40000020, 3           // FIFO_CTRL
  put 0x40000028, 0           // OVRD
  put 0x40000030, 0           // TIMEOUT_CTRL
  put 0x40000004, 0           // INTR_ENABLE
  put 0x40000000, 0xffffffff  // INTR_STATE
  put 0x40000010, 3 | (7200 << 20) / 500000 << 16

  la a0, line
  li t0, 0x40000000
2:
  lw t1, 0x14(t0)  // STATUS
  andi t1, t1, 1
  bnez t1, 2b
  lbu t1, (a0)
  beqz t1, 3f
  sw t1, 0x1c(t0)  // WDATA
  addi a0, a0, 1
  j 2b
3:
  wfi
  j 3b

line:
  .asciz "Hello World! opentitan_earlgrey, at more than a queue's length\r\n"
  .balign 4
