//! Enums whose variants have names.

/// Defines an enum in which each variant stands beside its name and any aliases. It displays as
/// that name.
macro_rules! named_enum {
    (
        $(#[$attribute:meta])*
        pub enum $Enum:ident {
            $($(#[$its_attribute:meta])* $Variant:ident = $name:literal $(| $alias:literal)*,)+
        }
    ) => {
        $(#[$attribute])*
        pub enum $Enum {
            $($(#[$its_attribute])* $Variant,)+
        }

        #[allow(dead_code, reason = "not every enum is listed or parsed")]
        impl $Enum {
            /// Every variant, in the order of the definition.
            pub(crate) const VARIANTS: [Self; [$($name),+].len()] = [$(Self::$Variant),+];

            /// The name on the command line and in tables.
            #[inline]
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$Variant => $name,)+
                }
            }

            /// The variant with this name or alias, in any letter case.
            fn named(name: &str) -> Option<Self> {
                match name.to_ascii_lowercase().as_str() {
                    $($name $(| $alias)* => Some(Self::$Variant),)+
                    _ => None,
                }
            }

            /// Every name, for a message.
            fn names() -> String {
                [$($name),+].join(", ")
            }
        }

        impl std::fmt::Display for $Enum {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }
    };
}

pub(crate) use named_enum;
