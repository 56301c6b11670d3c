#include "hw/fpga/dv/circuit.h"

#include <algorithm>
#include <iterator>
#include <stdexcept>

namespace {

constexpr size_t kMaxGateInputs = 5;
constexpr size_t kNodesPerWord = 64;
constexpr uint8_t kIsBlock = 0xff;

}  // namespace

Net Circuit::new_net() {
  values_.push_back(0);
  return values_.size() - 1;
}

Net Circuit::named(const std::string &name) {
  const auto [entry, is_new] = names_.try_emplace(name);
  if (is_new) {
    entry->second = new_net();
  }
  return entry->second;
}

void Circuit::add_gate(const Bus &inputs, Net output,
                       const std::function<bool(unsigned)> &function) {
  if (inputs.size() > kMaxGateInputs) {
    throw std::runtime_error("a gate has too many inputs");
  }
  uint32_t truth_table = 0;
  for (unsigned value = 0; value < 1U << inputs.size(); ++value) {
    truth_table |= static_cast<uint32_t>(function(value)) << value;
  }
  nodes_.push_back({inputs, {output}, false, truth_table, nullptr});
}

void Circuit::add_register(Net input, Net output, bool initial) {
  values_[output] = initial;
  nodes_.push_back({{input}, {output}, true, 0b10, nullptr});
}

void Circuit::add_logic_block(const Bus &inputs, const Bus &outputs, Behaviour behaviour) {
  nodes_.push_back({inputs, outputs, false, 0, std::move(behaviour)});
}

void Circuit::add_clocked_block(const Bus &inputs, const Bus &outputs, Behaviour behaviour) {
  nodes_.push_back({inputs, outputs, true, 0, std::move(behaviour)});
}

// Kahn's algorithm.
void Circuit::sort_nodes() {
  std::vector<bool> from_logic(values_.size());
  for (const Node &node : nodes_) {
    for (const Net net : node.outputs) {
      from_logic[net] = !node.clocked;
    }
  }
  std::vector<std::vector<size_t>> waiting_for(values_.size());
  std::vector<size_t> missing(nodes_.size());
  std::vector<size_t> ready;
  std::vector<Node> clocked;
  for (size_t index = 0; index < nodes_.size(); ++index) {
    if (nodes_[index].clocked) {
      clocked.push_back(nodes_[index]);
      continue;
    }
    for (const Net net : nodes_[index].inputs) {
      waiting_for[net].push_back(index);
      missing[index] += from_logic[net];
    }
    if (missing[index] == 0) {
      ready.push_back(index);
    }
  }
  std::vector<Node> sorted;
  while (!ready.empty()) {
    sorted.push_back(nodes_[ready.back()]);
    ready.pop_back();
    for (const Net net : sorted.back().outputs) {
      std::copy_if(waiting_for[net].begin(), waiting_for[net].end(), std::back_inserter(ready),
                   [&](size_t index) { return --missing[index] == 0; });
    }
  }
  if (sorted.size() + clocked.size() != nodes_.size()) {
    throw std::runtime_error("the logic has a loop");
  }
  // Nodes that do nothing keep logic and clocked nodes in different words of `stale_`.
  sorted.resize((sorted.size() / kNodesPerWord + 1) * kNodesPerWord,
                {{}, {new_net()}, false, 0, nullptr});
  first_clocked_ = sorted.size();
  sorted.insert(sorted.end(), clocked.begin(), clocked.end());
  nodes_ = std::move(sorted);
}

void Circuit::list_readers() {
  std::vector<std::vector<Reader>> readers_of(values_.size());
  for (uint32_t index = 0; index < nodes_.size(); ++index) {
    const Node &node = nodes_[index];
    for (size_t pin = 0; pin < node.inputs.size(); ++pin) {
      readers_of[node.inputs[pin]].push_back({index, node.behaviour ? 0 : 1U << pin});
    }
  }
  wires_.resize(values_.size());
  std::vector<bool> listed(values_.size());
  const auto list = [&](Net net) {
    if (!listed[net]) {
      listed[net] = true;
      const auto first = static_cast<uint32_t>(readers_.size());
      readers_.insert(readers_.end(), readers_of[net].begin(), readers_of[net].end());
      wires_[net] = {net, first, static_cast<uint32_t>(readers_.size())};
    }
  };
  for (const Node &node : nodes_) {
    std::for_each(node.outputs.begin(), node.outputs.end(), list);
  }
  for (Net net = 0; net < values_.size(); ++net) {
    list(net);
  }
}

void Circuit::start() {
  sort_nodes();
  list_readers();
  stale_.resize(nodes_.size() / kNodesPerWord + 1);
  for (size_t index = 0; index < nodes_.size(); ++index) {
    const Node &node = nodes_[index];
    gates_.push_back({node.truth_table, wires_[node.outputs[0]]});
    inputs_.push_back(node.behaviour ? kIsBlock : read(node.inputs));
    stale_[index / kNodesPerWord] |= uint64_t{1} << index % kNodesPerWord;
  }
  settle();
}

inline void Circuit::drive(const Wire &wire, bool value) {
  if (read(wire.net) == value) {
    return;
  }
  values_[wire.net] = value;
  uint8_t *const inputs = inputs_.data();
  uint64_t *const stale = stale_.data();
  const Reader *const end = readers_.data() + wire.end_reader;
  for (const Reader *next = readers_.data() + wire.first_reader; next != end; ++next) {
    const Reader reader = *next;
    inputs[reader.node] ^= reader.input_mask;
    stale[reader.node / kNodesPerWord] |= uint64_t{1} << reader.node % kNodesPerWord;
  }
}

void Circuit::drive(Net net, bool value) { drive(wires_[net], value); }

uint64_t Circuit::read(const Bus &bus) const {
  uint64_t value = 0;
  for (size_t bit = 0; bit < bus.size(); ++bit) {
    value |= uint64_t{values_[bus[bit]]} << bit;
  }
  return value;
}

template <typename Sink>
void Circuit::evaluate_stale(size_t first, size_t end, const Sink &sink) {
  const auto is_any = [](uint64_t word) { return word != 0; };
  uint64_t *const last = stale_.data() + (end + kNodesPerWord - 1) / kNodesPerWord;
  uint64_t *word = stale_.data() + first / kNodesPerWord;
  while ((word = std::find_if(word, last, is_any)) != last) {
    const size_t index = (word - stale_.data()) * kNodesPerWord + __builtin_ctzll(*word);
    *word &= *word - 1;
    if (inputs_[index] == kIsBlock) {
      const Node &node = nodes_[index];
      const uint64_t value = node.behaviour();
      for (size_t bit = 0; bit < node.outputs.size(); ++bit) {
        sink(wires_[node.outputs[bit]], value >> bit & 1);
      }
    } else {
      sink(gates_[index].output, gates_[index].truth_table >> inputs_[index] & 1);
    }
  }
}

void Circuit::settle() {
  evaluate_stale(0, first_clocked_, [this](const Wire &wire, bool value) { drive(wire, value); });
}

void Circuit::tick() {
  settle();
  after_edge_.clear();
  evaluate_stale(first_clocked_, nodes_.size(),
                 [this](const Wire &wire, bool value) { after_edge_.emplace_back(wire, value); });
  for (const auto &[wire, value] : after_edge_) {
    drive(wire, value);
  }
  settle();
}
