//! Every program that is open, with the firmware's, for look-up by name and by address.

use std::{
    ops::Range,
    sync::{Arc, OnceLock},
};

use dhr_applesoft::Listed;
use dhr_machine::{Bank, Machine, io_name};
use dhr_opcodes::{Instruction, Mode};
use dhr_program::{Program, SourceFile, Symbol, SymbolKind};

use super::{index::Index, labels::Labels, listing::Listing, presence, source_line::SourceLine};
use crate::{
    basic,
    error::{Error, refuse},
    firmware::Firmware,
};

pub(super) const ROM_START: u16 = 0xC100;
const CARD_ROMS: Range<u16> = 0xC400..0xC800;
/// A card's registers are at these addresses plus 16 times its slot.
const CARD_REGISTERS: Range<u16> = 0xC080..0xC090;

#[derive(Clone, Default)]
pub struct Symbols {
    /// The newest first.
    programs: Vec<Arc<Index>>,
    firmware: Option<&'static Firmware>,
    /// The BASIC program that was opened as text.
    basic_file: Option<Arc<Listing>>,
    /// The one that is in memory, which may be the same.
    basic: Option<Arc<Listing>>,
    pub(crate) labels: Arc<Labels>,
}

impl Symbols {
    pub fn new(firmware: Option<&'static Firmware>) -> Self {
        Self {
            firmware,
            ..Self::default()
        }
    }

    /// The same programs, for a machine that may or may not hold them.
    pub fn for_another_machine(&self, firmware: Option<&'static Firmware>) -> Self {
        let attached =
            |index: &Arc<Index>| Arc::new(Index::new(Program::clone(&index.program), None));
        Self {
            programs: self.programs.iter().map(attached).collect(),
            firmware,
            ..self.clone()
        }
    }

    /// These and a program: `loaded` by us at those addresses of main memory, or arriving by some other way.
    pub fn with_program(&self, program: Program, loaded: Option<Range<usize>>) -> Self {
        let mut symbols = self.clone();
        symbols.put_first(Arc::new(Index::new(program, loaded)));
        symbols
    }

    /// These and the text of the BASIC program that is in memory.
    pub fn with_basic_file(&self, file: SourceFile, lines: Vec<Listed>, machine: &Machine) -> Self {
        let listing = Some(Arc::new(Listing::new(file, lines, machine)));
        Self {
            basic_file: listing.clone(),
            basic: listing,
            ..self.clone()
        }
    }

    /// These with another name for an address, or with `None` without the one that the user gave it.
    pub(crate) fn with_label(&self, address: u16, name: Option<&str>) -> Result<Self, Error> {
        match name {
            Some(name) => self.check_label(address, name)?,
            None if self.labels.name_at(address).is_none() => {
                refuse!("${address:04X} has not been given a name")
            }
            None => {}
        }
        let mut symbols = self.clone();
        Arc::make_mut(&mut symbols.labels).set(address, name);
        Ok(symbols)
    }

    /// Refuses a name that cannot be given to this address.
    pub fn check_label(&self, address: u16, name: &str) -> Result<(), Error> {
        match self.user_value(name) {
            Some(value) if value != address => {
                refuse!("{name} is already the name of ${value:04X}")
            }
            _ => Labels::check_name(name),
        }
    }

    /// The names that the user has given to addresses.
    pub fn labels(&self) -> &Labels {
        &self.labels
    }

    /// These with the BASIC program that is in memory now. `None` if they have it already.
    pub(crate) fn with_basic_of(&self, machine: &Machine) -> Option<Self> {
        let lines = basic::memory(machine).program();
        if self
            .basic
            .as_ref()
            .map_or(lines.is_empty(), |known| known.lines == lines)
        {
            return None;
        }
        let basic = match &self.basic_file {
            _ if lines.is_empty() => None,
            Some(file) if file.lines == lines => Some(file.clone()),
            _ => Some(Arc::new(Listing::of_memory(lines, machine))),
        };
        Some(Self {
            basic,
            ..self.clone()
        })
    }

    /// A line of the BASIC program in memory, by its number.
    pub(crate) fn basic_line(&self, number: u16) -> Option<SourceLine> {
        self.basic.as_ref()?.line(number)
    }

    /// The one in memory, and then the one that was opened if that is another.
    pub(super) fn listings(&self) -> impl Iterator<Item = &Arc<Listing>> {
        let is_in_memory = |file: &Arc<Listing>| {
            self.basic
                .as_ref()
                .is_some_and(|basic| Arc::ptr_eq(basic, file))
        };
        self.basic
            .iter()
            .chain(self.basic_file.as_ref().filter(|file| !is_in_memory(file)))
    }

    /// These without the programs that some bytes of main memory replace. `None` if there are no such programs.
    pub(crate) fn without_programs_under(&self, start: u16, bytes: &[u8]) -> Option<Self> {
        let mut symbols = self.clone();
        symbols
            .programs
            .retain(|index| !index.is_replaced_by(start, bytes));
        (symbols.programs.len() < self.programs.len()).then_some(symbols)
    }

    /// Takes in another's programs, in place of earlier builds of them.
    pub(crate) fn merge(&mut self, other: &Self) {
        for index in other.programs.iter().rev() {
            self.put_first(index.clone());
        }
        self.basic_file = other.basic_file.clone().or(self.basic_file.take());
        self.basic = other.basic.clone().or(self.basic.take());
    }

    fn put_first(&mut self, new: Arc<Index>) {
        let main_file = |index: &Index| index.program.files.first().map(|file| file.path.clone());
        let is_earlier_build =
            |old: &Index| main_file(old).is_some() && main_file(old) == main_file(&new);
        self.programs
            .retain(|old| !Arc::ptr_eq(old, &new) && !is_earlier_build(old));
        self.programs.insert(0, new);
    }

    /// The user's programs, the main one first.
    pub fn programs(&self) -> impl Iterator<Item = &Arc<Program>> {
        let native = self.programs.iter().map(|index| &index.program);
        native.chain(self.listings().map(|listing| &listing.program))
    }

    /// The line behind an address, while the bytes that the CPU sees there are that program's.
    pub fn source_at(&self, machine: &Machine, address: u16) -> Option<SourceLine> {
        self.lines_at(machine, address).into_iter().next()
    }

    /// The best matches for an address: several only if overlays are alike there.
    pub(super) fn lines_at(&self, machine: &Machine, address: u16) -> Vec<SourceLine> {
        let is_in_rom = matches!(machine.locate_read(address).bank(), Bank::Rom | Bank::Io);
        let firmware = if is_in_rom {
            self.firmware_index_at(address)
        } else {
            None
        };
        let mut matches = Vec::new();
        for index in self.user_indexes().chain(firmware) {
            for span in index.spans_at(address) {
                if let Some(difference) = presence::difference(index, span, machine) {
                    matches.push((difference, index.line(span)));
                }
            }
        }
        let least = matches.iter().map(|(difference, _)| *difference).min();
        let best = matches
            .into_iter()
            .filter(|(difference, _)| Some(*difference) == least);
        best.map(|(_, line)| line).collect()
    }

    /// The value of one of the user's labels, or else of a soft switch or a firmware label.
    pub fn value_of(&self, name: &str) -> Option<u16> {
        let names_switch = |&address: &u16| {
            let mut names = [false, true]
                .into_iter()
                .filter_map(|writing| io_name(address, writing));
            names.any(|known| known.eq_ignore_ascii_case(name))
        };
        // The cards' labels and the firmware's equates are everyday words, so a typing mistake could match one.
        let is_public = |symbol: &&Symbol| {
            symbol.kind == SymbolKind::Label && !CARD_ROMS.contains(&symbol.value)
        };
        self.user_value(name)
            .or_else(|| (0xC000..ROM_START).find(names_switch))
            .or_else(|| Some(self.firmware_index()?.find(name).filter(is_public)?.value))
    }

    /// The value of one of the user's own labels.
    pub fn user_value(&self, name: &str) -> Option<u16> {
        let symbol = self.user_indexes().find_map(|index| index.find(name));
        symbol
            .map(|symbol| symbol.value)
            .or_else(|| self.labels.address_of(name))
    }

    /// The label of the code or data that starts exactly here.
    pub fn label_at(&self, address: u16) -> Option<&str> {
        let in_program = || {
            self.indexes_at(address)
                .find_map(|index| index.label_at(address))
        };
        self.labels.name_at(address).or_else(in_program)
    }

    /// What to call an address: a label, an equate, a soft switch, or `LABEL+n`.
    pub fn name_of(&self, address: u16, writing: bool) -> Option<String> {
        if let Some(name) = self
            .own_name_of(address)
            .or_else(|| io_name(address, writing))
        {
            return Some(name.into());
        }
        let routine = self.routine_at(address)?;
        let offset = address - routine.value;
        (offset < 0x100).then(|| format!("{}+{offset:X}", routine.name))
    }

    /// As [`Self::name_of`], but `$C08C,X` is a card's register and so is not named as a language-card switch.
    pub fn operand_name(
        &self,
        instruction: Instruction,
        address: u16,
        writing: bool,
    ) -> Option<String> {
        let is_indexed = matches!(instruction.opcode().mode, Mode::AbsoluteX | Mode::AbsoluteY);
        if is_indexed && CARD_REGISTERS.contains(&address) {
            return self.own_name_of(address).map(String::from);
        }
        self.name_of(address, writing)
    }

    /// A label or an equate for exactly this address.
    pub fn own_name_of(&self, address: u16) -> Option<&str> {
        let equate = || {
            self.user_indexes()
                .find_map(|index| index.equate_for(address))
        };
        self.label_at(address).or_else(equate)
    }

    pub fn name_or_number(&self, address: u16) -> String {
        self.name_of(address, false)
            .unwrap_or_else(|| format!("${address:04X}"))
    }

    /// The global label that an address comes under.
    pub fn routine_at(&self, address: u16) -> Option<&Symbol> {
        self.indexes_at(address)
            .find_map(|index| index.routine_at(address))
    }

    /// Whether any of the user's programs has bytes here.
    pub(crate) fn covers(&self, address: u16) -> bool {
        self.user_indexes()
            .any(|index| index.spans_at(address).next().is_some())
    }

    /// Whether any of them has data here.
    pub(crate) fn is_data(&self, address: u16) -> bool {
        self.user_indexes().any(|index| {
            index
                .spans_at(address)
                .any(|span| !index.program.spans[span].is_code)
        })
    }

    pub(super) fn user_indexes(&self) -> impl Iterator<Item = &Index> {
        self.programs.iter().map(Arc::as_ref)
    }

    /// Those that could know an address.
    pub(super) fn indexes_at(&self, address: u16) -> impl Iterator<Item = &Index> {
        self.user_indexes().chain(self.firmware_index_at(address))
    }

    fn firmware_index_at(&self, address: u16) -> Option<&Index> {
        if address >= ROM_START {
            self.firmware_index()
        } else {
            None
        }
    }

    /// There is only one firmware, and indexing it takes a millisecond, so that waits until it is needed.
    pub(super) fn firmware_index(&self) -> Option<&Index> {
        static INDEX: OnceLock<Index> = OnceLock::new();
        let firmware = self.firmware?;
        Some(INDEX.get_or_init(|| Index::new((firmware.program)(), None)))
    }
}
