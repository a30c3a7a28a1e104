//! The status register, unpacked so that setting a flag is cheap, and the arithmetic that sets it.

pub const INTERRUPTS_OFF: u8 = 0x04;
pub const DECIMAL: u8 = 0x08;
pub const BREAK: u8 = 0x10;
pub const ALWAYS_SET: u8 = 0x20 | BREAK;

#[derive(Default)]
pub struct Flags {
    /// The last result: N is its sign, and Z is whether its low byte is zero.
    result: isize,
    pub carry: bool,
    pub overflow: bool,
    pub decimal: bool,
    pub interrupts_off: bool,
}

impl Flags {
    #[inline(always)]
    pub fn unpack(&mut self, p: u8) {
        self.test(!p & 0x02, p | 0x02);
        self.carry = p & 0x01 != 0;
        self.decimal = p & DECIMAL != 0;
        self.interrupts_off = p & INTERRUPTS_OFF != 0;
    }

    #[inline(always)]
    pub fn pack(&self) -> u8 {
        u8::from(self.negative()) << 7
            | u8::from(self.overflow) << 6
            | ALWAYS_SET
            | u8::from(self.decimal) << 3
            | u8::from(self.interrupts_off) << 2
            | u8::from(self.zero()) << 1
            | u8::from(self.carry)
    }

    #[inline(always)]
    pub fn negative(&self) -> bool {
        self.result < 0
    }

    #[inline(always)]
    pub fn zero(&self) -> bool {
        self.result as u8 == 0
    }

    /// Sets N and Z from a result, and returns that result.
    #[inline(always)]
    pub fn set_nz(&mut self, result: u8) -> u8 {
        self.result = (result as i8).into();
        result
    }

    /// Sets Z alone.
    #[inline(always)]
    pub fn set_z(&mut self, result: u8) {
        self.result = self.result & !0xFF | isize::from(result);
    }

    /// `BIT` of memory.
    #[inline(always)]
    pub fn test(&mut self, a: u8, value: u8) {
        self.result = i16::from_le_bytes([a & value, value]).into();
        self.overflow = value & 0x40 != 0;
    }

    #[inline(always)]
    pub fn compare(&mut self, register: u8, value: u8) {
        self.carry = register >= value;
        self.set_nz(register.wrapping_sub(value));
    }

    #[inline(always)]
    pub fn shift_left(&mut self, value: u8, incoming: bool) -> u8 {
        self.carry = value & 0x80 != 0;
        self.set_nz(value << 1 | u8::from(incoming))
    }

    #[inline(always)]
    pub fn shift_right(&mut self, value: u8, incoming: bool) -> u8 {
        self.carry = value & 1 != 0;
        self.set_nz(value >> 1 | u8::from(incoming) << 7)
    }

    #[inline(always)]
    pub fn add(&mut self, a: u8, value: u8) -> u8 {
        let sum = u16::from(a) + u16::from(value) + u16::from(self.carry);
        self.carry = sum > 0xFF;
        self.overflow = overflows(a, value, sum as u8);
        self.set_nz(sum as u8)
    }

    /// V comes from the sum before its high digit is corrected.
    #[inline(always)]
    pub fn add_decimal(&mut self, a: u8, value: u8) -> u8 {
        let low = (a & 0x0F) + (value & 0x0F) + u8::from(self.carry);
        let low = if low > 9 {
            (low + 6) & 0x0F | 0x10
        } else {
            low
        };
        let sum = u16::from(a & 0xF0) + u16::from(value & 0xF0) + u16::from(low);
        self.overflow = overflows(a, value, sum as u8);
        self.carry = sum >= 0xA0;
        self.set_nz((if self.carry { sum + 0x60 } else { sum }) as u8)
    }

    /// C and V come from the binary difference.
    #[inline(always)]
    pub fn subtract_decimal(&mut self, a: u8, value: u8) -> u8 {
        let low_borrows = a & 0x0F < (value & 0x0F) + u8::from(!self.carry);
        let difference = self.add(a, !value);
        self.set_nz(
            difference.wrapping_sub(u8::from(!self.carry) * 0x60 + u8::from(low_borrows) * 0x06),
        )
    }
}

#[inline(always)]
fn overflows(a: u8, b: u8, sum: u8) -> bool {
    (a ^ sum) & (b ^ sum) & 0x80 != 0
}
