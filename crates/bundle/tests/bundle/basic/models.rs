//! Seeded cases, against the same work done in Rust.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::Basic;

/// A formula with no more brackets than precedence needs. Its values stay small, so they are exact.
struct Formula {
    text: String,
    value: i32,
    rank: u8,
}

impl Formula {
    fn random(rng: &mut Rng, depth: u8) -> Self {
        if depth == 0 {
            let value = rng.i32(-4..7);
            return Self {
                text: value.to_string(),
                value,
                rank: u8::MAX,
            };
        }
        let (left, right) = (Self::random(rng, depth - 1), Self::random(rng, depth - 1));
        let (a, b) = (left.value, right.value);
        let (sign, rank, value) = match rng.u8(0..8) {
            0 => ("OR", 1, i32::from(a != 0 || b != 0)),
            1 => ("AND", 2, i32::from(a != 0 && b != 0)),
            2 => ("<", 3, i32::from(a < b)),
            3 => (">=", 3, i32::from(a >= b)),
            4 => ("<>", 3, i32::from(a != b)),
            5 => ("+", 4, a + b),
            6 => ("-", 4, a - b),
            _ => ("*", 5, a * b),
        };
        let text = format!("{}{sign}{}", left.within(rank), right.within(rank + 1));
        Self { text, value, rank }
    }

    fn within(&self, rank: u8) -> String {
        if self.rank < rank {
            format!("({})", self.text)
        } else {
            self.text.clone()
        }
    }
}

#[test]
fn formulas_follow_precedence() {
    let (mut rng, mut basic) = (Rng::with_seed(1), Basic::new());
    for _ in 0..40 {
        let Formula { text, value, .. } = Formula::random(&mut rng, 3);
        assert_eq!(
            basic.output(&format!("?{text}")),
            value.to_string(),
            "{text}"
        );
    }
}

#[test]
fn strings_survive_garbage_collection() {
    const NAMES: [&str; 5] = ["A$", "B$", "S$(0)", "S$(2)", "W$(1,1)"];
    let (mut rng, mut basic) = (Rng::with_seed(2), Basic::new());
    // This leaves so little room that most statements collect, some with results outstanding.
    basic.enter("HIMEM:2300:DIM S$(2),N(1),W$(1,1):N=1");
    let mut strings = NAMES.map(|_| String::new());
    for step in 0..60 {
        let [to, a, b] = [(); 3].map(|()| rng.usize(..NAMES.len()));
        let (skip, count) = (rng.usize(0..4), rng.usize(1..9));
        let (first, second) = (NAMES[a], NAMES[b]);
        basic.enter(&format!(
            "{}=MID$({first},{},{count})+STR$({step})+RIGHT$({second},{count})",
            NAMES[to],
            skip + 1
        ));
        let middle: String = strings[a].chars().skip(skip).take(count).collect();
        let end = &strings[b][strings[b].len().saturating_sub(count)..];
        strings[to] = format!("{middle}{step}{end}");
    }
    for (name, string) in NAMES.iter().zip(&strings) {
        assert_eq!(basic.output(&format!("?{name}")), *string);
    }
    basic.enter("N=FRE(0)");
    assert_eq!(basic.between(0x6F, 0x73).len(), strings.concat().len());
}

#[test]
fn edits_keep_the_program_sorted_and_linked() {
    let (mut rng, mut basic) = (Rng::with_seed(3), Basic::new());
    let mut lines = BTreeMap::new();
    for _ in 0..80 {
        let number = rng.u16(0..30) * 100;
        let digits = "7".repeat(rng.usize(0..70).saturating_sub(10));
        if rng.u8(0..10) == 0 {
            basic.enter(&format!("DEL {number},{}", number + 250));
            lines.retain(|line, _| !(number..=number + 250).contains(line));
        } else {
            let text = if digits.is_empty() {
                digits
            } else {
                format!(":{digits}")
            };
            basic.enter(&format!("{number}{text}"));
            lines.insert(number, text);
        }
    }
    let mut expected = Vec::new();
    for (number, text) in lines.iter().filter(|(_, text)| !text.is_empty()) {
        let next = (0x801 + expected.len() + 5 + text.len()) as u16;
        expected.extend([next, *number].map(u16::to_le_bytes).concat());
        expected.extend(text.bytes().chain([0]));
    }
    expected.extend([0, 0]);
    assert_eq!(basic.between(0x67, 0xAF), expected);
}
