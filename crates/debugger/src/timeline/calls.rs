//! The flame chart's spans: when each subroutine and interrupt handler began and ended.

use std::ops::Range;

use crate::call_stack::CallFrame;

/// One execution of an instruction. Seeking to `start` goes there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Instruction {
    pub start: u64,
    pub pc: u16,
    /// The call that it is in, as an index into the timeline's spans.
    pub span: Option<u32>,
    /// Means something only while BASIC runs.
    pub basic_line: u16,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    /// From the start of the `JSR` to the end of the return, within the timeline.
    pub cycles: Range<u64>,
    pub routine: u16,
    /// The address of the `JSR`, or of the instruction that was interrupted.
    pub from: u16,
    pub is_interrupt: bool,
    pub parent: Option<u32>,
    /// The number of spans around it.
    pub depth: u8,
}

pub(super) struct Calls {
    spans: Vec<Span>,
    /// Outermost first.
    open: Vec<OpenCall>,
}

struct OpenCall {
    span: u32,
    /// The stack pointer before the call, and after its return.
    s: u8,
    is_in_handler: bool,
}

impl Calls {
    /// `under_way` has the innermost first.
    pub fn new(under_way: impl Iterator<Item = CallFrame>, now: u64) -> Self {
        let mut calls = Self {
            spans: Vec::new(),
            open: Vec::new(),
        };
        for call in under_way.collect::<Vec<_>>().into_iter().rev() {
            let by = Instruction {
                start: now,
                pc: call.from,
                ..Instruction::default()
            };
            calls.enter(by, call.routine, call.s, call.is_interrupt);
        }
        calls
    }

    #[inline(always)]
    pub fn current(&self) -> Option<u32> {
        self.open.last().map(|call| call.span)
    }

    #[inline(always)]
    pub fn is_in_handler(&self) -> bool {
        self.open.last().is_some_and(|call| call.is_in_handler)
    }

    pub fn enter(&mut self, by: Instruction, routine: u16, s: u8, is_interrupt: bool) {
        // A routine may have dropped its return address, or reset the stack.
        self.leave(s, by.start);
        let call = OpenCall {
            span: self.spans.len() as u32,
            s,
            is_in_handler: is_interrupt || self.is_in_handler(),
        };
        self.spans.push(Span {
            cycles: by.start..u64::MAX,
            routine,
            from: by.pc,
            is_interrupt,
            parent: self.current(),
            depth: self.open.len() as u8,
        });
        self.open.push(call);
    }

    /// Ends the calls whose return addresses are no longer on the stack.
    pub fn leave(&mut self, s: u8, now: u64) {
        while let Some(call) = self.open.pop_if(|call| call.s <= s) {
            self.spans[call.span as usize].cycles.end = now;
        }
    }

    pub fn finish(mut self, now: u64) -> Vec<Span> {
        self.leave(u8::MAX, now);
        self.spans
    }
}
