use dhr_banks::Bank;
use dhr_monitor::{Action, Address, Parser, dump, parse, paste_for_real_apple};

use crate::all_refused;

fn actions(text: &str) -> Vec<Action> {
    parse(text)
        .unwrap()
        .into_iter()
        .map(|step| step.action)
        .collect()
}

fn store(at: u16, bytes: &[u8]) -> Action {
    Action::Store {
        at: at.into(),
        bytes: bytes.into(),
    }
}

fn examine(from: u16, last: u16) -> Action {
    Action::Examine {
        from: from.into(),
        last,
    }
}

#[test]
fn each_command() {
    assert_eq!(actions("] call - 151"), [Action::Enter]);
    assert_eq!(
        actions("300 1D $6.7 .f"),
        [
            examine(0x300, 0x300),
            examine(0x1D, 0x1D),
            examine(6, 7),
            examine(8, 15)
        ]
    );
    assert_eq!(actions("fc58g"), [Action::Go(0xFC58.into())]);
    assert_eq!(
        actions("300LL l"),
        [
            Action::List(Some(0x300.into())),
            Action::List(None),
            Action::List(None)
        ]
    );
    let (to, from, last) = (0x301.into(), 0x300.into(), 0x3FE);
    assert_eq!(
        actions("300:0 N 301<300.3FEM"),
        [store(0x300, &[0]), Action::Move { to, from, last }]
    );
    assert_eq!(actions("301<300.3fev"), [Action::Verify { to, from, last }]);
    assert_eq!(actions("400:'H 'i"), [store(0x400, &[0xC8, 0xE9])]);
}

#[test]
fn banks() {
    let at = |bank, offset| Address {
        bank: Some(bank),
        offset,
    };
    let store = |at, byte| Action::Store {
        at,
        bytes: vec![byte],
    };
    assert_eq!(
        actions("aux/2000:1\n:2"),
        [
            store(at(Bank::Aux, 0x2000), 1),
            store(at(Bank::Aux, 0x2001), 2)
        ]
    );
    assert_eq!(
        actions("MAIN1/$D000- 03"),
        [store(at(Bank::Main1, 0xD000), 3)]
    );
    let (to, from) = (at(Bank::Aux1, 0xD000), at(Bank::Main, 0x300));
    assert_eq!(
        actions("aux1/D000<main/300.3FFM"),
        [Action::Move {
            to,
            from,
            last: 0x3FF
        }]
    );
}

#[test]
fn commands_that_cannot_be_done() {
    all_refused(&[
        "^307.300",
        "^FFFF<300.301M",
        "^800<300.3FF",
        "^G",
        "300 ^20-13",
        "^rom/300",
        "^0.10000",
    ]);
}

#[test]
fn the_console_goes_on_from_its_last_line() {
    let mut parser = Parser::default();
    let mut line = |text| {
        parser.parse(text).map(|steps| {
            steps
                .into_iter()
                .map(|step| step.action)
                .collect::<Vec<_>>()
        })
    };
    assert_eq!(line("300:1 2"), Ok(vec![store(0x300, &[1, 2])]));
    assert!(line("03").is_err() && line(":3 3O").is_err());
    assert_eq!(line(" ; nothing"), Ok(vec![]));
    assert_eq!(line(":3"), Ok(vec![store(0x302, &[3])]));
    parser.interrupt();
    assert_eq!(parser.parse("03").unwrap()[0].action, examine(3, 3));
}

#[test]
fn dumps_break_at_multiples_of_sixteen() {
    assert_eq!(dump(0x30E, &[1, 2, 0xAB]), "030E: 01 02\n0310: AB\n");
    assert_eq!(
        paste_for_real_apple(0x300, &[0x60]),
        "CALL -151\n0300: 60\n0300G\n"
    );
}
