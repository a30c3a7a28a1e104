//! One run of the machine: stretches of the CPU's inner loop, with interrupts and waiting loops dealt with between them.

use crate::{
    Interrupt, Observer, Registers, Scanner,
    board::Board,
    bus::SystemBus,
    cpu::{Cpu, Processor},
    interrupts::RunLimit,
    waiting::{Counter, Repeats, Trace, Turn},
};

pub(crate) struct Run<'a> {
    pub processor: &'a mut Processor,
    pub board: &'a mut Board,
    pub scanner: Option<&'a mut Scanner>,
}

impl Run<'_> {
    /// True if the observer stopped the run before `until`.
    pub fn until<O: Observer>(mut self, until: u64, observer: &mut O) -> bool {
        if let Some(scanner) = &mut self.scanner {
            scanner.resume_at(
                self.processor.cycles,
                self.board.config.timing,
                self.board.rgb_mode,
            );
        }
        let mut stopped = false;
        while self.processor.cycles < until && !stopped {
            stopped = self.stretch(until, observer);
        }
        self.board.limit = RunLimit::default();
        if let Some(scanner) = self.scanner {
            scanner.pause_at(&self.board.memory, self.processor.cycles);
        }
        stopped
    }

    /// Takes an interrupt, or else runs no further than where the next one can be.
    fn stretch<O: Observer>(&mut self, until: u64, observer: &mut O) -> bool {
        let (now, masked) = (
            self.processor.cycles,
            self.processor.registers.masks_interrupts(),
        );
        let seen_from = self.board.interrupt_seen_from();
        if self.board.interrupt_logic.is_due(seen_from, now, masked) {
            return self.take_interrupt(Interrupt::Irq, observer);
        }
        self.board.limit = RunLimit::new(until, seen_from, now, masked);
        if observer.can_miss(self.processor.registers.pc) {
            let next_trace = self.board.traces.next(now, self.board.limit.end);
            if next_trace == now {
                return self.trace_turn(observer);
            }
            self.board.limit.end = next_trace;
        }
        self.run_to_limit(observer)
    }

    #[inline(never)]
    #[expect(
        clippy::redundant_closure_for_method_calls,
        reason = "it carries the attribute"
    )]
    fn run_to_limit<O: Observer>(&mut self, observer: &mut O) -> bool {
        self.with_cpu(
            observer,
            #[inline(always)]
            |cpu| cpu.run(),
        )
    }

    /// True if the observer stops the run.
    #[cold]
    pub fn take_interrupt(&mut self, interrupt: Interrupt, observer: &mut impl Observer) -> bool {
        let before = *self.processor;
        self.with_cpu(observer, |cpu| cpu.interrupt(interrupt));
        let Registers { pc, s, .. } = self.processor.registers;
        let handler = self.board.memory.reads.locate(pc);
        observer.interrupt(before.registers.pc, pc, handler, s, before.cycles)
    }

    #[inline(always)]
    fn with_cpu<O: Observer, T>(
        &mut self,
        observer: &mut O,
        work: impl FnOnce(&mut Cpu<SystemBus<O>>) -> T,
    ) -> T {
        let bus = SystemBus {
            board: self.board,
            observer,
            scanner: self.scanner.as_deref_mut(),
        };
        let Processor {
            registers,
            cycles,
            instructions,
        } = *self.processor;
        let mut cpu = Cpu::new(bus, registers, cycles, instructions);
        let result = work(&mut cpu);
        *self.processor = Processor {
            registers: cpu.registers(),
            cycles: cpu.cycles,
            instructions: cpu.instructions,
        };
        result
    }

    /// Runs one turn of what may be a loop, and passes over those that would repeat it. True if the observer stops the run.
    #[inline(never)]
    fn trace_turn(&mut self, observer: &mut dyn Observer) -> bool {
        let keys = |board: &Board| (board.keyboard.latch, board.keyboard.queue.len());
        let (before, keys_before) = (*self.processor, keys(self.board));
        let mut trace = Trace::new(observer);
        let stopped = self.run_to_limit(&mut trace);
        let traced_to = self.processor.cycles;
        let mut resume = traced_to;
        if trace.can_be_missed()
            && keys(self.board) == keys_before
            && let Some(repeats) =
                Turn::new(&trace, self.processor.registers, &self.board.memory).repeats()
        {
            resume = self.pass_over(&repeats, before);
        }
        self.board
            .traces
            .record(self.processor.cycles - traced_to, resume);
        stopped && !trace.has_ended
    }

    /// Adds the effect of as many turns as is safe, given the CPU as it was a turn ago. Gives when the loop may have ended.
    fn pass_over(&mut self, repeats: &Repeats, before: Processor) -> u64 {
        let now = self.processor.cycles;
        let (cycles, instructions) = (
            now - before.cycles,
            self.processor.instructions - before.instructions,
        );
        let mut end = self.board.limit.end;
        if repeats.reads_blanking {
            // `$C019` changes a cycle before the edge.
            end = end.min(self.board.config.timing.next_blanking_edge(before.cycles) - 1);
        }
        // The last turn is left to be run, which sets the flags that depend on the counter.
        let turns = repeats
            .count
            .min(end.saturating_sub(now) / cycles)
            .saturating_sub(1);
        self.processor.cycles += turns * cycles;
        self.processor.instructions += turns * instructions;
        for &(counter, direction) in &repeats.counters {
            let registers = &mut self.processor.registers;
            let value = match counter {
                Counter::A => &mut registers.a,
                Counter::X => &mut registers.x,
                Counter::Y => &mut registers.y,
                Counter::Memory(at) => &mut self.board.memory.bytes[at.index()],
            };
            *value = value.wrapping_add((turns as u8).wrapping_mul(direction as u8));
        }
        self.processor.cycles + 2 * cycles
    }
}
