# Copy this folder over the SDK's template, and run `make -f freertos.mk KERNEL=FOLDER boot`.
PORTABLE := $(KERNEL)/portable/GCC/RISC-V
SOURCES := main.c vectors.S $(addprefix $(KERNEL)/,tasks.c queue.c list.c portable/MemMang/heap_3.c) \
    $(PORTABLE)/port.c $(PORTABLE)/portASM.S
CFLAGS := -O2 -g -I. -I$(KERNEL)/include -I$(PORTABLE) \
    -I$(PORTABLE)/chip_specific_extensions/RISCV_MTIME_CLINT_no_extensions

include Makefile
