//! The article's own programs, against cycle counts from an independent interpreter.

use crate::folder::Folder;

fn reference(name: &str) -> String {
    format!(
        "{}/articles/{name}",
        std::env::var("DHR_REFERENCE").unwrap()
    )
}

#[test]
#[ignore = "needs DHR_REFERENCE"]
fn the_dumps_take_their_true_times() {
    for (dump, line, cycles) in [
        ("dumps/demo2.txt", "until 6014 2", 1_614_658),
        ("dumps/demo3.txt", "until 601E 2", 1_720_247),
    ] {
        assert_eq!(
            Folder::new().console(&[&reference(dump)], &[line])[0]["cycles"],
            cycles,
            "{dump}"
        );
    }
}

#[test]
#[ignore = "needs DHR_REFERENCE"]
fn the_listings_take_their_true_times() {
    for (source, lap) in [
        ("before-rowset/DEMO0", 2_319_142),
        ("before-rowset/DEMO1", 1_994_102),
        ("with-rowset/DEMO2", 1_614_632),
    ] {
        let replies = Folder::new().console(
            &[&reference(&format!("listings/{source}.S"))],
            &["lap NEWCOLOR", "run 2400000", "lap"],
        );
        assert_eq!(replies[2]["laps"][0], lap, "{source}");
    }
}
