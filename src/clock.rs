//! The clock. The standard one panics in WebAssembly, so all but `cli` take this one.

#[cfg(ninefold_host_clock)]
pub use host::Instant;
#[cfg(not(ninefold_host_clock))]
pub use web_time::Instant;

/// The JavaScript package supplies the time itself, which spares it `wasm-bindgen`.
#[cfg(ninefold_host_clock)]
mod host {
    use std::time::Duration;

    #[allow(unsafe_code)]
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        safe fn milliseconds() -> f64;
    }

    #[derive(Clone, Copy, PartialEq, PartialOrd)]
    pub struct Instant(Duration);

    impl Instant {
        pub fn now() -> Self {
            Self(Duration::from_micros((milliseconds() * 1e3) as u64))
        }

        pub fn elapsed(self) -> Duration {
            Self::now().0.saturating_sub(self.0)
        }

        pub fn checked_add(self, time: Duration) -> Option<Self> {
            self.0.checked_add(time).map(Self)
        }
    }
}
