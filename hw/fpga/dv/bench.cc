// Drives a board's pins, and nothing else. The board is the netlist in the BLIF file that the
// argument names or, with no argument, the RTL of host_port_bench.
//
// Each line of input is "press", "wait CLOCKS" or "send CLOCKS_PER_BIT BYTE...", in decimal. Each
// is answered by a line with the LEDs, and then the bytes that the board has sent meanwhile.
#include <cmath>
#include <iostream>
#include <memory>
#include <sstream>
#include <utility>

#include "Vhost_port_bench.h"
#include "hw/fpga/dv/ecp5_cells.h"

namespace {

constexpr unsigned kClocksPerBit = 25;
constexpr unsigned kFrameBits = 10;

struct Outputs {
  bool tx;
  unsigned leds;
};

// Runs one clock.
using Board = std::function<Outputs(bool rx, bool button)>;

Board rtl_board() {
  return [model = std::make_shared<Vhost_port_bench>()](bool rx, bool button) {
    model->rx_i = rx;
    model->button_i = button;
    for (const bool level : {false, true}) {
      model->clk_i = level;
      model->eval();
    }
    return Outputs{model->tx_o != 0, model->led_o};
  };
}

Board netlist_board(const std::string &path) {
  const auto circuit = std::make_shared<Circuit>();
  add_ecp5_cells(read_blif(path), *circuit);
  const Net rx_pin = circuit->named("rx_i");
  const Net button_pin = circuit->named("button_i");
  const Net tx_pin = circuit->named("tx_o");
  Bus led_pins;
  for (int led = 0; led < 8; ++led) {
    led_pins.push_back(circuit->named("led_o[" + std::to_string(led) + "]"));
  }
  circuit->start();
  return [=](bool rx, bool button) {
    circuit->drive(rx_pin, rx);
    circuit->drive(button_pin, button);
    circuit->tick();
    return Outputs{circuit->read(tx_pin), static_cast<unsigned>(circuit->read(led_pins))};
  };
}

class Host {
 public:
  explicit Host(Board board) : board_(std::move(board)) {}

  void hold(bool rx, bool button, int64_t clocks) {
    for (; clocks > 0; --clocks) {
      const Outputs outputs = board_(rx, button);
      leds_ = outputs.leds;
      listen(outputs.tx);
    }
  }

  void send(unsigned byte, double clocks_per_bit) {
    const unsigned frame = 1U << (kFrameBits - 1) | byte << 1;
    for (unsigned bit = 0; bit < kFrameBits; ++bit) {
      hold(frame >> bit & 1, false,
           std::llround((bit + 1) * clocks_per_bit) - std::llround(bit * clocks_per_bit));
    }
  }

  std::string report() { return std::to_string(leds_) + std::exchange(received_, ""); }

 private:
  void listen(bool tx) {
    if (frame_clocks_ == 0 && tx) {
      return;
    }
    if (frame_clocks_ % kClocksPerBit == kClocksPerBit / 2) {
      const unsigned bit = frame_clocks_ / kClocksPerBit;
      frame_ |= static_cast<unsigned>(tx) << bit;
      if (bit == kFrameBits - 1) {
        if (!tx || (frame_ & 1)) {
          throw std::runtime_error("the board sent a broken frame");
        }
        received_ += " " + std::to_string(frame_ >> 1 & 0xff);
        frame_ = frame_clocks_ = 0;
        return;
      }
    }
    ++frame_clocks_;
  }

  Board board_;
  unsigned leds_ = 0;
  unsigned frame_ = 0;
  unsigned frame_clocks_ = 0;
  std::string received_;
};

void obey(const std::string &line, Host &host) {
  std::istringstream words(line);
  std::string command;
  double clocks = 0;
  words >> command >> clocks;
  if (command == "press") {
    host.hold(true, true, kClocksPerBit);
  } else if (command == "wait") {
    host.hold(true, false, std::llround(clocks));
  } else if (command == "send") {
    for (unsigned byte = 0; words >> byte;) {
      host.send(byte, clocks);
    }
  } else {
    throw std::runtime_error("no such command: " + command);
  }
}

}  // namespace

int main(int argc, char **argv) {
  try {
    Host host(argc > 1 ? netlist_board(argv[1]) : rtl_board());
    for (std::string line; std::getline(std::cin, line);) {
      obey(line, host);
      std::cout << host.report() << '\n' << std::flush;
    }
  } catch (const std::exception &error) {
    std::cerr << "error: " << error.what() << '\n';
    return 2;
  }
  return 0;
}
