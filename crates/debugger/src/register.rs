//! The CPU's registers by name.

use dhr_machine::Registers;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::Display)]
#[strum(serialize_all = "UPPERCASE", ascii_case_insensitive)]
pub enum Register {
    Pc,
    A,
    X,
    Y,
    S,
    P,
}

impl Register {
    #[inline]
    pub fn get(self, registers: Registers) -> u16 {
        match self {
            Self::Pc => registers.pc,
            Self::A => registers.a.into(),
            Self::X => registers.x.into(),
            Self::Y => registers.y.into(),
            Self::S => registers.s.into(),
            Self::P => registers.p.into(),
        }
    }

    pub fn set(self, registers: &mut Registers, value: u16) {
        match self {
            Self::Pc => registers.pc = value,
            Self::A => registers.a = value as u8,
            Self::X => registers.x = value as u8,
            Self::Y => registers.y = value as u8,
            Self::S => registers.s = value as u8,
            Self::P => registers.p = value as u8,
        }
    }
}
