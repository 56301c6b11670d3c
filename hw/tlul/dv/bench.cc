// A TL-UL host and a memory around tlul_bench.sv, both with random timing: bench SEED
//
// Each line of input is a verb and its numbers, and gets one line of numbers back; bench.py is the
// other end. A failed assertion prints its name and ends the program.
#include <array>
#include <cstdint>
#include <iostream>
#include <map>
#include <sstream>
#include <string>
#include <vector>

#include "Vtlul_bench.h"
#include "verilated.h"

namespace {

using Numbers = std::vector<uint32_t>;

// Longer than any command.
constexpr uint32_t kPatienceCycles = 1000000;

class Bench {
 public:
  Bench(Vtlul_bench &rtl, uint32_t seed) : rtl_(rtl), random_(seed) {
    for (const uint8_t level : {1, 0}) {
      rtl_.rst_ni = level;
      rtl_.eval();
    }
    Idle(2);
    rtl_.rst_ni = 1;
  }

  // Runs the checkers' last assertions, that no request is left unanswered.
  void Finish() {
    Idle(100);
    rtl_.final();
  }

  Numbers Run(const std::string &verb, const Numbers &n) {
    if (verb == "access") {
      return Access(n.at(0), n.at(1), n.at(2), n.at(3), n.at(4), n.at(5));
    }
    if (verb == "await") {
      return {AwaitInterrupt(n.at(0))};
    }
    if (verb == "idle") {
      Idle(n.at(0));
      return {rtl_.interrupt_o, alerts_[0], alerts_[1], overtakes_};
    }
    if (verb == "store") {
      for (uint32_t i = 1; i < n.size(); ++i) {
        memory_[n[0] + 4 * (i - 1)] = n[i];
      }
    } else if (verb == "instant") {
      rtl_.instant_memory_i = 1;
    } else {
      rtl_.defect_i = n.at(0);
    }
    return {};
  }

 private:
  struct Fetch {
    uint8_t source;
    uint32_t address;
  };

  // What the device port did in a cycle.
  struct Beat {
    bool accepted;
    bool offered;
    bool taken;
    uint32_t error;
    uint32_t data;
  };

  // Knuth's linear congruential generator, whose high bits are the good ones.
  uint32_t Random() {
    random_ = random_ * 6364136223846793005 + 1442695040888963407;
    return random_ >> 32;
  }

  bool OneIn(uint32_t chances) { return Random() % chances == 0; }

  // Answers any one of the waiting fetches. An address that was never stored gives an error.
  void DriveMemory() {
    rtl_.memory_a_ready_i = !OneIn(4);
    const bool granted = rtl_.memory_a_valid_o && rtl_.memory_a_ready_i;
    const Fetch request = {rtl_.memory_a_source_o, rtl_.memory_a_address_o};
    if (granted && rtl_.instant_memory_i) {
      fetches_.push_back(request);
    }
    rtl_.memory_d_valid_i = !fetches_.empty() && (rtl_.instant_memory_i || OneIn(2));
    if (rtl_.memory_d_valid_i) {
      const auto fetch = fetches_.begin() + static_cast<int>(Random() % fetches_.size());
      const auto word = memory_.find(fetch->address);
      rtl_.memory_d_source_i = fetch->source;
      rtl_.memory_d_error_i = word == memory_.end();
      rtl_.memory_d_data_i = word == memory_.end() ? 0 : word->second;
      overtakes_ += fetch != fetches_.begin();
      fetches_.erase(fetch);
    }
    if (granted && !rtl_.instant_memory_i) {
      fetches_.push_back(request);
    }
  }

  // tlul_assert samples on the falling edge, so the inputs settle before that.
  Beat Cycle() {
    DriveMemory();
    rtl_.d_ready_i = !OneIn(3);
    rtl_.eval();
    rtl_.clk_i = 0;
    rtl_.eval();
    const Beat beat = {rtl_.a_valid_i && rtl_.a_ready_o, rtl_.d_valid_o != 0,
                       rtl_.d_valid_o && rtl_.d_ready_i, rtl_.d_error_o, rtl_.d_data_o};
    alerts_[0] += rtl_.alert_o & 1;
    alerts_[1] += rtl_.alert_o >> 1;
    rtl_.clk_i = 1;
    rtl_.eval();
    rtl_.contextp()->timeInc(1);
    return beat;
  }

  void Idle(uint32_t cycles) {
    while (cycles-- != 0) {
      Cycle();
    }
  }

  // Gives the error, the data, and the cycles from offering the request to the offer of a response.
  Numbers Access(uint32_t device, uint32_t opcode, uint32_t size, uint32_t address, uint32_t mask,
                 uint32_t data) {
    Idle(Random() % 2);
    rtl_.device_i = device;
    rtl_.a_valid_i = 1;
    rtl_.a_opcode_i = opcode;
    rtl_.a_size_i = size;
    rtl_.a_source_i = 1 + Random() % 255;
    rtl_.a_address_i = address;
    rtl_.a_mask_i = mask;
    rtl_.a_data_i = data;
    Beat beat = {};
    uint32_t latency = 0;
    while (!beat.taken && latency < kPatienceCycles) {
      beat = Cycle();
      latency += !beat.offered;
      if (beat.accepted) {
        // The wrapper must not look at a request again.
        rtl_.a_valid_i = 0;
        rtl_.a_address_i = Random();
        rtl_.a_data_i = Random();
      }
    }
    return {beat.error, beat.data, latency};
  }

  // Gives whether it came.
  uint32_t AwaitInterrupt(uint32_t device) {
    const auto raised = [&] { return (rtl_.interrupt_o >> device) & 1U; };
    for (uint32_t cycle = 0; cycle < kPatienceCycles && !raised(); ++cycle) {
      Cycle();
    }
    return raised();
  }

  Vtlul_bench &rtl_;
  uint64_t random_;
  std::map<uint32_t, uint32_t> memory_;
  std::vector<Fetch> fetches_;
  std::array<uint32_t, 2> alerts_ = {};
  uint32_t overtakes_ = 0;
};

}  // namespace

int main(int argc, char **argv) {
  if (argc != 2) {
    return 2;
  }
  VerilatedContext context;
  context.commandArgs(argc, argv);
  Vtlul_bench rtl(&context);
  Bench bench(rtl, std::stoul(argv[1]));
  for (std::string line; std::getline(std::cin, line);) {
    std::istringstream words(line);
    std::string verb;
    words >> verb;
    Numbers numbers;
    for (uint32_t number = 0; words >> number;) {
      numbers.push_back(number);
    }
    for (const uint32_t number : bench.Run(verb, numbers)) {
      std::cout << number << ' ';
    }
    std::cout << '\n' << std::flush;
  }
  bench.Finish();
  return 0;
}
