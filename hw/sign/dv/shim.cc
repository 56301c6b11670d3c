// The C interface to the Verilated signing engine, for tools/sign_bench/src/rtl.rs. It is compiled
// once for each build: MODEL names the class, and the one exported table is called MODEL_api.
#include <cstdint>
#include <memory>
#include <string>

#include "verilated.h"
#include "verilated_syms.h"

#define STRING(name) #name
// NOLINTNEXTLINE(bugprone-macro-parentheses): they would be part of the file name.
#define HEADER(name) STRING(name.h)
#include HEADER(MODEL)

#define JOIN(left, right) left##right
#define API(name) JOIN(name, _api)

namespace {

struct Bench {
  VerilatedContext context;
  std::unique_ptr<MODEL> engine;
};

// The engine's ports, as their structures are packed.
struct Pins {
  uint64_t reg_request;
  uint64_t identity_response;
  uint64_t masks;
  uint32_t guards;
  bool in_reset;
  bool busy;
  uint8_t identity_request;
  uint64_t reg_response;
};

using Visit = void (*)(void *visitor, const char *name, uint8_t *data, uint32_t entry_bits,
                       uint32_t entry_bytes, uint32_t entries);

Bench *Create() {
  auto *bench = new Bench;
  bench->context.threads(1);
  bench->engine = std::make_unique<MODEL>(&bench->context);
  return bench;
}

// Ends a cycle that had these inputs, and gives the next one's outputs.
void Tick(Bench *bench, Pins *pins) {
  MODEL &engine = *bench->engine;
  engine.rst_ni = !pins->in_reset;
  engine.reg_i = pins->reg_request;
  engine.identity_i = pins->identity_response;
  engine.entropy_i[0] = static_cast<uint32_t>(pins->masks);
  engine.entropy_i[1] = static_cast<uint32_t>(pins->masks >> 32);
  engine.entropy_i[2] = pins->guards;
  for (const bool level : {false, true}) {
    engine.clk_i = level;
    engine.eval();
  }
  pins->busy = engine.busy_o;
  pins->identity_request = engine.identity_o;
  pins->reg_response = engine.reg_o;
}

void Registers(Bench *bench, Visit visit, void *visitor) {
  for (const auto &[path, scope] : *bench->context.scopeNameMap()) {
    if (scope->varsp() != nullptr) {
      for (const auto &[name, it] : *scope->varsp()) {
        visit(visitor, (std::string(path) + "." + name).c_str(), static_cast<uint8_t *>(it.datap()),
              it.entBits(), it.entSize(), static_cast<uint32_t>(it.totalSize() / it.entSize()));
      }
    }
  }
}

void Destroy(Bench *bench) {
  Verilated::threadContextp(&bench->context);
  delete bench;
}

struct Api {
  decltype(&Create) create;
  decltype(&Tick) tick;
  decltype(&Registers) registers;
  decltype(&Destroy) destroy;
};

constexpr Api kApi = {Create, Tick, Registers, Destroy};

}  // namespace

extern "C" const void *const API(MODEL) = &kApi;
