//! The soft switches as one table, which drives decoding, the switch panel and the disassembler's names.
//!
//! Source: *Apple IIe Technical Reference Manual*, chapters 2 and 4. IOUDIS and RDDHIRES, which it lists, exist only on a IIc.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Where a switch is turned off and on, and where bit 7 tells its state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Addresses {
    pub off: u16,
    pub on: u16,
    pub status: Option<u16>,
}

impl fmt::Display for Addresses {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "off ${:04X}, on ${:04X}", self.off, self.on)?;
        if let Some(status) = self.status {
            write!(f, ", read ${status:04X}")?;
        }
        Ok(())
    }
}

struct Row {
    name: &'static str,
    addresses: Addresses,
    /// What listings call the off, on and status addresses.
    labels: [&'static str; 3],
    description: &'static str,
}

macro_rules! switches {
    ($($switch:ident $name:literal $off:literal $on:literal $status:expr, $description:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub enum Switch {
            $(#[doc = $description] #[serde(rename = $name)] $switch,)*
        }

        impl Switch {
            pub const ALL: [Self; TABLE.len()] = [$(Self::$switch),*];
        }

        const TABLE: &[Row] = &[$(Row {
            name: $name,
            addresses: Addresses { off: $off, on: $on, status: $status },
            labels: [concat!($name, "OFF"), concat!($name, "ON"), concat!("RD", $name)],
            description: $description,
        }),*];
    };
}

switches! {
    Store80 "80STORE" 0xC000 0xC001 Some(0xC018),
        "PAGE2 picks main or auxiliary memory for display page 1, and no longer picks the page shown.";
    RamRd "RAMRD" 0xC002 0xC003 Some(0xC013), "Reads of $0200-$BFFF come from auxiliary memory.";
    RamWrt "RAMWRT" 0xC004 0xC005 Some(0xC014), "Writes to $0200-$BFFF go to auxiliary memory.";
    IntCxRom "INTCXROM" 0xC006 0xC007 Some(0xC015), "The internal ROM hides the cards' ROMs at $C100-$CFFF.";
    AltZp "ALTZP" 0xC008 0xC009 Some(0xC016), "The zero page, the stack and the language card are the auxiliary ones.";
    SlotC3Rom "SLOTC3ROM" 0xC00A 0xC00B Some(0xC017), "$C300-$C3FF belongs to slot 3, not to the 80-column firmware.";
    Col80 "80COL" 0xC00C 0xC00D Some(0xC01F), "Auxiliary and main bytes are shown in turn, for 80 columns.";
    AltCharSet "ALTCHARSET" 0xC00E 0xC00F Some(0xC01E), "Text has MouseText and inverse lower case, and never flashes.";
    Text "TEXT" 0xC050 0xC051 Some(0xC01A), "The whole screen shows text.";
    Mixed "MIXED" 0xC052 0xC053 Some(0xC01B), "Four lines of text are shown below the graphics.";
    Page2 "PAGE2" 0xC054 0xC055 Some(0xC01C),
        "Page 2 is shown; or, with 80STORE on, the CPU reaches the auxiliary half of page 1.";
    Hires "HIRES" 0xC056 0xC057 Some(0xC01D), "Graphics are hi-res, not lo-res, and 80STORE covers $2000-$3FFF too.";
    Dhires "DHIRES" 0xC05F 0xC05E None, "With 80COL on, graphics have double resolution.";
    An0 "AN0" 0xC058 0xC059 None, "The game port's output 0 is high.";
    An1 "AN1" 0xC05A 0xC05B None, "The game port's output 1 is high.";
    An2 "AN2" 0xC05C 0xC05D None, "The game port's output 2 is high.";
    Bank2 "BANK2" 0xC088 0xC080 Some(0xC011), "The language card has bank 2, not bank 1, at $D000-$DFFF.";
    LcRead "LCREAD" 0xC082 0xC083 Some(0xC012), "Reads of $D000-$FFFF come from the language card, not from ROM.";
    LcWrite "LCWRITE" 0xC080 0xC081 None, "Writes to $D000-$FFFF go to the language card.";
    PreWrite "PREWRITE" 0xC080 0xC081 None, "One more read of an odd address in $C080-$C08F turns LCWRITE on.";
    IntC8Rom "INTC8ROM" 0xCFFF 0xC300 None, "The 80-column firmware holds $C800-$CFFF.";
}

impl Switch {
    pub const fn name(self) -> &'static str {
        TABLE[self as usize].name
    }

    /// A sentence on what it does while it is on.
    pub const fn description(self) -> &'static str {
        TABLE[self as usize].description
    }

    pub const fn addresses(self) -> Addresses {
        TABLE[self as usize].addresses
    }
}

/// The state of every switch.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "Vec<Switch>", from = "Vec<Switch>")]
pub struct Switches(u32);

impl Switches {
    #[inline(always)]
    pub const fn get(self, switch: Switch) -> bool {
        self.0 >> switch as u32 & 1 != 0
    }

    #[inline(always)]
    pub const fn with(self, switch: Switch, on: bool) -> Self {
        Self(self.0 & !(1 << switch as u32) | (on as u32) << switch as u32)
    }
}

/// These on, and the rest off.
impl FromIterator<Switch> for Switches {
    fn from_iter<I: IntoIterator<Item = Switch>>(on: I) -> Self {
        on.into_iter().fold(Self::default(), |switches, switch| {
            switches.with(switch, true)
        })
    }
}

/// Those that are on.
impl From<Switches> for Vec<Switch> {
    fn from(switches: Switches) -> Self {
        Switch::ALL
            .into_iter()
            .filter(|&switch| switches.get(switch))
            .collect()
    }
}

impl From<Vec<Switch>> for Switches {
    fn from(on: Vec<Switch>) -> Self {
        on.into_iter().collect()
    }
}

impl fmt::Debug for Switches {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_set().entries(Vec::from(*self)).finish()
    }
}

/// What an address in `$C000-$C07F` has to do with a switch.
#[derive(Clone, Copy)]
pub(crate) enum Role {
    Sets(Switch, bool),
    Reports(Switch),
}

#[inline(always)]
pub(crate) fn role(address: u16) -> Option<Role> {
    const ROLES: [Option<Role>; 0x80] = {
        let mut roles = [None; 0x80];
        let mut row = 0;
        while row < TABLE.len() {
            let (switch, Addresses { off, on, status }) = (Switch::ALL[row], TABLE[row].addresses);
            if on < 0xC080 {
                roles[off as usize - 0xC000] = Some(Role::Sets(switch, false));
                roles[on as usize - 0xC000] = Some(Role::Sets(switch, true));
            }
            if let Some(status) = status {
                roles[status as usize - 0xC000] = Some(Role::Reports(switch));
            }
            row += 1;
        }
        roles
    };
    *ROLES.get(usize::from(address ^ 0xC000))?
}

/// What a listing calls an address when it is read or written.
pub fn io_name(address: u16, write: bool) -> Option<&'static str> {
    const LANGUAGE_CARD: [[&str; 4]; 2] = [
        ["LCREAD2", "LCWRITE2", "LCOFF2", "LCBANK2"],
        ["LCREAD1", "LCWRITE1", "LCOFF1", "LCBANK1"],
    ];
    const GAME_PORT: [&str; 8] = [
        "TAPEIN", "BUTN0", "BUTN1", "BUTN2", "PADDL0", "PADDL1", "PADDL2", "PADDL3",
    ];
    #[rustfmt::skip]
    const DISK_II: [&str; 16] = [
        "PHASE0OFF", "PHASE0ON", "PHASE1OFF", "PHASE1ON", "PHASE2OFF", "PHASE2ON", "PHASE3OFF", "PHASE3ON",
        "MOTOROFF", "MOTORON", "DRIVE1", "DRIVE2", "Q6L", "Q6H", "Q7L", "Q7H",
    ];
    let low = usize::from(address & 0xF);
    Some(match address {
        0xC000..0xC010 if !write => "KBD",
        0xC010..0xC020 if write || address == 0xC010 => "KBDSTRB",
        0xC019 => "RDVBLBAR",
        0xC020 => "TAPEOUT",
        0xC030..0xC040 => "SPKR",
        0xC040 => "STROBE",
        0xC060..0xC070 => GAME_PORT[low % 8],
        0xC070 => "PTRIG",
        0xC080..0xC090 => LANGUAGE_CARD[low / 8][low % 4],
        0xC0E0..0xC0F0 => DISK_II[low],
        0xCFFF => "CLRROM",
        _ => match role(address)? {
            Role::Sets(switch, on) => TABLE[switch as usize].labels[usize::from(on)],
            Role::Reports(switch) => TABLE[switch as usize].labels[2],
        },
    })
}
