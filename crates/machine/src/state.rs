//! A machine as plain data, for snapshot files.

use dhr_disk::Slots;

use crate::{
    GamePort, Keyboard, Machine, Registers, Roms, Switches, board::Board, location::RAM_SIZE,
    memory::Memory,
};

#[derive(Clone)]
pub struct State {
    pub roms: Roms,
    pub registers: Registers,
    pub cycles: u64,
    pub instructions: u64,
    /// Cycles that passed before the count was last restarted.
    pub uncounted_cycles: u64,
    pub switches: Switches,
    /// Main and then auxiliary, each with language-card bank 1 at `$C000`.
    pub ram: Box<[u8; RAM_SIZE]>,
    pub keyboard: Keyboard,
    pub game_port: GamePort,
    pub slots: Slots,
}

impl From<&Machine> for State {
    fn from(machine: &Machine) -> Self {
        let Machine {
            registers,
            cycles,
            instructions,
            board,
        } = machine.clone();
        let Board {
            memory,
            roms,
            keyboard,
            game_port,
            slots,
            uncounted_cycles,
        } = *board;
        let (switches, ram) = (
            memory.switches(),
            Box::new(*memory.bytes.first_chunk().expect("RAM comes first")),
        );
        Self {
            roms,
            registers,
            cycles,
            instructions,
            uncounted_cycles,
            switches,
            ram,
            keyboard,
            game_port,
            slots,
        }
    }
}

impl From<State> for Machine {
    fn from(state: State) -> Self {
        let State {
            roms,
            registers,
            cycles,
            instructions,
            uncounted_cycles,
            switches,
            ram,
            keyboard,
            game_port,
            slots,
        } = state;
        let mut memory = Memory::new(&roms.system);
        memory.bytes[..RAM_SIZE].copy_from_slice(&*ram);
        memory.set_switches(switches);
        let board = Box::new(Board {
            memory,
            roms,
            keyboard,
            game_port,
            slots,
            uncounted_cycles,
        });
        Self {
            registers: registers.normalised(),
            cycles,
            instructions,
            board,
        }
    }
}
