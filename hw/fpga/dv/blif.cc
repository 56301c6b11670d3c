#include "hw/fpga/dv/blif.h"

#include <fstream>
#include <iomanip>
#include <sstream>
#include <stdexcept>

std::vector<Cell> read_blif(const std::string &path) {
  std::ifstream file(path);
  if (!file) {
    throw std::runtime_error("cannot read " + path);
  }
  std::vector<Cell> cells;
  for (std::string line; std::getline(file, line);) {
    std::istringstream words(line);
    std::string keyword;
    words >> keyword;
    if (keyword == ".subckt") {
      Cell &cell = cells.emplace_back();
      words >> cell.type;
      for (std::string connection; words >> connection;) {
        const size_t equals = connection.find('=');
        cell.net_of_pin[connection.substr(0, equals)] = connection.substr(equals + 1);
      }
    } else if (keyword == ".param") {
      std::string name;
      words >> name;
      words >> std::quoted(cells.back().parameters[name]);
    } else if (keyword == ".names") {
      Cell &cell = cells.emplace_back();
      cell.type = "wire";
      words >> cell.net_of_pin["A"] >> cell.net_of_pin["Z"];
      if (!std::getline(file, line) || line != "1 1") {
        throw std::runtime_error(path + " has logic that is not mapped to cells");
      }
    } else if (keyword == ".latch") {
      throw std::runtime_error(path + " has a register that is not mapped to a cell");
    }
  }
  return cells;
}
