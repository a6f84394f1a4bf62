//! Choosing vector instructions at run time.

use super::real::Real;

/// The vector instructions that a world steps with. All of them give the same bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Simd {
    /// One agent at a time, on any processor.
    Scalar,
    /// 128-bit vectors, on x86.
    Sse2,
    /// 256-bit vectors, on x86.
    Avx2,
    /// Up to 512-bit vectors with mask registers, on x86.
    Avx512,
    /// 128-bit vectors, on 64-bit ARM.
    Neon,
    /// 128-bit vectors, in WebAssembly built with `simd128`.
    Wasm,
}

/// Work that is written once for any number of lanes.
pub(crate) trait Kernel {
    /// The arguments carry no value: they prove that the processor has lanes of their types.
    ///
    /// `narrow` suits the neighbor pass, where more agents of a row would lie too far apart to
    /// share neighbors. `wide` suits steering, where it hides the latency of roots and divisions.
    fn run<N: Real, W: Real>(self, narrow: N, wide: W);
}

impl Simd {
    /// The fastest that this processor has.
    pub fn best() -> Self {
        Self::available().last().unwrap_or(Self::Scalar)
    }

    /// All that this processor has, slowest first. An unoptimized build of the engine has only
    /// `Scalar`, which is then three times as fast as vectors and far quicker to compile.
    pub fn available() -> impl Iterator<Item = Self> {
        struct Nothing;
        impl Kernel for Nothing {
            fn run<N: Real, W: Real>(self, _: N, _: W) {}
        }
        [Self::Scalar, Self::Sse2, Self::Avx2, Self::Avx512, Self::Neon, Self::Wasm]
            .into_iter()
            .filter(|simd| simd.run(Nothing))
    }

    /// Its name in lower case, such as `"avx2"`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Scalar => "scalar",
            Self::Sse2 => "sse2",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
            Self::Neon => "neon",
            Self::Wasm => "wasm",
        }
    }

    /// Runs `kernel` and returns true, if the processor has these instructions.
    pub(crate) fn run(self, kernel: impl Kernel) -> bool {
        #[allow(unused_macros, reason = "some processors have no vector instructions")]
        macro_rules! run_on {
            ($detect:ident, $narrow:ident, $wide:ident) => {
                if cfg!(unoptimized) {
                    None
                } else {
                    fearless_simd::Level::new().$detect().map(|token| {
                        use super::wide;
                        kernel
                            .run(wide::$narrow::Lanes::new(token), wide::$wide::Lanes::new(token));
                    })
                }
            };
        }
        let ran = match self {
            // The npm package is built so: it always has vectors, and every byte of it is downloaded.
            Self::Scalar if !cfg!(vectors_only) => {
                kernel.run(0.0_f32, 0.0_f32);
                Some(())
            }
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Sse2 => run_on!(as_sse2, sse2, sse2),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Avx2 => run_on!(as_avx2, avx2, avx2_twice),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Avx512 => run_on!(as_avx512, avx512_half, avx512),
            #[cfg(target_arch = "aarch64")]
            Self::Neon => run_on!(as_neon, neon, neon),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Self::Wasm => run_on!(as_wasm_simd128, wasm, wasm),
            _ => None,
        };
        ran.is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn minimum_and_maximum_agree_on_signed_zeros_and_nan() {
        struct Agrees;
        impl Kernel for Agrees {
            fn run<N: Real, W: Real>(self, narrow: N, wide: W) {
                agrees(narrow);
                agrees(wide);
            }
        }
        fn agrees<R: Real>(lanes: R) {
            let odd = std::hint::black_box([0.0, -0.0, 1.0, f32::NAN]);
            for (one, other) in odd.into_iter().flat_map(|one| odd.map(|other| (one, other))) {
                let found = [lanes.splat(one).at_most(other), lanes.splat(one).at_least(other)];
                let expected =
                    [if one < other { one } else { other }, if one > other { one } else { other }];
                assert_eq!(found.map(|all| all.lane(0).to_bits()), expected.map(f32::to_bits));
            }
            // Against a constant, the compiler is tempted to use other instructions.
            assert_eq!(lanes.splat(odd[1]).at_most(0.0).lane(0).to_bits(), 0);
        }
        Simd::available().for_each(|simd| assert!(simd.run(Agrees)));
    }
}
