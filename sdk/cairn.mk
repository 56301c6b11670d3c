# For a Makefile: the compiler, and the flags for each kind of firmware.
CAIRN_SDK := $(patsubst %/,%,$(dir $(lastword $(MAKEFILE_LIST))))

CC := riscv64-unknown-elf-gcc
# With the 2.2 specification the base set has the CSR instructions, and GCC finds the right libraries.
CAIRN_MACHINE := -march=rv32imc -misa-spec=2.2 -mabi=ilp32
CAIRN_CFLAGS := $(CAIRN_MACHINE) --specs=picolibc.specs -I$(CAIRN_SDK)/include -ffunction-sections -fdata-sections
CAIRN_RUNTIME := $(addprefix $(CAIRN_SDK)/src/,start.S cairn.c cairn_sign.c picolibc.c)
CAIRN_OWNER_LDFLAGS := -nostartfiles -L$(CAIRN_SDK)/lib -Towner.ld
CAIRN_FIRST_STAGE_LDFLAGS := -nostartfiles -L$(CAIRN_SDK)/lib -Tfirst_stage.ld

# The arguments that link a second stage around $(1), a file from `cairn otp`.
cairn_second_stage = $(CAIRN_MACHINE) -nostdlib -Wl,--gc-sections -L$(CAIRN_SDK)/lib -Tsecond_stage.ld \
    -DPOLICY='"$(1)"' $(CAIRN_SDK)/src/settings.S -lcairn_second_stage
