// A C interface to the Verilated hash engine, for src/rtl.rs. One program links two builds, so
// ONE_ROUND gives the second its own names.
#include <cstdint>
#include <string>
#include <vector>

#include "verilated.h"
#include "verilated_syms.h"

#ifdef ONE_ROUND
#include "Vone_round.h"
using Engine = Vone_round;
#define EXPORTED(name) one_round_rtl_##name
#else
#include "Vhash_engine.h"
using Engine = Vhash_engine;
#define EXPORTED(name) hash_rtl_##name
#endif

namespace {

struct Register {
  std::string name;
  const VerilatedVar *variable;
};

struct HashRtl {
  // Those that flip_flops.vlt makes public.
  std::vector<Register> registers;
  VerilatedContext context;
  Engine engine{&context};
};

HashRtl &rtl_at(void *rtl) { return *static_cast<HashRtl *>(rtl); }

}  // namespace

// The packed structures of cairn_bus_pkg.
struct HashOutputs {
  uint64_t reg;
  uint64_t fetch;
};

struct HashRegister {
  const char *name;
  uint32_t bits;
};

extern "C" {

// Runs one cycle, and returns the outputs as they were during it. The status pins go above
// `reg_o`: from bit 34, `alert_o`, `full_o` and `idle_o`.
HashOutputs EXPORTED(cycle)(void *rtl, uint64_t reg, uint64_t fetch) {
  Engine &engine = rtl_at(rtl).engine;
  engine.reg_i = reg;
  engine.fetch_i = fetch;
  engine.clk_i = 0;
  engine.eval();
  const uint64_t status = engine.alert_o | engine.full_o << 1 | engine.idle_o << 2;
  const HashOutputs outputs{engine.reg_o | status << 34, engine.fetch_o};
  engine.clk_i = 1;
  engine.eval();
  return outputs;
}

void EXPORTED(reset)(void *rtl) {
  Engine &engine = rtl_at(rtl).engine;
  for (const uint8_t level : {1, 0, 1}) {
    engine.rst_ni = level;
    engine.eval();
  }
}

void *EXPORTED(new)() {
  auto *rtl = new HashRtl;
  for (const auto &[path, scope] : *rtl->context.scopeNameMap()) {
    if (scope->varsp() == nullptr) {
      continue;
    }
    for (const auto &[name, variable] : *scope->varsp()) {
      rtl->registers.push_back({std::string(path) + "." + name, &variable});
    }
  }
  EXPORTED(reset)(rtl);
  return rtl;
}

// Past the last one, the name is null.
HashRegister EXPORTED(register)(void *rtl, uint32_t index) {
  const std::vector<Register> &registers = rtl_at(rtl).registers;
  if (index >= registers.size()) {
    return {nullptr, 0};
  }
  const VerilatedVar &variable = *registers[index].variable;
  const auto entries = static_cast<uint32_t>(variable.totalSize() / variable.entSize());
  return {registers[index].name.c_str(), entries * variable.entBits()};
}

void EXPORTED(flip)(void *rtl, uint32_t index, uint32_t bit) {
  const VerilatedVar &variable = *rtl_at(rtl).registers[index].variable;
  const size_t entry = bit / variable.entBits();
  const size_t place = bit % variable.entBits();
  auto *bytes = static_cast<uint8_t *>(variable.datap());
  bytes[(entry * variable.entSize()) + (place / 8)] ^= 1U << (place % 8);
}

void EXPORTED(free)(void *rtl) {
  Verilated::threadContextp(&rtl_at(rtl).context);
  delete &rtl_at(rtl);
}
}
