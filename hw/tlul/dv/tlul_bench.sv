// Both wrappers, with a checker on every port. In each pair, 0 is hash_tlul and 1 is bignum_tlul.
module tlul_bench (
    input logic clk_i,
    input logic rst_ni,

    input  logic        device_i,
    input  logic        a_valid_i,
    input  logic [ 2:0] a_opcode_i,
    input  logic [ 1:0] a_size_i,
    input  logic [ 7:0] a_source_i,
    input  logic [31:0] a_address_i,
    input  logic [ 3:0] a_mask_i,
    input  logic [31:0] a_data_i,
    output logic        a_ready_o,
    output logic        d_valid_o,
    output logic [31:0] d_data_o,
    output logic        d_error_o,
    input  logic        d_ready_i,

    output logic        memory_a_valid_o,
    output logic [ 7:0] memory_a_source_o,
    output logic [31:0] memory_a_address_o,
    input  logic        memory_a_ready_i,
    input  logic        memory_d_valid_i,
    input  logic [ 7:0] memory_d_source_i,
    input  logic [31:0] memory_d_data_i,
    input  logic        memory_d_error_i,

    output logic [1:0] interrupt_o,
    output logic [1:0] alert_o,

    input logic       instant_memory_i,
    input logic [3:0] defect_i
);

  // bench.py has the same list.
  typedef enum logic [3:0] {
    None,
    CorruptRequest,
    CorruptResponse,
    StrayResponse,
    EngineFault,
    WrongSource,
    WrongSize,
    WrongOpcode,
    ReusedSource,
    NeverRefuses,
    EarlyFetchResponse
  } defect_e;

  defect_e defect;
  assign defect = defect_e'(defect_i);

  tlul_pkg::tl_h2d_t request[2], memory_request;
  tlul_pkg::tl_d2h_t response[2], memory_response;
  prim_alert_pkg::alert_rx_t alert_rx[2];
  prim_alert_pkg::alert_tx_t alert_tx[2];
  logic [255:0] digest;

  hash_tlul #(
      .Cores(3'b001)
  ) u_hash (
      .clk_i,
      .rst_ni,
      .tl_i       (request[0]),
      .tl_o       (response[0]),
      .tl_host_o  (memory_request),
      .tl_host_i  (memory_response),
      .intr_done_o(interrupt_o[0]),
      .alert_rx_i (alert_rx[0]),
      .alert_tx_o (alert_tx[0]),
      .digest_o   (digest)
  );

  bignum_tlul u_bignum (
      .clk_i,
      .rst_ni,
      .tl_i       (request[1]),
      .tl_o       (response[1]),
      .intr_done_o(interrupt_o[1]),
      .alert_rx_i (alert_rx[1]),
      .alert_tx_o (alert_tx[1]),
      .digest_i   (digest)
  );

  for (genvar i = 0; i < 2; i++) begin : gen_device
    tlul_bench_device u_device (
        .a_valid_i (a_valid_i && device_i == i),
        .corrupt_i (defect == CorruptRequest),
        .tl_o      (request[i]),
        .tl_i      (response[i]),
        .alert_tx_i(alert_tx[i]),
        .alert_rx_o(alert_rx[i]),
        .alert_o   (alert_o[i]),
        .*
    );
  end

  assign a_ready_o = response[device_i].a_ready;
  assign d_valid_o = response[device_i].d_valid;
  assign d_data_o  = response[device_i].d_data;
  assign d_error_o = response[device_i].d_error;

  tlul_bench_memory u_memory (
      .clk_i,
      .rst_ni,
      .a_ready_i  (memory_a_ready_i),
      .d_valid_i  (memory_d_valid_i || defect == StrayResponse),
      .d_source_i (memory_d_source_i),
      .d_data_i   (memory_d_data_i),
      .d_error_i  (memory_d_error_i),
      .corrupt_i  (defect == CorruptResponse),
      .unchecked_i(defect == StrayResponse || instant_memory_i),
      .tl_i       (memory_request),
      .tl_o       (memory_response)
  );

  assign memory_a_valid_o   = memory_request.a_valid;
  assign memory_a_source_o  = memory_request.a_source;
  assign memory_a_address_o = memory_request.a_address;

  // An engine that reads a RAM answers a cycle late, but none may wait for a command.
  bind cairn_tlul_shell cairn_reg_assert #(
      .MaxStall(2)
  ) u_reg_assert (
      .clk_i,
      .rst_ni,
      .req_i(engine_o),
      .rsp_i(engine_i)
  );

  bind cairn_tlul_host cairn_fetch_assert u_fetch_assert (
      .clk_i,
      .rst_ni,
      .req_i(fetch_i),
      .rsp_i(fetch_o)
  );

  // These break the wrappers from inside, to show that the checkers notice.
  always @(posedge clk_i) begin
    case (defect)
      EngineFault: begin
        force u_hash.engine_fault = 1'b1;
        force u_bignum.engine_fault = 1'b1;
      end
      WrongSource: begin
        force u_hash.u_shell.u_device.source_q = '0;
        force u_bignum.u_shell.u_device.source_q = '0;
      end
      WrongSize: begin
        force u_hash.u_shell.u_device.size_q = '0;
        force u_bignum.u_shell.u_device.size_q = '0;
      end
      WrongOpcode: begin
        force u_hash.u_shell.u_device.write_q = 1'b0;
        force u_bignum.u_shell.u_device.write_q = 1'b0;
      end
      ReusedSource: begin
        force u_hash.u_host.newest_q = '0;
        force u_hash.u_host.taken_q = '0;
      end
      NeverRefuses: begin
        force u_hash.u_shell.refused = 1'b0;
        force u_bignum.u_shell.refused = 1'b0;
      end
      EarlyFetchResponse: force u_hash.u_host.filled_q = '1;
      default: begin
        release u_hash.engine_fault;
        release u_bignum.engine_fault;
      end
    endcase
  end

endmodule
