use dhr_machine::Bank;
use fastrand::Rng;

use crate::rig::Rig;

const SOURCE: &str = "
 ORG $6000
 PUT DEMO.MACROS
START TIME JOB;DIGITS
 RTS
DIGITS DS 5
 PUT DEMO.CLOCK
JOB DS 9000
";

#[test]
fn the_stopwatch_is_exact_for_any_length_of_job() {
    const NOP: u8 = 0xEA;
    const BIT_ZERO_PAGE: [u8; 2] = [0x24, 0];
    const RTS: u8 = 0x60;
    let (mut rig, rng) = (Rig::new(SOURCE), &mut Rng::with_seed(3));
    rig.allow(Bank::Main, 0xD8..0xDE);
    // Blanking ends 4,550 cycles in.
    for cycles in (9..29)
        .chain((4500..4560).step_by(7))
        .chain([16_899])
        .chain((0..5).map(|_| rng.usize(9..16_900)))
    {
        let odd = &BIT_ZERO_PAGE[..cycles % 2 * 2];
        rig.set(
            "JOB",
            &[odd, &vec![NOP; (cycles - 6 - cycles % 2 * 3) / 2], &[RTS]].concat(),
        );
        rig.set("DIGITS", b"     ");
        rig.call("START", 0);
        assert_eq!(rig.timing("DIGITS"), cycles as u64);
    }
}
