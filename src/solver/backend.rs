//! The instruction sets that the kernel is compiled for.

use std::str::FromStr;

use crate::named::named_enum;

named_enum! {
    /// An instruction set to solve with. All of them give the same results.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    #[non_exhaustive]
    pub enum Backend {
        // Fastest first.
        /// x86-64 with AVX-512, as on Ice Lake, Zen 4 and later.
        Avx512 = "avx512",
        /// x86-64 with AVX2.
        Avx2 = "avx2",
        /// x86-64 with SSE4.2.
        Sse42 = "sse4.2",
        /// Any x86-64.
        Sse2 = "sse2",
        /// 64-bit Arm.
        Neon = "neon",
        /// WebAssembly, if it is built with the target feature `simd128`.
        Simd128 = "simd128",
        /// Any CPU.
        Portable = "portable",
    }
}

/// Why a back end cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BackendError {
    /// No back end has this name.
    #[error("no back end is named {0:?}; this CPU has {names}", names = available_names())]
    Unknown(String),
    /// This CPU lacks the instructions.
    #[error("this CPU cannot run the {0} back end; it has {names}", names = available_names())]
    Unavailable(Backend),
}

fn available_names() -> String {
    Backend::available().map(Backend::name).collect::<Vec<_>>().join(", ")
}

impl Backend {
    /// The back ends that this CPU can run, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        Self::VARIANTS.into_iter().filter(|backend| backend.is_available())
    }

    /// The fastest back end that this CPU can run.
    pub fn best() -> Self {
        Self::available().next().unwrap_or(Self::Portable)
    }

    /// Whether this CPU can run it.
    pub fn is_available(self) -> bool {
        #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
        let level = fearless_simd::Level::new();
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => level.as_avx512().is_some(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => level.as_avx2().is_some(),
            #[cfg(target_arch = "x86_64")]
            Self::Sse42 => level.as_sse4_2().is_some(),
            #[cfg(target_arch = "x86_64")]
            Self::Sse2 => level.as_sse2().is_some(),
            #[cfg(target_arch = "aarch64")]
            Self::Neon => level.as_neon().is_some(),
            Self::Simd128 => cfg!(all(target_arch = "wasm32", target_feature = "simd128")),
            other => other == Self::Portable,
        }
    }
}

/// Takes a back end's [name](Backend::name), or `auto` for the [best](Backend::best).
impl FromStr for Backend {
    type Err = BackendError;

    fn from_str(name: &str) -> Result<Self, BackendError> {
        if name.eq_ignore_ascii_case("auto") {
            return Ok(Self::best());
        }
        Self::named(name).ok_or_else(|| BackendError::Unknown(name.to_owned()))
    }
}

/// The token of the instructions that the whole build may use.
#[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
pub fn baseline() -> fearless_simd::Fallback {
    fearless_simd::Fallback::new()
}

/// WebAssembly cannot choose at run time: a module with vector instructions loads only where they
/// are.
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
pub fn baseline() -> fearless_simd::WasmSimd128 {
    fearless_simd::WasmSimd128::assume_supported()
}

/// Evaluates `$body`, compiled for `$backend`'s instructions and with `$simd` as its token. A back
/// end that the CPU lacks falls back to the portable one.
macro_rules! with_isa {
    ($backend:expr, |$simd:ident| $body:expr) => {
        'done: {
            #[cfg(target_arch = "x86_64")]
            with_isa!(@try 'done, $backend, |$simd| $body;
                Avx512 as_avx512, Avx2 as_avx2, Sse42 as_sse4_2, Sse2 as_sse2);
            #[cfg(target_arch = "aarch64")]
            with_isa!(@try 'done, $backend, |$simd| $body; Neon as_neon);
            // Other processors have only this one, whatever was asked for.
            let _: Backend = $backend;
            break 'done with_isa!(@run $crate::solver::baseline(), |$simd| $body);
        }
    };
    (@try $done:lifetime, $backend:expr, |$simd:ident| $body:expr; $($Name:ident $token:ident),+) => {$(
        if $backend == Backend::$Name && let Some(token) = fearless_simd::Level::new().$token() {
            break $done with_isa!(@run token, |$simd| $body);
        }
    )+};
    (@run $token:expr, |$simd:ident| $body:expr) => {{
        let $simd = $token;
        fearless_simd::Simd::vectorize($simd, #[inline(always)] || $body)
    }};
}

pub(crate) use with_isa;
