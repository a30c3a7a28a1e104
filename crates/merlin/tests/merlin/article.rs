//! The article's listings against the hex dumps printed beside them.

use std::{collections::HashMap, env, fs, path::PathBuf};

use dhr_merlin::{HostFiles, assemble};
use dhr_program::SourceFile;

#[test]
#[ignore = "needs DHR_REFERENCE"]
fn the_listings_give_the_dumps() {
    let articles = PathBuf::from(env::var_os("DHR_REFERENCE").unwrap()).join("articles");
    for demo in [2, 3] {
        let path = articles.join(format!("listings/with-rowset/DEMO{demo}.S"));
        let main = SourceFile {
            text: dhr_merlin::read_source(&dhr_host::Native, &path)
                .unwrap()
                .text,
            path,
            built_in: false,
        };
        let assembly = assemble(
            &main,
            &HostFiles {
                host: &dhr_host::Native,
                edited: &HashMap::new(),
                built_in: &[],
            },
        )
        .unwrap();
        let dump = fs::read_to_string(articles.join(format!("dumps/demo{demo}.txt"))).unwrap();
        let pairs = dump
            .lines()
            .filter_map(|line| line.split_once(':'))
            .flat_map(|(_, bytes)| bytes.split_whitespace());
        let bytes: Vec<u8> = pairs
            .map(|pair| u8::from_str_radix(pair, 16).unwrap())
            .collect();
        assert_eq!((assembly.origin, assembly.program.bytes), (0x6000, bytes));
    }
}
