// The C interface to one injectable SoC, for tools/fault/src/rtl/bench.rs. It is compiled once for
// each build of the SoC: MODEL names the class, and the one exported table is called MODEL_api.
#include <algorithm>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string>

#include "verilated.h"
#include "verilated_fst_c.h"
#include "verilated_save.h"
#include "verilated_syms.h"

#define STRING(name) #name
// NOLINTNEXTLINE(bugprone-macro-parentheses): they would be part of the file name.
#define HEADER(name) STRING(name.h)
#include HEADER(MODEL)

#define JOIN(left, right) left##right
#define API(name) JOIN(name, _api)

namespace {

// A public variable, in the model's own memory. The last two are null unless it can be forced.
struct Variable {
  const char *name;
  void *data;
  uint32_t element_bits;
  uint32_t element_bytes;
  uint32_t elements;
  bool writable;
  void *force_enable;
  void *force_value;
};

using Visit = void (*)(void *visitor, const Variable *variable);
using Append = void (*)(void *sink, const uint8_t *bytes, size_t count);

class Saver final : public VerilatedSerialize {
 public:
  Saver(Append append, void *sink) : append_(append), sink_(sink) {}

  void flush() override {
    append_(sink_, m_bufp, m_cp - m_bufp);
    m_cp = m_bufp;
  }

 private:
  Append append_;
  void *sink_;
};

class Restorer final : public VerilatedDeserialize {
 public:
  Restorer(const uint8_t *bytes, size_t count) : next_(bytes), left_(count) { m_endp = m_bufp; }

 protected:
  void fill() override {
    const size_t unread = m_endp - m_cp;
    const size_t count = std::min(left_, bufferSize() - unread);
    if (count == 0) {
      return;
    }
    std::memmove(m_bufp, m_cp, unread);
    std::memcpy(m_bufp + unread, next_, count);
    m_cp = m_bufp;
    m_endp = m_bufp + unread + count;
    next_ += count;
    left_ -= count;
  }

 private:
  const uint8_t *next_;
  size_t left_;
};

// In this order, so that the waveform is closed before the model goes.
struct Bench {
  VerilatedContext context;
  std::unique_ptr<MODEL> top;
  std::unique_ptr<VerilatedFstC> waveform;
};

constexpr int kResetCycles = 4;
constexpr uint64_t kHalfPeriodNs = 5;

void Settle(Bench *bench) { bench->top->eval(); }

void Tick(Bench *bench, uint64_t cycle) {
  for (const uint8_t level : {0, 1}) {
    bench->top->clk_i = level;
    bench->top->eval();
    if (bench->waveform) {
      bench->waveform->dump(((2 * cycle) + 1 + level) * kHalfPeriodNs);
    }
  }
}

// The memories are filled through cairn_sim_word(contents, ...) before this returns.
Bench *Create(const void *contents, bool layer2, const char *waveform_path) {
  auto *bench = new Bench;
  bench->context.threads(1);
  bench->context.traceEverOn(waveform_path != nullptr);
  bench->top = std::make_unique<MODEL>(&bench->context);
  MODEL &top = *bench->top;
  top.contents_i = reinterpret_cast<uintptr_t>(contents);
  top.flash_wait_states_i = 0;
  top.layer2_i = layer2;
  top.uart_rx_i = 1;

  // Flip-flops behind Ibex's clock gate see no clock in reset, so they need its falling edge.
  top.clk_i = 0;
  top.rst_ni = 1;
  top.eval();
  top.rst_ni = 0;
  for (int i = 0; i < kResetCycles; i++) {
    Tick(bench, 0);
  }
  top.rst_ni = 1;

  if (waveform_path != nullptr) {
    bench->waveform = std::make_unique<VerilatedFstC>();
    top.trace(bench->waveform.get(), /*levels=*/99);
    bench->waveform->open(waveform_path);
  }
  return bench;
}

void Variables(Bench *bench, Visit visit, void *visitor) {
  for (const auto &[scope_name, scope] : *bench->context.scopeNameMap()) {
    if (scope->varsp() == nullptr) {
      continue;
    }
    for (const auto &[name, variable] : *scope->varsp()) {
      const std::string path = std::string(scope_name) + "." + name;
      const VerilatedForceControlSignals *force = variable.forceControlSignals();
      const Variable found = {
          path.c_str(),
          variable.datap(),
          variable.entBits(),
          variable.entSize(),
          static_cast<uint32_t>(variable.totalSize() / variable.entSize()),
          variable.isPublicRW(),
          force != nullptr ? force->forceEnableSignalp->datap() : nullptr,
          force != nullptr ? force->forceValueSignalp->datap() : nullptr,
      };
      visit(visitor, &found);
    }
  }
}

void Save(Bench *bench, Append append, void *sink) {
  Saver saver(append, sink);
  saver << *bench->top;
  saver.flush();
}

void Restore(Bench *bench, const uint8_t *bytes, size_t count) {
  Restorer restorer(bytes, count);
  restorer >> *bench->top;
}

void Destroy(Bench *bench) { delete bench; }

struct Api {
  decltype(&Create) create;
  decltype(&Variables) variables;
  decltype(&Settle) settle;
  decltype(&Tick) tick;
  decltype(&Save) save;
  decltype(&Restore) restore;
  decltype(&Destroy) destroy;
};

constexpr Api kApi = {Create, Variables, Settle, Tick, Save, Restore, Destroy};

}  // namespace

extern "C" const void *const API(MODEL) = &kApi;
