//! Sixteen numbers worked on at once, in a form that the compiler turns into vector instructions.

use std::ops::{Add, AddAssign, Mul, Sub};

pub const LANES: usize = 16;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Lanes(pub [f32; LANES]);

impl Lanes {
    #[inline(always)]
    pub fn splat(value: f32) -> Self {
        Self([value; LANES])
    }

    #[inline(always)]
    pub fn load(from: &[f32], at: usize) -> Self {
        Self(*from[at..].first_chunk().expect("rows have margins"))
    }

    #[inline(always)]
    pub fn store(self, to: &mut [f32], at: usize) {
        to[at..at + LANES].copy_from_slice(&self.0);
    }

    /// Each lane held between 0 and 1.
    #[inline(always)]
    pub fn clipped(self) -> Self {
        // `clamp` would keep a NaN, which takes more instructions.
        self.zip(Self::splat(0.0), |a, b| if a > b { a } else { b })
            .zip(Self::splat(1.0), |a, b| if a < b { a } else { b })
    }

    /// The first lane that has the least value.
    #[inline(always)]
    pub fn least(self) -> usize {
        let least = self.0.into_iter().fold(f32::INFINITY, f32::min);
        let lane = self.0.iter().position(|&value| value <= least);
        lane.unwrap_or(0)
    }

    #[inline(always)]
    fn zip(mut self, other: Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        for lane in 0..LANES {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }
}

/// An operator between two sets of lanes, and between lanes and one number.
macro_rules! operator {
    ($name:ident, $method:ident) => {
        impl $name for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, f32::$method)
            }
        }

        impl $name<f32> for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: f32) -> Self {
                self.$method(Self::splat(other))
            }
        }
    };
}

operator!(Add, add);
operator!(Sub, sub);
operator!(Mul, mul);

impl AddAssign for Lanes {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}
