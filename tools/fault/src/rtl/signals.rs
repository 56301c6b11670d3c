//! The wires that hw/soc/fault/hooks.vlt exports.

use super::bench::{Bench, Signal};
use crate::TieOff;

const IBEX: &str = "u_core.u_ibex";

#[derive(Clone)]
pub(super) struct Signals {
    pub stop: Signal,
    pub stop_code: Signal,
    pub issue: Signal,
    pub pc: Signal,
    pub asleep: Signal,
    pub flash_fetch: Signal,
    pub physical_fetch_address: Signal,
    pub window: Signal,

    pub gate_state: Signal,
    pub gate_code: Signal,
    pub gate_code_agrees: Signal,

    /// x1 to x31.
    registers: [Signal; 31],
    pub pmp_address: Signal,
    pub pmp_config: Signal,
    pub pmp_security: Signal,

    /// Inside the main core, past the check bits.
    pub instruction: Signal,
    pub fetch_grant: Signal,
    pub fetch_address: Signal,
    pub fetch_data: Signal,
    pub data_grant: Signal,
    pub data_address: Signal,
    pub store_data: Signal,
    pub load_data: Signal,
    pub engine_request: Signal,
    pub engine_granted: Signal,
    pub engine_response: Signal,
}

impl Signals {
    pub fn find(bench: &Bench) -> Self {
        let soc = |name: &str| bench.signal(name);
        let core = |name: &str| soc(&format!("{IBEX}.u_ibex_core.{name}"));
        let register = |index: usize| {
            soc(&format!("{IBEX}.gen_regfile_ff.register_file_i.g_rf_flops_{}.rf_reg_q", index + 1))
        };
        Self {
            stop: soc("stop_o"),
            stop_code: soc("stop_code_o"),
            issue: soc("issue_o"),
            pc: soc("pc_o"),
            asleep: soc("asleep_o"),
            flash_fetch: soc("flash_fetch_o"),
            physical_fetch_address: soc("fetch_addr_o"),
            window: soc("window"),
            gate_state: soc("u_gate.u_fsm.state_q"),
            gate_code: soc("u_gate.code"),
            gate_code_agrees: soc("u_gate.code_agrees"),
            registers: std::array::from_fn(register),
            pmp_address: core("csr_pmp_addr"),
            pmp_config: core("csr_pmp_cfg"),
            pmp_security: core("csr_pmp_mseccfg"),
            instruction: core("if_stage_i.gen_prefetch_buffer.prefetch_buffer_i.instr_rdata_i"),
            fetch_grant: soc("instr_gnt"),
            fetch_address: soc("u_instr_bus.physical"),
            fetch_data: soc("instr_rdata"),
            data_grant: soc("data_gnt"),
            data_address: soc("u_data_bus.physical"),
            store_data: soc("data_wdata"),
            load_data: soc("data_rdata"),
            engine_request: soc("engine_req"),
            engine_granted: soc("engine_granted"),
            engine_response: soc("engine_rsp"),
        }
    }

    pub fn register(&self, number: u8) -> Signal {
        self.registers[usize::from(number) - 1]
    }
}

pub(super) fn tie_off(bench: &mut Bench, check: TieOff) {
    let (name, all_is_well) = match check {
        TieOff::BignumSequencers => ("u_bignum.u_core.diverged", false),
        TieOff::BignumRequirements => ("u_bignum.u_core.unmet", false),
        TieOff::GateRangeCopy => ("u_gate.code_agrees", true),
        TieOff::GateWitness => ("u_gate.u_fsm.code_hashed_i", true),
        TieOff::GateWords => ("u_gate.u_fsm.words_right", true),
    };
    bench.force(bench.signal(name), 0, Some(all_is_well));
    bench.settle();
}
