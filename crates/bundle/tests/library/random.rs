use std::collections::HashSet;

use dhr_machine::Registers;

use crate::rig::Rig;

fn rig() -> Rig {
    Rig::new(" ORG $6000\n PUT DH.RANDOM\n")
}

fn draw(rig: &mut Rig, routine: &str, a: u8) -> usize {
    let given = Registers {
        a,
        x: 12,
        y: 34,
        ..Registers::default()
    };
    rig.call_with(routine, given);
    let Registers { a, x, y, .. } = rig.machine.registers();
    assert_eq!((x, y), (12, 34));
    a.into()
}

/// Pearson's statistic must be within four standard deviations of its mean.
fn assert_even(values: impl Iterator<Item = usize>, kinds: usize) {
    let mut counts = vec![0.0; kinds];
    values.for_each(|value| counts[value] += 1.0);
    let expected = counts.iter().sum::<f64>() / kinds as f64;
    let misses = counts.iter().map(|count| (count - expected).powi(2));
    let statistic = misses.sum::<f64>() / expected;
    let freedom = (kinds - 1) as f64;
    assert!(
        (statistic - freedom).abs() <= 4.0 * (2.0 * freedom).sqrt(),
        "{statistic} for {kinds} kinds"
    );
}

#[test]
fn numbers_and_their_pairs_are_even_and_do_not_repeat_even_from_a_seed_of_zeros() {
    let mut rig = rig();
    rig.set("DH_SEED", &[0; 4]);
    let numbers: Vec<_> = (0..70_000)
        .map(|_| draw(&mut rig, "DH_RANDOM", 0))
        .collect();
    assert_even(numbers.iter().copied(), 256);
    let pairs = || numbers.chunks(2);
    assert_even(pairs().map(|pair| pair[0] % 32 * 32 + pair[1] % 32), 1024);
    assert_even(pairs().map(|pair| pair[0] / 8 * 32 + pair[1] / 8), 1024);
    let states: HashSet<_> = numbers.windows(4).collect();
    assert_eq!(states.len(), numbers.len() - 3);
}

#[test]
fn every_number_below_a_limit_is_as_likely() {
    let mut rig = rig();
    for limit in [1, 2, 3, 6, 128, 129, 140, 192, 255, 256] {
        let numbers = (0..4000).map(|_| draw(&mut rig, "DH_RANDOM_BELOW", limit as u8));
        assert_even(numbers, limit);
    }
}
