//! The innermost line behind each byte, and the address at which it runs.

use std::cmp::Reverse;

use dhr_program::Place;

use super::{
    records::{LineKind, Records, Span},
    sources::{Kind, Sources},
};

/// The bytes of one line that is not the use of a macro or a repeat.
pub struct Piece<'a> {
    pub span: &'a Span,
    pub address: usize,
    pub is_c: bool,
    pub place: Place,
    pub expansion: Option<usize>,
    /// When the assembler met the outermost line around it.
    order: Option<usize>,
}

/// A line whose bytes may hold those of others.
struct Open {
    end: usize,
    /// The macro use that the lines inside it belong to.
    expansion: Option<usize>,
    order: Option<usize>,
}

/// In the order of the segments. The debug file gives a macro's use and each line of its body
/// overlapping spans, so sorting them outermost first recovers the nesting.
pub fn pieces<'a>(records: &'a Records, sources: &mut Sources) -> Vec<Piece<'a>> {
    let mut all = Vec::new();
    for (id, line) in records
        .lines
        .iter()
        .enumerate()
        .filter(|(_, line)| line.kind != LineKind::Argument)
    {
        let spans = line
            .spans
            .iter()
            .map(|&span| &records.spans[span])
            .filter(|span| span.size > 0);
        all.extend(spans.filter_map(|span| Some((span, line, sources.place(records, id)?))));
    }
    all.sort_by_key(|(span, line, _)| {
        (
            span.segment,
            span.start,
            Reverse(span.size),
            line.depth,
            line.kind,
        )
    });

    let mut pieces = Vec::<Piece>::new();
    for segment in all.chunk_by(|a, b| a.0.segment == b.0.segment) {
        let mut open = Vec::<Open>::new();
        for (index, &(span, line, place)) in segment.iter().enumerate() {
            while open.pop_if(|outer| outer.end <= span.start).is_some() {}
            let (end, statement) = (span.start + span.size, sources.statement(place));
            let (expansion, order) = match open.last() {
                Some(outer) => (outer.expansion, outer.order),
                None => (
                    sources.included_by(place),
                    statement.map(|statement| statement.order),
                ),
            };
            if segment
                .get(index + 1)
                .is_some_and(|(next, ..)| next.start < end)
            {
                let is_repeat =
                    statement.is_some_and(|statement| statement.kind == Kind::EndOfRepeat);
                let expansion = if is_repeat {
                    expansion
                } else {
                    Some(sources.expand(place, expansion))
                };
                open.push(Open {
                    end,
                    expansion,
                    order,
                });
            } else {
                let address = records.segments[span.segment].start + span.start;
                pieces.push(Piece {
                    span,
                    address,
                    is_c: line.kind == LineKind::C,
                    place,
                    expansion,
                    order,
                });
            }
        }
    }
    follow_origins(&mut pieces, records, sources);
    pieces
}

/// Spans say where the linker put their bytes, but code under `.org` runs elsewhere. Its labels say
/// where, and so may the directive itself.
fn follow_origins(pieces: &mut [Piece], records: &Records, sources: &Sources) {
    let labels = records
        .symbols
        .iter()
        .filter(|symbol| symbol.is_label)
        .filter_map(|symbol| {
            let &[line] = symbol.defined.as_slice() else {
                return None;
            };
            let statement = sources.statement(sources.place(records, line)?)?;
            (statement.kind != Kind::Assignment).then_some((
                statement.order,
                symbol.value.filter(|_| !symbol.is_relocatable),
            ))
        });
    let mut marks: Vec<_> = sources.origins.iter().copied().chain(labels).collect();
    marks.sort_by_key(|&(order, _)| order);

    // A mark gives the address of the first piece after it, or says that that piece is where the
    // linker put it.
    let mut in_order: Vec<_> = pieces
        .iter()
        .enumerate()
        .filter_map(|(index, piece)| Some((piece.order?, index)))
        .collect();
    in_order.sort_unstable();
    let mut anchors = vec![None; pieces.len()];
    for (order, address) in marks {
        if let Some(&(_, index)) = in_order.get(in_order.partition_point(|&(at, _)| at < order)) {
            anchors[index] = Some(address.map_or(pieces[index].address, usize::from));
        }
    }

    let (mut stretch, mut shift) = ((0, 0), 0);
    for (piece, anchor) in pieces.iter_mut().zip(anchors) {
        let origins_passed = piece.order.map_or(usize::MAX, |order| {
            sources.origins.partition_point(|o| o.0 <= order)
        });
        if (piece.span.segment, origins_passed) > stretch {
            (stretch, shift) = ((piece.span.segment, origins_passed), 0);
        }
        shift = anchor.map_or(shift, |anchor: usize| anchor.wrapping_sub(piece.address));
        piece.address = piece.address.wrapping_add(shift);
    }
}
