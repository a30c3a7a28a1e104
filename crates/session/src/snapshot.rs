//! A debuggee as a snapshot, and back.

use dhr_debugger::{CallFrame, Debuggee, Debugger, LocationSet, PendingCall, Written};
use dhr_snapshot::{OpenCall, Snapshot};

use crate::system::debuggee_of;

pub(crate) fn take(debugger: &mut Debugger, disk_names: [Option<String>; 4]) -> Snapshot {
    // Otherwise it would take a replay of all history.
    let written = debugger
        .breakpoints()
        .checks_reads()
        .then(|| debugger.written().0);
    let debuggee = debugger.debuggee();
    let pending = |call: &PendingCall| dhr_snapshot::PendingCall {
        s: call.s,
        resume: call.resume,
    };
    let open = |CallFrame {
                    from,
                    routine,
                    s,
                    is_interrupt,
                }| OpenCall {
        from,
        routine,
        s,
        is_interrupt,
    };
    Snapshot {
        machine: debuggee.machine.clone(),
        stops_at_brk: debuggee.stops_at_brk,
        calls: debuggee.pending_calls.iter().map(pending).collect(),
        open_calls: debuggee.call_stack().map(open).collect(),
        disk_names,
        written,
    }
}

/// Its disks are in the machine, but the drives have yet to adopt them.
pub(crate) fn restore(snapshot: Snapshot) -> Debuggee {
    let began = snapshot.machine.cycles();
    let pending = |call: dhr_snapshot::PendingCall| PendingCall {
        s: call.s,
        resume: call.resume,
        began,
    };
    let frame = |OpenCall {
                     from,
                     routine,
                     s,
                     is_interrupt,
                 }| CallFrame {
        from,
        routine,
        s,
        is_interrupt,
    };
    let mut debuggee = debuggee_of(snapshot.machine);
    debuggee.stops_at_brk = snapshot.stops_at_brk;
    debuggee.written = Written::new(began, || {
        snapshot.written.map_or_else(LocationSet::all, LocationSet)
    });
    debuggee.pending_calls = snapshot.calls.into_iter().map(pending).collect();
    debuggee.restore_call_stack(snapshot.open_calls.into_iter().map(frame));
    debuggee
}
