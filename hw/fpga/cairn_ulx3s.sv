// The chip on a ULX3S with an ECP5 85F. ulx3s.lpf places these ports.
module cairn_ulx3s
  import cairn_soc_pkg::*;
#(
    parameter bit Lockstep = 1'b0,
    parameter logic [2:0] HashCores = 3'b001,
    parameter logic [2:0] HashTwoRounds = 3'b111
) (
    input logic clk_i,
    input logic button_i,

    input  logic rx_i,
    output logic tx_o,

    output logic [7:0] led_o
);

  localparam int unsigned ClockHz = 12_500_000;
  localparam int unsigned Baud = 500_000;
  // Slots twice as large would need more block RAM than the device has.
  localparam int unsigned StoredSlotAddrBits = 16;
  localparam logic [7:0] PhaseHandOff = 8'd7;

  // Ibex's longest path is too long for the board's 25 MHz, so all else runs at half of that.
  logic clk;
  initial clk = 1'b0;
  always @(posedge clk_i) clk <= !clk;

  logic chip_rst_n, console, console_overflowed;
  load_t load;

  cairn_host_port #(
      .ClocksPerBit(ClockHz / Baud),
      .StoredSlotAddrBits(StoredSlotAddrBits)
  ) u_host_port (
      .clk_i               (clk),
      .button_i,
      .rx_i,
      .tx_o,
      .chip_rst_no         (chip_rst_n),
      .load_o              (load),
      .console_i           (console),
      .console_overflowed_o(console_overflowed)
  );

  status_t status;
  logic [1:0] unused_busy;

  cairn_bus_pkg::reg_req_t unused_sign;
  cairn_bus_pkg::identity_rsp_t unused_identity;

  cairn_system #(
      .Lockstep(Lockstep),
      .HashCores(HashCores),
      .HashTwoRounds(HashTwoRounds),
      .ForFpga(1'b1),
      .RomFile("rom.vmem"),
      .StoredSlotAddrBits(StoredSlotAddrBits)
  ) u_system (
      .clk_i              (clk),
      .rst_ni             (chip_rst_n),
      .layer2_i           (1'b1),
      .flash_wait_states_i('0),
      .load_i             (load),
      .hold_i             (1'b0),
      .uart_rx_i          (1'b1),
      .uart_tx_o          (console),
      .status_o           (status),
      .hash_busy_o        (unused_busy[0]),
      .bignum_busy_o      (unused_busy[1]),
      .sign_o             (unused_sign),
      .sign_i             ('0),
      .identity_i         ('0),
      .identity_o         (unused_identity)
  );

  always_ff @(posedge clk or negedge chip_rst_n) begin
    if (!chip_rst_n) begin
      led_o <= 8'b0000_0001;
    end else begin
      led_o[0] <= 1'b0;
      led_o[1] <= 1'b1;
      led_o[2] <= status.phase == PhaseHandOff;
      led_o[3] <= status.stop == StopExit && status.stop_code == '0;
      led_o[4] <= status.stop == StopExit && status.stop_code != '0;
      led_o[5] <= status.stop == StopHalt;
      led_o[6] <= status.stop == StopAlert;
      led_o[7] <= console_overflowed;
    end
  end

endmodule
