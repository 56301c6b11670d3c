// The assertions on every port inside cairn_sim_top's chip. They end when the core is stopped, since
// that drops whatever request is waiting.
module cairn_system_assert
  import cairn_soc_pkg::*;
(
    input logic clk_i,
    input logic rst_ni
);

  logic running;
  assign running = rst_ni && !u_soc.stop;

  cairn_port_assert #(
      .Staged(1'b1)
  ) u_instr (
      .clk_i,
      .rst_ni    (running),
      .valid_i   (u_soc.instr_req),
      .addr_i    (u_soc.instr_addr),
      .request_i (u_soc.instr_request),
      .grant_i   (u_soc.instr_gnt),
      .response_i(u_soc.instr_response)
  );

  cairn_port_assert #(
      .Staged(1'b1)
  ) u_data (
      .clk_i,
      .rst_ni    (running),
      .valid_i   (u_soc.data_req),
      .addr_i    (u_soc.data_addr),
      .request_i (u_soc.data_request),
      .grant_i   (u_soc.data_gnt),
      .response_i(u_soc.data_response)
  );

  cairn_port_assert u_image (
      .clk_i,
      .rst_ni    (running),
      .valid_i   (u_soc.image_request.valid),
      .addr_i    ({u_soc.image_request.addr, 2'b00}),
      .request_i (u_soc.image_request),
      .grant_i   (u_soc.image_gnt),
      .response_i(u_soc.image_response)
  );

  cairn_port_assert u_engine (
      .clk_i,
      .rst_ni    (running),
      .valid_i   (u_soc.engine_req.valid),
      .addr_i    ({u_soc.engine_req.addr, 2'b00}),
      .request_i (u_soc.engine_request),
      .grant_i   (u_soc.engine_gnt),
      .response_i(u_soc.engine_response)
  );

  cairn_fetch_assert u_fetch (
      .clk_i,
      .rst_ni(running),
      .req_i (u_soc.engine_req),
      .rsp_i (u_soc.engine_rsp)
  );

  for (genvar i = 0; i < NumDevices; i++) begin : gen_devices
    cairn_reg_assert u_device (
        .clk_i,
        .rst_ni(running),
        .req_i (u_soc.device_req[i]),
        .rsp_i (u_soc.device_rsp[i])
    );
  end

  // So the SRAM's macro needs only one port.
  SramReadsOrWrites_A :
  assert property (@(posedge clk_i) disable iff (!running)
      !(u_soc.u_sram.u_ram.read_i && u_soc.u_sram.u_ram.write_i));

endmodule
