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
    pub monitor_alert: Signal,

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
    pub fetch_address: Signal,
    pub fetch_data: Signal,
    pub data_address: Signal,
    pub store_data: Signal,
    pub load_data: Signal,
    pub engine_request: Signal,
    pub engine_granted: Signal,
    pub engine_response: Signal,
    pub image_address: Signal,
    pub image_store_data: Signal,
    pub image_load_data: Signal,

    pub fetch_port: Port,
    pub data_port: Port,
    pub engine_port: Port,
    pub image_port: Port,
    pub rom: Signal,
    pub sram: Signal,
}

/// One initiator's lines, between its check bits and the bus's.
#[derive(Clone, Copy)]
pub(super) struct Port {
    pub request: Signal,
    pub grant: Signal,
    pub response: Signal,
}

/// Bits of `integrity_pkg::request_t`.
pub(super) const REQUEST_ADDRESS_BIT: u32 = 39;
pub(super) const REQUEST_WRITE_BIT: u32 = 80;
pub(super) const REQUEST_VALID_BIT: u32 = 81;
/// Of `integrity_pkg::response_t`.
pub(super) const RESPONSE_VALID_BIT: u32 = 40;

impl Signals {
    pub fn find(bench: &Bench) -> Self {
        let soc = |name: &str| bench.signal(name);
        let core = |name: &str| soc(&format!("{IBEX}.u_ibex_core.{name}"));
        let register = |index: usize| {
            soc(&format!("{IBEX}.gen_regfile_ff.register_file_i.g_rf_flops_{}.rf_reg_q", index + 1))
        };
        let port = |name: &str| {
            let [request, grant, response] =
                ["request", "gnt", "response"].map(|line| soc(&format!("{name}_{line}")));
            Port { request, grant, response }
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
            monitor_alert: soc("monitor_alert"),
            gate_state: soc("u_gate.u_fsm.state_q"),
            gate_code: soc("u_gate.code"),
            gate_code_agrees: soc("u_gate.code_agrees"),
            registers: std::array::from_fn(register),
            pmp_address: core("csr_pmp_addr"),
            pmp_config: core("csr_pmp_cfg"),
            pmp_security: core("csr_pmp_mseccfg"),
            instruction: core("if_stage_i.gen_prefetch_buffer.prefetch_buffer_i.instr_rdata_i"),
            fetch_address: soc("instr_physical"),
            fetch_data: soc("instr_rdata"),
            data_address: soc("data_physical"),
            store_data: soc("data_wdata"),
            load_data: soc("data_rdata"),
            engine_request: soc("engine_req"),
            engine_granted: soc("engine_granted"),
            engine_response: soc("engine_rsp"),
            image_address: soc("u_image.addr"),
            image_store_data: soc("u_image.wdata"),
            image_load_data: soc("u_image.rdata"),
            fetch_port: port("instr"),
            data_port: port("data"),
            engine_port: port("engine"),
            image_port: port("image"),
            rom: soc("u_rom.u_ram.words_q"),
            sram: soc("u_sram.u_ram.words_q"),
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
        TieOff::CheckBits => ("integrity_alert", false),
        TieOff::GateVerdicts => ("u_gate.vouched", true),
        TieOff::GateEntryPoint => ("u_gate.at_entry", true),
        TieOff::WotsDigits => ("u_image.digits_right", true),
        TieOff::StoreReadback => unreachable!("the settings refuse it on the RTL"),
        TieOff::HashOperandOnce => {
            bench.force(bench.signal("u_hash.u_sequencer.fresh_differs"), 0, Some(false));
            ("u_hash.u_units.gen_keccak.u_keccak.node_error", false)
        }
        TieOff::Firewall => ("u_firewall.untrusted", false),
        TieOff::MonitorTaint => ("u_monitor.leaked", false),
        TieOff::MonitorShadowStack => ("u_monitor.bad_return", false),
        TieOff::MonitorStackBounds => ("u_monitor.bad_sp", false),
        TieOff::MonitorIndirectJump => ("u_monitor.bad_jump", false),
        TieOff::MonitorMappingSeal => ("u_monitor.bad_mapping", false),
    };
    bench.force(bench.signal(name), 0, Some(all_is_well));
    bench.settle();
}
