# `make` builds and signs both stages into build/flash.bin, and `make boot` runs that.
SDK ?= $(dir $(realpath $(shell command -v cairn)))../share/cairn/sdk
include $(SDK)/cairn.mk

CFLAGS ?= -Og -g -Wall -Wextra
SOURCES ?= main.c
ENGINE ?= iss
PORT ?= 3333
SECURITY_VERSION ?= 0

CREATOR_KEYS := keys/creator-ecdsa.pem keys/creator-slh.pem
OWNER_KEYS := keys/owner-ecdsa.pem keys/owner-slh.pem
BOOT := cairn-sim boot build/flash.bin --device device.hjson --engine $(ENGINE) \
    --elf build/firmware.elf --elf build/second_stage.elf

build/flash.bin: build/second_stage.img build/firmware.img
	cairn flash $^ -o $@

boot: build/flash.bin
	$(BOOT) --strict

debug: build/flash.bin
	$(BOOT) --gdb $(PORT)

build/firmware.elf: $(SOURCES) build/flags
	$(CC) $(CAIRN_CFLAGS) $(CFLAGS) $(CAIRN_OWNER_LDFLAGS) $(CAIRN_RUNTIME) $(SOURCES) -o $@

build/firmware.img: build/firmware.elf firmware.spec.hjson $(OWNER_KEYS)
	cairn sign $< -m firmware.spec.hjson --security-version $(SECURITY_VERSION) $(OWNER_KEYS:%=-k %) -o $@

build/owner.otp: owner.hjson $(OWNER_KEYS) | build
	cairn otp $< -o $@

build/second_stage.elf: build/owner.otp
	$(CC) $(call cairn_second_stage,$<) -o $@

build/second_stage.img: build/second_stage.elf $(CREATOR_KEYS)
	cairn sign $< $(CREATOR_KEYS:%=-k %) -o $@

# These keys are for development. They are not encrypted, and `make clean` keeps them.
keys/%-ecdsa.pem: | keys
	cairn keygen ecdsa-p256 -o $@

keys/%-slh.pem: | keys
	cairn keygen slh-dsa-sha2-128s -o $@

# So that another setting on the command line builds again. The headers here count too.
build/flags: always | build
	@echo '$(CFLAGS) $(SOURCES) $(SECURITY_VERSION)' | cat - $(wildcard *.h) >$@.new
	@cmp -s $@.new $@ || cp $@.new $@

build keys:
	mkdir -p $@

clean:
	rm -rf build

.PHONY: always boot clean debug
