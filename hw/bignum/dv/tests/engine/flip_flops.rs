//! Every flip-flop and storage bit of the engine, by the names that `hooks.vlt` exposes.

use cairn_bignum_dv::State;

const fn state(instance: &'static str, name: &'static str, bits: usize) -> State {
    State { instance, name, bits }
}

pub const STATE: State = state("", "state_q", 8);
pub const READING: State = state("", "reading_q", 1);
pub const PORT_WAITING: State = state(".u_regs", "external_pending", 1);
pub const PORT_OFFSET: State = state(".u_regs", "pending_rd_addr", 11);

/// Reset sets these, and no others.
pub const WITH_RESET: [State; 4] = [STATE, READING, PORT_WAITING, PORT_OFFSET];

pub const STORE: State = state(".u_store.u_ram", "words_q", 96 * 256);
pub const READ_A: State = state(".u_store.u_ram.gen_port[0]", "data_q", 256);

pub const DATA: [State; 9] = [
    STORE,
    READ_A,
    state(".u_store.u_ram.gen_port[1]", "data_q", 256),
    state(".u_core.u_alu", "sum_q", 257),
    state(".u_core.u_multiplier", "left_q", 64),
    state(".u_core.u_multiplier", "right_q", 64),
    state(".u_core.u_multiplier", "term_q", 320),
    state(".u_core.u_accumulator", "accumulator_q", 322),
    state(".u_core.u_accumulator", "result_q", 257),
];

pub struct Sequencer {
    pub position: State,
    pub callers: State,
    pub digit: State,
    pub task: State,
    pub row: State,
    pub column: State,
    pub selection: State,
    /// From the select stage to the write stage.
    pub beats: [State; 4],
}

pub const PRIMARY: Sequencer = Sequencer::at(".u_core.u_sequencer", ".u_core.u_sequencer.u_issue");
pub const SHADOW: Sequencer = Sequencer::at(".u_core.u_shadow", ".u_core.u_shadow.u_issue");

impl Sequencer {
    const fn at(sequencer: &'static str, issue: &'static str) -> Self {
        Self {
            position: state(sequencer, "position_q", 27),
            callers: state(sequencer, "callers_q", 100),
            digit: state(sequencer, "digit_q", 4),
            task: state(sequencer, "task_q", 35),
            row: state(issue, "row_q", 2),
            column: state(issue, "column_q", 4),
            selection: state(issue, "selection_q", 24),
            beats: [
                state(issue, "select_q", 19),
                state(issue, "multiply_q", 19),
                state(issue, "accumulate_q", 19),
                state(issue, "write_q", 19),
            ],
        }
    }

    /// What the datapath is controlled by, from the read stage on.
    pub fn pipeline(&self) -> Vec<State> {
        [&[self.task, self.row, self.column, self.selection][..], &self.beats].concat()
    }

    fn all(&self) -> Vec<State> {
        [vec![self.position, self.callers, self.digit], self.pipeline()].concat()
    }
}

pub fn without_reset() -> Vec<State> {
    [DATA.to_vec(), PRIMARY.all(), SHADOW.all()].concat()
}
