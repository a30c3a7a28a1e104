//! A machine as plain data, which is how snapshots store it.

use serde::{Deserialize, Serialize};

use crate::{
    Config, GamePort, InterruptLogic, Keyboard, Machine, Registers, RgbMode, Roms, Slots, Switches,
    board::Board, cpu::Processor, interrupts::RunLimit, location::RAM_SIZE, memory::Memory,
    timing::MAX_TIME, waiting::Schedule,
};

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct State {
    pub config: Config,
    pub roms: Roms,
    pub registers: Registers,
    pub interrupt_logic: InterruptLogic,
    pub cycles: u64,
    pub instructions: u64,
    /// What the devices' time is ahead of `cycles`.
    pub uncounted_cycles: u64,
    pub switches: Switches,
    /// Main and then auxiliary, each with language-card bank 1 at `$C000`.
    #[serde(with = "crate::byte_array")]
    pub ram: Box<[u8; RAM_SIZE]>,
    pub keyboard: Keyboard,
    pub game_port: GamePort,
    pub slots: Slots,
    #[serde(default)]
    pub rgb_mode: RgbMode,
}

impl State {
    /// Whether a state that was read from a file is one that a machine can run from.
    pub fn is_valid(&self) -> bool {
        let counts = [self.cycles, self.instructions, self.uncounted_cycles];
        counts.iter().all(|&count| count < MAX_TIME) && self.slots.are_valid(&self.config)
    }
}

impl From<&Machine> for State {
    fn from(machine: &Machine) -> Self {
        let board = &machine.board;
        let ram = board.memory.bytes.first_chunk().expect("RAM comes first");
        Self {
            config: board.config,
            roms: board.roms.clone(),
            registers: machine.registers(),
            interrupt_logic: board.interrupt_logic,
            cycles: machine.cycles(),
            instructions: machine.instructions(),
            uncounted_cycles: board.uncounted_cycles,
            switches: board.memory.switches(),
            ram: Box::new(*ram),
            keyboard: board.keyboard.clone(),
            game_port: board.game_port.clone(),
            slots: board.slots.clone(),
            rgb_mode: board.rgb_mode,
        }
    }
}

impl From<State> for Machine {
    fn from(state: State) -> Self {
        let mut memory = Memory::new(&state.roms.system);
        memory.bytes[..RAM_SIZE].copy_from_slice(&*state.ram);
        memory.set_switches(state.switches);
        let board = Box::new(Board {
            memory,
            limit: RunLimit::default(),
            traces: Schedule::default(),
            interrupt_logic: state.interrupt_logic,
            config: state.config,
            roms: state.roms,
            keyboard: state.keyboard,
            game_port: state.game_port,
            slots: state.slots,
            rgb_mode: state.rgb_mode,
            uncounted_cycles: state.uncounted_cycles,
        });
        Self {
            processor: Processor {
                registers: state.registers.normalised(),
                cycles: state.cycles,
                instructions: state.instructions,
            },
            board,
        }
    }
}
