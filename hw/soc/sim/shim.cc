// The C interface to one Verilated SoC, for tools/sim/src/model.rs. It is compiled once for each
// build of the SoC: MODEL names the class, and the one exported table is called MODEL_api.
#include <cstdint>
#include <cstdlib>
#include <memory>

#include "verilated.h"
#include "verilated_fst_c.h"

#define STRING(name) #name
// NOLINTNEXTLINE(bugprone-macro-parentheses): they would be part of the file name.
#define HEADER(name) STRING(name.h)
#include HEADER(MODEL)

#define JOIN(left, right) left##right
#define API(name) JOIN(name, _api)

namespace {

// The outputs of cairn_sim_top in one cycle.
struct Probes {
  uint32_t stop_code;
  uint32_t fetch_addr;
  uint32_t access_addr;
  uint32_t access_data;
  uint32_t pc;
  uint32_t instruction;
  uint32_t trap_pc;
  uint16_t uart_clocks_per_bit;
  uint8_t phase;
  uint8_t stop;
  uint8_t access_bytes;
  bool hash_busy;
  bool bignum_busy;
  bool uart_tx;
  bool uart_idle;
  bool flash_fetch;
  bool access;
  bool access_write;
  bool access_error;
  bool issue;
  bool asleep;
};

class Bench {
 public:
  // The memories are filled through cairn_sim_word(contents, ...) before this returns.
  Bench(const void *contents, uint8_t flash_wait_states, bool layer2, const char *waveform_path) {
    context_.threads(1);
    // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing here sets a variable.
    context_.assertOn(std::getenv("CAIRN_ASSERT") != nullptr);
    context_.traceEverOn(waveform_path != nullptr);
    top_ = std::make_unique<MODEL>(&context_);
    if (waveform_path != nullptr) {
      waveform_ = std::make_unique<VerilatedFstC>();
      top_->trace(waveform_.get(), /*levels=*/99);
      waveform_->open(waveform_path);
    }
    top_->contents_i = reinterpret_cast<uintptr_t>(contents);
    top_->flash_wait_states_i = flash_wait_states;
    top_->layer2_i = layer2;

    // Flip-flops behind Ibex's clock gate see no clock in reset, so they need its falling edge.
    top_->clk_i = 0;
    top_->rst_ni = 1;
    top_->eval();
    top_->rst_ni = 0;
    for (int i = 0; i < kResetCycles; i++) {
      Tick();
    }
    top_->rst_ni = 1;
  }

  // Reports the present cycle, then ends it.
  void Step(Probes *probes) {
    probes->stop_code = top_->stop_code_o;
    probes->fetch_addr = top_->fetch_addr_o;
    probes->access_addr = top_->access_addr_o;
    probes->access_data = top_->access_data_o;
    probes->pc = top_->pc_o;
    probes->instruction = top_->instruction_o;
    probes->trap_pc = top_->trap_pc_o;
    probes->uart_clocks_per_bit = top_->uart_clocks_per_bit_o;
    probes->phase = top_->phase_o;
    probes->stop = top_->stop_o;
    probes->access_bytes = top_->access_bytes_o;
    probes->hash_busy = top_->hash_busy_o;
    probes->bignum_busy = top_->bignum_busy_o;
    probes->uart_tx = top_->uart_tx_o;
    probes->uart_idle = top_->uart_idle_o;
    probes->flash_fetch = top_->flash_fetch_o;
    probes->access = top_->access_o;
    probes->access_write = top_->access_write_o;
    probes->access_error = top_->access_error_o;
    probes->issue = top_->issue_o;
    probes->asleep = top_->asleep_o;
    Tick();
  }

 private:
  static constexpr int kResetCycles = 4;
  static constexpr uint64_t kHalfPeriodNs = 5;

  void Tick() {
    Edge(false);
    Edge(true);
  }

  void Edge(bool level) {
    top_->clk_i = level;
    top_->eval();
    if (waveform_) {
      waveform_->dump(time_ns_);
      time_ns_ += kHalfPeriodNs;
    }
  }

  // In this order, so that the waveform is closed before the model goes.
  VerilatedContext context_;
  std::unique_ptr<MODEL> top_;
  std::unique_ptr<VerilatedFstC> waveform_;
  uint64_t time_ns_ = 0;
};

void *Create(const void *contents, uint8_t flash_wait_states, bool layer2,
             const char *waveform_path) {
  return new Bench(contents, flash_wait_states, layer2, waveform_path);
}

void Step(void *bench, void *probes) {
  static_cast<Bench *>(bench)->Step(static_cast<Probes *>(probes));
}

void Destroy(void *bench) { delete static_cast<Bench *>(bench); }

}  // namespace

struct SimApi {
  void *(*create)(const void *contents, uint8_t flash_wait_states, bool layer2,
                  const char *waveform_path);
  void (*step)(void *bench, void *probes);
  void (*destroy)(void *bench);
};

extern "C" const SimApi API(MODEL) = {Create, Step, Destroy};
