// What the gate may do, stated from its ports alone. It shares no constant or logic with the gate.
//
// Claims about addresses are made of one watched word. The solver chooses it freely after each
// reset, so they hold for every word.
module gate_monitor
  import cairn_bus_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input logic [31:2] watch_i,

    input reg_req_t          reg_i,
    input logic       [31:0] spx_enable_i,
    input fetch_req_t        hashed_i,
    input logic              shut_i,
    input logic              fetch_req_i,
    input logic       [31:2] fetch_addr_i,
    input logic              fetch_refuse_i,
    input logic              flash_req_i,
    input logic              flash_gnt_i,

    // Never high.
    output logic without_words_o,
    output logic outside_range_o,
    output logic not_hashed_o,
    output logic too_soon_o,
    output logic after_wrong_try_o,
    output logic after_alert_o,
    output logic further_too_early_o,
    output logic bad_answer_o,

    // Each can be high, or a gate that never opened would pass.
    output logic opens_with_spx_o,
    output logic opens_without_spx_o,
    output logic opens_further_o
);

  localparam logic [31:0] ClassicalWord = 32'h2f06_b4e0;
  localparam logic [31:0] SpxWord = 32'h8d6c_8c17;  // also the enable word that means "off"
  localparam logic [2:0] SettleCycles = 3'd4;

  logic write, write_classical, write_spx, write_next_start, write_next_end;
  logic [1:0] write_start, write_end;
  assign write = reg_i.valid && reg_i.write;
  assign write_classical = write && reg_i.offset == 12'h00;
  assign write_spx = write && reg_i.offset == 12'h04;
  assign write_start = {write && reg_i.offset == 12'h0c, write && reg_i.offset == 12'h08};
  assign write_end = {write && reg_i.offset == 12'h14, write && reg_i.offset == 12'h10};
  assign write_next_start = write && reg_i.offset == 12'h18;
  assign write_next_end = write && reg_i.offset == 12'h1c;

  // The one try: the classical word, then the second word, and neither again.
  logic armed_q, tried_q, accepted_q, by_stand_in_q, wrong_try_q, alerted_q;
  logic [2:0] waited_q;
  logic good_classical, good_spx;
  assign good_classical = !armed_q && !tried_q && reg_i.wdata == ClassicalWord;
  assign good_spx = armed_q && !tried_q && (reg_i.wdata == SpxWord || spx_enable_i == SpxWord);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {armed_q, tried_q, accepted_q, by_stand_in_q, wrong_try_q, alerted_q, waited_q} <= '0;
    end else begin
      if (write_classical && good_classical) armed_q <= 1'b1;
      if (write_spx) tried_q <= 1'b1;
      if (write_spx && good_spx) {accepted_q, by_stand_in_q} <= {1'b1, reg_i.wdata != SpxWord};
      if ((write_classical && !good_classical) || (write_spx && !good_spx)) wrong_try_q <= 1'b1;
      if (shut_i) alerted_q <= 1'b1;
      if (tried_q && waited_q < SettleCycles) waited_q <= waited_q + 3'd1;
    end
  end

  logic watching_q;
  logic [31:2] watched_q, watched;
  assign watched = watching_q ? watched_q : watch_i;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) {watching_q, watched_q} <= '0;
    else {watching_q, watched_q} <= {1'b1, watched};
  end

  // Whether the word being written, as one end of a range, has all of the watched word inside.
  logic good_start, good_end;
  assign good_start = reg_i.wdata <= {watched, 2'b00};
  assign good_end   = reg_i.wdata > {watched, 2'b11};

  // What was known of the watched word before the try, for each copy of the range and each pass.
  logic [1:0] good_start_q, good_end_q, hashed_q;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {good_start_q, good_end_q, hashed_q} <= '0;
    end else if (!tried_q && !write_spx) begin
      for (int i = 0; i < 2; i++) begin
        if (write_start[i]) good_start_q[i] <= good_start;
        if (write_end[i]) good_end_q[i] <= good_end;
      end
      if (hashed_i.valid && hashed_i.addr == watched) begin
        if (hashed_i.pass == PassFirst) hashed_q[0] <= 1'b1;
        if (hashed_i.pass == PassSecond) hashed_q[1] <= 1'b1;
      end
    end
  end

  // A further range is a start and then an end. `ran_q`: flash has taken a fetch.
  logic ran_q, asked_early_q, good_next_start_q, in_further_q;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {ran_q, asked_early_q, good_next_start_q, in_further_q} <= '0;
    end else begin
      if (flash_req_i && flash_gnt_i) ran_q <= 1'b1;
      if (write_next_start || write_next_end) good_next_start_q <= write_next_start && good_start;
      if ((write_next_start || write_next_end) && !ran_q) asked_early_q <= 1'b1;
      if (write_next_end && good_next_start_q && good_end) in_further_q <= 1'b1;
    end
  end

  logic granted_watched, in_code;
  assign granted_watched = flash_req_i && fetch_addr_i == watched;
  assign in_code = &{good_start_q, good_end_q};

  assign without_words_o = flash_req_i && !accepted_q;
  assign outside_range_o = granted_watched && !in_code && !in_further_q;
  assign not_hashed_o = granted_watched && !(&hashed_q) && !in_further_q;
  assign too_soon_o = flash_req_i && waited_q < SettleCycles;
  assign after_wrong_try_o = flash_req_i && wrong_try_q;
  assign after_alert_o = flash_req_i && alerted_q;
  assign further_too_early_o = granted_watched && !in_code && (!ran_q || asked_early_q);
  assign bad_answer_o = flash_req_i && (!fetch_req_i || fetch_refuse_i);

  assign opens_with_spx_o = granted_watched && !by_stand_in_q && spx_enable_i != SpxWord;
  assign opens_without_spx_o = granted_watched && by_stand_in_q;
  assign opens_further_o = granted_watched && !in_code;

endmodule
