// Tells the simulators that this ROM is written for layer 2. They tie that off for any other.

  .section .note.cairn, "", @note
  .balign 4
  .word 6, 4, 1  // the sizes of the name and the description, and the type
  .asciz "Cairn"
  .balign 4
  .word 1  // the revision of layer 2's registers
