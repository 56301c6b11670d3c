#!/usr/bin/env bash
# Installs cairn from a git URL, with only Rust and a C compiler in reach, and uses it once that
# repository is gone. Then runs the library's example, unoptimised, in a crate of its own. It takes
# the last commit, and downloads crates.
set -euo pipefail
source rules/checkout.sh
cd "$TEST_TMPDIR"

mkdir tools empty
for tool in cargo rustc cc ar as ld; do
  ln -s "$(command -v "$tool")" tools
done
git clone --quiet "$checkout" repository
cargo() {
  env --unset=LIBCLANG_PATH PATH="$TEST_TMPDIR/tools" CARGO_HOME="$TEST_TMPDIR/home" \
    CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=cc cargo --quiet "$@"
}
cargo install --locked --git "file://$PWD/repository" cairn --root prefix

# Without a workspace of its own, Cargo would find the checkout's above this folder and join it.
mkdir -p example/src
printf '[workspace]\n[package]\nname = "example"\nedition = "2024"\n' >example/Cargo.toml
printf '[dependencies]\ncairn.git = "file://%s/repository"\n' "$PWD" >>example/Cargo.toml
cp repository/Cargo.lock example
{
  echo 'fn main() -> cairn::Result<()> {'
  # shellcheck disable=SC2016  # The backticks are Markdown's.
  sed -n '/^\/\/! ```/,/^\/\/! ```/ { /```/d; s|^//! \?\(# \)\?||p }' repository/tools/signer/src/lib.rs
  echo '}'
} >example/src/main.rs
cargo run --manifest-path=example/Cargo.toml
rm -rf repository home

cd empty
run() { env -i ../prefix/bin/cairn "$@"; }
run keygen ecdsa-p256 -o ecdsa.pem
run keygen slh-dsa-sha2-128s -o slh.pem
printf '\x6f\0\0\0' >firmware.bin
echo '{"keys": [{"file": "ecdsa.pub.pem"}, {"file": "slh.pub.pem"}]}' >device.json
run sign firmware.bin -k ecdsa.pem -k slh.pem -o firmware.img
run verify firmware.img --device device.json
