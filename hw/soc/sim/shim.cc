// The C interface to one Verilated SoC, for tools/sim/src/rtl/model.rs. It is compiled once for
// each build of the SoC: MODEL names the class, and the one exported table is called MODEL_api.
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <string>

#include "verilated.h"
#include "verilated_fst_c.h"
#include "verilated_syms.h"

#define STRING(name) #name
// NOLINTNEXTLINE(bugprone-macro-parentheses): they would be part of the file name.
#define HEADER(name) STRING(name.h)
#include HEADER(MODEL)

#define JOIN(left, right) left##right
#define API(name) JOIN(name, _api)

namespace {

// The outputs of cairn_sim_top in one cycle. Only `next_pc` and `drained` are the next cycle's.
struct Probes {
  uint32_t stop_code;
  uint32_t fetch_addr;
  uint32_t access_addr;
  uint32_t access_data;
  uint32_t pc;
  uint32_t instruction;
  uint32_t trap_pc;
  uint32_t next_pc;
  uint16_t uart_ticks_per_bit;
  uint8_t phase;
  uint8_t stop;
  uint8_t access_bytes;
  bool hash_busy;
  bool bignum_busy;
  bool uart_tx;
  bool uart_idle;
  bool uart_tx_tick;
  bool uart_rx_tick;
  bool uart_parity;
  bool uart_odd;
  bool uart_listening;
  bool uart_has_room;
  bool flash_fetch;
  bool entered;
  bool access;
  bool access_write;
  bool access_error;
  bool issue;
  bool asleep;
  bool trapped;
  bool returned;
  bool may_wake;
  bool may_wake_on_input;
  bool takes_interrupts;
  bool begins;
  bool drained;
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
    top_->uart_rx_i = 1;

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
  void Step(bool uart_rx, Probes *probes) {
    probes->stop_code = top_->stop_code_o;
    probes->fetch_addr = top_->fetch_addr_o;
    probes->access_addr = top_->access_addr_o;
    probes->access_data = top_->access_data_o;
    probes->pc = top_->pc_o;
    probes->instruction = top_->instruction_o;
    probes->trap_pc = top_->trap_pc_o;
    probes->uart_ticks_per_bit = top_->uart_ticks_per_bit_o;
    probes->phase = top_->phase_o;
    probes->stop = top_->stop_o;
    probes->access_bytes = top_->access_bytes_o;
    probes->hash_busy = top_->hash_busy_o;
    probes->bignum_busy = top_->bignum_busy_o;
    probes->uart_tx = top_->uart_tx_o;
    probes->uart_idle = top_->uart_idle_o;
    probes->uart_tx_tick = top_->uart_tx_tick_o;
    probes->uart_rx_tick = top_->uart_rx_tick_o;
    probes->uart_parity = top_->uart_parity_o;
    probes->uart_odd = top_->uart_odd_o;
    probes->uart_listening = top_->uart_listening_o;
    probes->uart_has_room = top_->uart_has_room_o;
    probes->flash_fetch = top_->flash_fetch_o;
    probes->entered = top_->entered_o;
    probes->access = top_->access_o;
    probes->access_write = top_->access_write_o;
    probes->access_error = top_->access_error_o;
    probes->issue = top_->issue_o;
    probes->asleep = top_->asleep_o;
    probes->trapped = top_->trapped_o;
    probes->returned = top_->returned_o;
    probes->may_wake = top_->may_wake_o;
    probes->may_wake_on_input = top_->may_wake_on_input_o;
    probes->takes_interrupts = top_->takes_interrupts_o;
    probes->begins = top_->begins_o;
    top_->uart_rx_i = uart_rx;
    Tick();
    probes->next_pc = top_->next_pc_o;
    probes->drained = top_->drained_o;
  }

#ifdef CAIRN_SIGNING
  // While the core waits for the signing engine, runs that alone, for up to `limit` cycles. Nothing
  // else in the chip sees them pass. Returns how many it ran.
  uint64_t RunSigner(uint64_t limit) {
    uint64_t cycles = 0;
    for (; awaited_for_ >= kSettlingCycles && top_->sign_awaited_o && cycles < limit; cycles++) {
      for (const bool level : {false, true}) {
        top_->sign_clk_i = level;
        top_->eval();
      }
    }
    return cycles;
  }
#endif

  // One operation of cairn_debug_port. It takes no time.
  uint32_t Debug(uint8_t operation, uint32_t addr, uint32_t data) {
    top_->debug_operation_i = operation;
    top_->debug_addr_i = addr;
    top_->debug_data_i = data;
    for (const bool level : {true, false}) {
      top_->debug_strobe_i = level;
      top_->eval();
    }
    return top_->debug_data_o;
  }

  // Where x1 to x31 are stored. With lockstep each has 39 bits, in a word of 64.
  void *Register(uint8_t number) {
    const std::string scope =
        "TOP.cairn_sim_top.u_soc.u_core.u_ibex.gen_regfile_ff.register_file_i"
        ".g_rf_flops[" +
        std::to_string(number) + "]";
    return context_.scopeFind(scope.c_str())->varFind("rf_reg_q")->datap();
  }

 private:
  static constexpr int kResetCycles = 4;
  static constexpr uint64_t kHalfPeriodNs = 5;

  void Tick() {
    Edge(false);
    Edge(true);
#ifdef CAIRN_SIGNING
    awaited_for_ = top_->sign_awaited_o ? awaited_for_ + 1 : 0;
#endif
  }

  void Edge(bool level) {
    top_->clk_i = level;
#ifdef CAIRN_SIGNING
    top_->sign_clk_i = level;
#endif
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
#ifdef CAIRN_SIGNING
  // More than a waiting core takes to fill its prefetch buffer.
  static constexpr uint64_t kSettlingCycles = 32;
  uint64_t awaited_for_ = 0;
#endif
};

void *Create(const void *contents, uint8_t flash_wait_states, bool layer2,
             const char *waveform_path) {
  return new Bench(contents, flash_wait_states, layer2, waveform_path);
}

void Step(void *bench, bool uart_rx, void *probes) {
  static_cast<Bench *>(bench)->Step(uart_rx, static_cast<Probes *>(probes));
}

uint32_t Debug(void *bench, uint8_t operation, uint32_t addr, uint32_t data) {
  return static_cast<Bench *>(bench)->Debug(operation, addr, data);
}

void *Register(void *bench, uint8_t number) {
  return static_cast<Bench *>(bench)->Register(number);
}

#ifdef CAIRN_SIGNING
uint64_t RunSigner(void *bench, uint64_t limit) {
  return static_cast<Bench *>(bench)->RunSigner(limit);
}
#else
uint64_t RunSigner(void * /*bench*/, uint64_t /*limit*/) { return 0; }
#endif

void Destroy(void *bench) { delete static_cast<Bench *>(bench); }

}  // namespace

struct SimApi {
  void *(*create)(const void *contents, uint8_t flash_wait_states, bool layer2,
                  const char *waveform_path);
  void (*step)(void *bench, bool uart_rx, void *probes);
  uint32_t (*debug)(void *bench, uint8_t operation, uint32_t addr, uint32_t data);
  void *(*find_register)(void *bench, uint8_t number);
  uint64_t (*run_signer)(void *bench, uint64_t limit);
  void (*destroy)(void *bench);
};

extern "C" const SimApi API(MODEL) = {Create, Step, Debug, Register, RunSigner, Destroy};
