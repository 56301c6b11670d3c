// Reads and writes the state of cairn_sim_top's chip between two cycles, as a debugger asks.
//
// It has a clock of its own, so it costs a run nothing while it is not used. A write is safe only
// while the core is held and has drained. shim.cc reaches the 32 registers itself, since a name inside
// their generate loop makes Verilator 5.052 crash in some runs.
module cairn_debug_port
  import cairn_soc_pkg::*;
  import integrity_pkg::*;
#(
    parameter bit Lockstep = 1'b1
) (
    input logic        strobe_i,
    input logic [ 2:0] operation_i,
    input logic [31:0] addr_i,
    input logic [31:0] data_i,

    output logic [31:0] data_o,
    output logic        hold_o
);

  // tools/sim/src/rtl/model.rs has the same list.
  typedef enum logic [2:0] {
    Hold,
    CheckBits,
    WritePc,
    ReadCsr,
    ReadSram,
    WriteSram,
    Translate
  } operation_e;

  `define TOP u_soc.u_core.u_ibex
  `define CSRS `TOP.u_ibex_core.cs_registers_i

  function automatic logic [31:0] csr(logic [11:0] number);
    case (number)
      ibex_pkg::CSR_MSTATUS:
      return 32'({
        `CSRS.mstatus_q.mpp, 3'b0, `CSRS.mstatus_q.mpie, 3'b0, `CSRS.mstatus_q.mie, 3'b0
      });
      ibex_pkg::CSR_MIE:
      return 32'({
        `CSRS.mie_q.irq_external, 3'b0, `CSRS.mie_q.irq_timer, 3'b0, `CSRS.mie_q.irq_software, 3'b0
      });
      ibex_pkg::CSR_MIP:
      return 32'({
        `CSRS.mip.irq_external, 3'b0, `CSRS.mip.irq_timer, 3'b0, `CSRS.mip.irq_software, 3'b0
      });
      ibex_pkg::CSR_MTVEC: return `CSRS.mtvec_q;
      ibex_pkg::CSR_MSCRATCH: return `CSRS.mscratch_q;
      ibex_pkg::CSR_MEPC: return `CSRS.mepc_q;
      ibex_pkg::CSR_MCAUSE: return {`CSRS.mcause_q.irq_ext, 26'b0, `CSRS.mcause_q.lower_cause};
      ibex_pkg::CSR_MTVAL: return `CSRS.mtval_q;
      default: return '0;
    endcase
  endfunction

  logic [SramAddrBits-1:2] index;
  assign index = addr_i[SramAddrBits-1:2];

  initial hold_o = 1'b0;

  always @(posedge strobe_i) begin
    case (operation_i)
      Hold: hold_o <= data_i[0];
      CheckBits: data_o <= 32'(check_bits(data_i));
      ReadCsr: data_o <= csr(addr_i[11:0]);
      ReadSram: data_o <= u_soc.u_sram.u_ram.words_q[index][31:0];
      WriteSram: u_soc.u_sram.u_ram.words_q[index] <= bind_to(addr_i[31:2], 1'b0, encode(data_i));
      Translate: data_o <= translate(addr_i, u_soc.window);
      default: ;
    endcase
  end

  // What a jump does to the prefetch buffer.
  `define JUMP(core) \
  core.if_stage_i.gen_prefetch_buffer.prefetch_buffer_i.fetch_addr_q <= data_i; \
  core.if_stage_i.gen_prefetch_buffer.prefetch_buffer_i.fifo_i.instr_addr_q <= data_i[31:1]; \
  core.if_stage_i.gen_prefetch_buffer.prefetch_buffer_i.fifo_i.valid_q <= '0;

  if (Lockstep) begin : gen_both_cores
    `define SHADOW `TOP.gen_lockstep.u_ibex_lockstep.u_shadow_core
    always @(posedge strobe_i) begin
      if (operation_i == WritePc) begin
        `JUMP(`TOP.u_ibex_core)
        `JUMP(`SHADOW)
        `TOP.u_ibex_core.if_stage_i.g_secure_pc.prev_instr_seq_q <= 1'b0;
        `SHADOW.if_stage_i.g_secure_pc.prev_instr_seq_q <= 1'b0;
        // The main core's last outputs wait here to be compared, and held the old address.
        foreach (`TOP.gen_lockstep.u_ibex_lockstep.core_outputs_q[i]) begin
          `TOP.gen_lockstep.u_ibex_lockstep.core_outputs_q[i].instr_addr <= {data_i[31:2], 2'b00};
          `TOP.gen_lockstep.u_ibex_lockstep.core_outputs_q[i].crash_dump.next_pc <= data_i;
        end
        `TOP.gen_lockstep.u_ibex_lockstep.shadow_outputs_q.instr_addr <= {data_i[31:2], 2'b00};
        `TOP.gen_lockstep.u_ibex_lockstep.shadow_outputs_q.crash_dump.next_pc <= data_i;
      end
    end
  end else begin : gen_one_core
    always @(posedge strobe_i) begin
      if (operation_i == WritePc) begin
        `JUMP(`TOP.u_ibex_core)
      end
    end
  end

endmodule
