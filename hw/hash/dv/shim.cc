// A C interface to the Verilated hash engine, for src/rtl.rs.
#include <cstdint>

#include "Vhash_engine.h"
#include "verilated.h"

struct HashRtl {
  VerilatedContext context;
  Vhash_engine engine{&context};
};

// The packed structures of cairn_bus_pkg.
struct HashOutputs {
  uint64_t reg;
  uint64_t fetch;
};

extern "C" {

// Runs one cycle, and returns the outputs as they were during it.
HashOutputs hash_rtl_cycle(HashRtl *rtl, uint64_t reg, uint64_t fetch) {
  Vhash_engine &engine = rtl->engine;
  engine.reg_i = reg;
  engine.fetch_i = fetch;
  engine.clk_i = 0;
  engine.eval();
  const HashOutputs outputs{engine.reg_o, engine.fetch_o};
  engine.clk_i = 1;
  engine.eval();
  return outputs;
}

HashRtl *hash_rtl_new() {
  auto *rtl = new HashRtl;
  for (const uint8_t level : {1, 0, 1}) {
    rtl->engine.rst_ni = level;
    rtl->engine.eval();
  }
  return rtl;
}

void hash_rtl_free(HashRtl *rtl) {
  Verilated::threadContextp(&rtl->context);
  delete rtl;
}
}
