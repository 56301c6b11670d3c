// The ECP5's DP16KD, in the modes that Yosys infers.
#ifndef CAIRN_HW_FPGA_DV_BLOCK_RAM_H_
#define CAIRN_HW_FPGA_DV_BLOCK_RAM_H_

#include "hw/fpga/dv/cell_view.h"

void add_block_ram(const CellView &cell);

#endif  // CAIRN_HW_FPGA_DV_BLOCK_RAM_H_
