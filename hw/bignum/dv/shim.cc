// A C interface to the Verilated bignum engine, for src/rtl.rs.
#include <algorithm>
#include <cstdint>

#include "Vbignum_engine.h"
#include "verilated.h"
#include "verilated_syms.h"

// The exported functions name this type, and its context must be made before its engine.
// NOLINTNEXTLINE(misc-use-internal-linkage,clang-analyzer-optin.performance.Padding)
struct BignumRtl {
  VerilatedContext context;
  Vbignum_engine engine{&context};
  bool alerted = false;
};

extern "C" {

// Runs one cycle with `request` on the register port, and returns that cycle's response.
uint64_t bignum_cycle(BignumRtl *rtl, uint64_t request, const uint32_t *digest) {
  Vbignum_engine &engine = rtl->engine;
  // A failed assertion is counted in the thread's current context.
  Verilated::threadContextp(&rtl->context);
  engine.reg_i = request;
  std::copy_n(digest, sizeof(engine.digest_i) / sizeof(*digest), engine.digest_i.data());
  engine.clk_i = 0;
  engine.eval();
  const uint64_t response = engine.reg_o;
  rtl->alerted |= engine.alert_o != 0;
  engine.clk_i = 1;
  engine.eval();
  return response;
}

BignumRtl *bignum_new() {
  auto *rtl = new BignumRtl;
  rtl->context.fatalOnError(false);
  for (const uint8_t level : {1, 0, 1}) {
    rtl->engine.rst_ni = level;
    rtl->engine.eval();
  }
  return rtl;
}

void bignum_free(BignumRtl *rtl) {
  // Verilator unregisters a model's scopes from the thread's current context.
  Verilated::threadContextp(&rtl->context);
  delete rtl;
}

bool bignum_busy(BignumRtl *rtl) {
  rtl->engine.eval();
  return rtl->engine.busy_o != 0;
}

// Whether alert_o has been high in any cycle.
bool bignum_alerted(const BignumRtl *rtl) { return rtl->alerted; }

bool bignum_assertion_failed(const BignumRtl *rtl) { return rtl->context.gotError(); }

void bignum_stop_asserting(BignumRtl *rtl) { rtl->context.assertOn(false); }

// The little-endian bytes of a variable that hooks.vlt names, or null.
uint8_t *bignum_state(BignumRtl *rtl, const char *scope_name, const char *name, size_t *bytes) {
  const VerilatedScope *scope = rtl->context.scopeFind(scope_name);
  const VerilatedVar *variable = scope == nullptr ? nullptr : scope->varFind(name);
  if (variable == nullptr) {
    return nullptr;
  }
  *bytes = variable->totalSize();
  return static_cast<uint8_t *>(variable->datap());
}
}
