# Copy this folder over the SDK's template, and run `make -f attestation.mk attest`.
CFLAGS ?= -O2 -g -Wall -Wextra
ENGINE := rtl

include Makefile

# The owner does this once for each device and release, in a place that they trust.
build/device.pub.pem: build/flash.bin keys/secret.bin
	echo | $(BOOT) --signing --strict >build/enrolment.txt
	sed -n '/BEGIN PUBLIC KEY/,/END PUBLIC KEY/p' build/enrolment.txt >$@

attest: build/device.pub.pem
	od -An -v -N32 -tx1 /dev/urandom | tr -d ' \n' >build/challenge.txt
	(cat build/challenge.txt; echo) | $(BOOT) --signing --strict >build/answer.txt
	bash verify.sh build/device.pub.pem "$$(cat build/challenge.txt)" build/answer.txt

keys/secret.bin: | keys
	umask 077; head -c 32 /dev/urandom >$@

.PHONY: attest
