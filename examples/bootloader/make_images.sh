#!/usr/bin/env bash
# Writes key.pub, genuine.img, and patched.img with one other byte, into a folder.
set -euo pipefail
cd "${1:?give the folder}"

# The key comes from a fixed seed, so that every build gives the same campaign. It protects nothing.
private_key() {
  printf '\x30\x2e\x02\x01\x00\x30\x05\x06\x03\x2b\x65\x70\x04\x22\x04\x20'
  printf 'an example' | openssl dgst -sha256 -binary
}

private_key | openssl pkey -inform DER -pubout -outform DER | tail -c 32 >key.pub
printf '%-256s' 'firmware 1' >firmware.bin
openssl pkeyutl -sign -rawin -keyform DER -inkey <(private_key) -in firmware.bin -out signature.bin
cat signature.bin firmware.bin >genuine.img
{ cat signature.bin && printf '%-256s' 'firmware 2'; } >patched.img
rm firmware.bin signature.bin
