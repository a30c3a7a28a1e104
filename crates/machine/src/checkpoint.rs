//! A copy of a machine that shares its unchanged memory with an earlier copy.
//!
//! A second of most programs changes a few kilobytes, and getting new memory from the system takes longer than
//! running that second.

use std::sync::Arc;

use crate::{Machine, Switches, board::Board, cpu::Processor, location::RAM_SIZE, memory::Memory};

const CHUNK_SIZE: usize = 1024;

pub struct Checkpoint {
    processor: Processor,
    board: Board<SharedMemory>,
}

struct SharedMemory {
    ram: Vec<Arc<[u8; CHUNK_SIZE]>>,
    switches: Switches,
}

impl Checkpoint {
    pub fn new(machine: &Machine, earlier: Option<&Self>) -> Self {
        let memory = &machine.board.memory;
        let (chunks, _) = memory.bytes[..RAM_SIZE].as_chunks();
        let share = |(index, chunk): (usize, &[u8; CHUNK_SIZE])| {
            let old = earlier.map(|earlier| &earlier.board.memory.ram[index]);
            match old {
                Some(old) if **old == *chunk => old.clone(),
                _ => Arc::new(*chunk),
            }
        };
        Self {
            processor: machine.processor,
            board: machine.board.with_memory(SharedMemory {
                ram: chunks.iter().enumerate().map(share).collect(),
                switches: memory.switches(),
            }),
        }
    }

    pub fn restore(&self) -> Machine {
        let saved = &self.board;
        let mut board = Box::new(saved.with_memory(Memory::new(&saved.roms.system)));
        let (chunks, _) = board.memory.bytes.as_chunks_mut();
        for (chunk, saved) in chunks.iter_mut().zip(&saved.memory.ram) {
            *chunk = **saved;
        }
        board.memory.set_switches(saved.memory.switches);
        Machine {
            processor: self.processor,
            board,
        }
    }

    pub fn cycles(&self) -> u64 {
        self.processor.cycles
    }

    /// About how much memory this keeps alive beyond what `other` does.
    pub fn bytes_not_shared_with(&self, other: &Self) -> usize {
        let chunks = self.board.memory.ram.iter().zip(&other.board.memory.ram);
        let own_chunks = chunks.filter(|(own, other)| !Arc::ptr_eq(own, other));
        size_of::<Self>()
            + own_chunks.count() * CHUNK_SIZE
            + self.board.slots.bytes_not_shared_with(&other.board.slots)
    }
}
