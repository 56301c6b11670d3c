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
    input logic              in_rom_i,
    input logic       [31:0] hashed_data_i,
    input logic       [23:0] verdicts_i,
    input logic              handed_off_i,
    input logic              shut_i,
    input logic              fetch_req_i,
    input logic       [31:2] fetch_addr_i,
    input logic              fetch_translated_i,
    input logic              fetch_refuse_i,
    input logic              flash_req_i,
    input logic              flash_gnt_i,
    input logic              entered_i,
    input logic              verifying_i,
    input logic       [63:0] signed_i,

    // Never high.
    output logic without_words_o,
    output logic without_verdicts_o,
    output logic outside_range_o,
    output logic not_hashed_o,
    output logic wrong_entry_o,
    output logic wrong_translation_o,
    output logic before_hand_off_o,
    output logic too_soon_o,
    output logic after_wrong_try_o,
    output logic after_wrong_write_o,
    output logic after_alert_o,
    output logic unconfined_o,
    output logic bad_answer_o,

    // Each can be high, or a gate that never opened would pass.
    output logic opens_with_spx_o,
    output logic opens_without_spx_o,
    output logic opens_further_o,
    output logic opens_for_the_stage_o
);

  localparam logic [31:0] ClassicalWord = 32'h2f06_b4e0;
  localparam logic [31:0] SpxWord = 32'h8d6c_8c17;  // also the enable word that means "off"
  localparam logic [11:0] Valid = 12'h739;
  localparam logic [2:0] SettleCycles = 3'd4;

  logic
      write, write_classical, write_spx, write_range, write_next_start, write_next_end, write_rearm;
  assign write = reg_i.valid && reg_i.write;
  assign write_classical = write && reg_i.offset == 12'h00;
  assign write_spx = write && reg_i.offset == 12'h04;
  assign write_range = write && reg_i.offset inside {12'h08, 12'h0c, 12'h10, 12'h14};
  assign write_next_start = write && reg_i.offset == 12'h18;
  assign write_next_end = write && reg_i.offset == 12'h1c;
  assign write_rearm = write && reg_i.offset == 12'h20;

  logic watching_q;
  logic [31:2] watched_q, watched;
  assign watched = watching_q ? watched_q : watch_i;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) {watching_q, watched_q} <= '0;
    else {watching_q, watched_q} <= {1'b1, watched};
  end

  // A stage's one try: the classical word, then the second word, and neither again. `ran_q`: its
  // code has been entered.
  logic armed_q, tried_q, accepted_q, vouched_q, by_stand_in_q, ran_q, rearmed;
  logic [2:0] waited_q;
  logic good_classical, good_spx, spx_is_off;
  assign spx_is_off = spx_enable_i == SpxWord;
  assign good_classical = !armed_q && !tried_q && reg_i.wdata == ClassicalWord;
  assign good_spx = armed_q && !tried_q && (reg_i.wdata == SpxWord || spx_is_off);
  assign rearmed = write_rearm && ran_q;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {armed_q, tried_q, accepted_q, vouched_q, by_stand_in_q, ran_q, waited_q} <= '0;
    end else if (rearmed) begin
      {armed_q, tried_q, accepted_q, vouched_q, by_stand_in_q, ran_q, waited_q} <= '0;
    end else begin
      if (write_classical && good_classical) armed_q <= 1'b1;
      if (write_spx) tried_q <= 1'b1;
      if (write_spx && good_spx) begin
        {accepted_q, by_stand_in_q} <= {1'b1, reg_i.wdata != SpxWord};
        vouched_q <= verdicts_i[23:12] == Valid && (verdicts_i[11:0] == Valid || spx_is_off);
      end
      if (tried_q && waited_q < SettleCycles) waited_q <= waited_q + 3'd1;
      if (entered_i) ran_q <= 1'b1;
    end
  end

  // These last until reset.
  logic wrong_try_q, wrong_write_q, alerted_q, needs_running;
  assign needs_running = write_next_start || write_next_end || write_rearm;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {wrong_try_q, wrong_write_q, alerted_q} <= '0;
    end else begin
      if ((write_classical && !good_classical) || (write_spx && !good_spx)) wrong_try_q <= 1'b1;
      if (write_range || (needs_running && (in_rom_i || !ran_q))) wrong_write_q <= 1'b1;
      if (shut_i) alerted_q <= 1'b1;
    end
  end

  // Whether an address, as one end of a range, has all of the watched word inside.
  function automatic logic is_good_start(logic [31:0] addr);
    return addr <= {watched, 2'b00};
  endfunction

  function automatic logic is_good_end(logic [31:0] addr);
    return addr > {watched, 2'b11};
  endfunction

  // Each pass is a run of fetches before the try, and its manifest is the KiB in which it starts.
  // The words at 892, 896 and 900 there are the offsets of the code's ends and of its entry point,
  // and the word at 816 says whether it is translated.
  logic [1:0][31:10] manifest_q;
  logic [1:0][ 31:0] next_q;
  logic [1:0][  3:0] arriving_q;
  logic [1:0] good_start_q, good_end_q, is_entry_q, hashed_q, translated_q, direct_q;

  for (genvar i = 0; i < 2; i++) begin : gen_passes
    logic fetched;
    logic [31:0] addr, offset, named;
    assign fetched = hashed_i.valid && hashed_i.pass == i + 1 && !tried_q && !write_spx;
    assign addr = {hashed_i.addr, 2'b00};
    assign offset = addr ^ {manifest_q[i], 10'b0};
    assign named = {manifest_q[i], 10'b0} + hashed_data_i;

    always_ff @(posedge clk_i or negedge rst_ni) begin
      if (!rst_ni) begin
        manifest_q[i] <= '1;
        {next_q[i], arriving_q[i], good_start_q[i], good_end_q[i]} <= '0;
        {is_entry_q[i], hashed_q[i], translated_q[i], direct_q[i]} <= '0;
      end else if (rearmed) begin
        manifest_q[i] <= '1;
        {next_q[i], arriving_q[i], good_start_q[i], good_end_q[i]} <= '0;
        {is_entry_q[i], hashed_q[i], translated_q[i], direct_q[i]} <= '0;
      end else begin
        if (fetched) next_q[i] <= addr + 32'd4;
        if (fetched && addr != next_q[i]) manifest_q[i] <= addr[31:10];
        if (fetched && hashed_i.addr == watched) hashed_q[i] <= 1'b1;
        arriving_q[i] <= {4{fetched}} &
            {offset == 816, offset == 892, offset == 896, offset == 900};
        if (arriving_q[i][3]) translated_q[i] <= hashed_data_i == 'h739;
        if (arriving_q[i][3]) direct_q[i] <= hashed_data_i == 'h1d4;
        if (arriving_q[i][2]) good_start_q[i] <= is_good_start(named);
        if (arriving_q[i][1]) good_end_q[i] <= is_good_end(named);
        if (arriving_q[i][0]) is_entry_q[i] <= named == {watched, 2'b00};
      end
    end
  end

  logic in_code;
  assign in_code = &{good_start_q, good_end_q};

  // A further range is a start and then an end. A stage that arms the gate again loses those, and
  // keeps its own code.
  logic good_next_start_q, in_further_q, in_stage_q, signed_by_stage_q;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {good_next_start_q, in_further_q, in_stage_q, signed_by_stage_q} <= '0;
    end else if (rearmed) begin
      {good_next_start_q, in_further_q} <= '0;
      {in_stage_q, signed_by_stage_q}   <= {in_code && &hashed_q, hashed_q[0]};
    end else begin
      if (write_next_start) good_next_start_q <= is_good_start(reg_i.wdata);
      if (write_next_end) good_next_start_q <= 1'b0;
      if (write_next_end && good_next_start_q && is_good_end(reg_i.wdata)) in_further_q <= 1'b1;
    end
  end

  // `granted`: the watched word, but not as the code of the stage that is verifying.
  logic asked, granted, first;
  assign asked = fetch_addr_i == watched;
  assign granted = asked && (entered_i || (flash_req_i && !in_stage_q));
  assign first = granted && !ran_q;

  assign without_words_o = granted && !accepted_q;
  assign without_verdicts_o = granted && !vouched_q;
  assign outside_range_o = granted && !in_code && !in_further_q;
  assign not_hashed_o = granted && !(&hashed_q) && !in_further_q;
  assign wrong_entry_o = first && !(&is_entry_q);
  assign wrong_translation_o = first && !(&(fetch_translated_i ? translated_q : direct_q));
  assign before_hand_off_o = first && !handed_off_i;
  assign too_soon_o = granted && waited_q < SettleCycles;
  assign after_wrong_try_o = flash_req_i && wrong_try_q;
  assign after_wrong_write_o = flash_req_i && wrong_write_q;
  assign after_alert_o = flash_req_i && alerted_q;
  assign unconfined_o = (!verifying_i && !ran_q) || (flash_req_i && !signed_by_stage_q &&
      is_good_start(
      signed_i[63:32]
  ) && is_good_end(
      signed_i[31:0]
  ));
  assign bad_answer_o = (flash_req_i && (!fetch_req_i || fetch_refuse_i)) ||
      (entered_i && !(flash_req_i && flash_gnt_i));

  assign opens_with_spx_o = granted && !by_stand_in_q && !spx_is_off;
  assign opens_without_spx_o = granted && by_stand_in_q;
  assign opens_further_o = granted && !in_code;
  assign opens_for_the_stage_o = asked && flash_req_i && !tried_q;

endmodule
