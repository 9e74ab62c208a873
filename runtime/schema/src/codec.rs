//! The byte form of a description.
//!
//! It lives only inside an expansion, which the same version of this crate reads, so it carries
//! no version and a failure to decode is a bug.

/// Data with a byte form.
pub trait Codec: Sized {
    /// Appends the byte form.
    fn write(&self, out: &mut Vec<u8>);

    /// Takes one value from the front of `input`.
    fn read(input: &mut &[u8]) -> Option<Self>;

    /// The byte form.
    fn encode(&self) -> Vec<u8> {
        let mut out = Vec::new();
        self.write(&mut out);
        out
    }

    /// The value that [`Codec::encode`] turned into exactly these bytes.
    fn decode(mut bytes: &[u8]) -> Option<Self> {
        Self::read(&mut bytes).filter(|_| bytes.is_empty())
    }
}

/// Declares structs and enums together with their [`Codec`]. A variant has no fields, one unnamed
/// field, or named fields.
macro_rules! described {
    () => {};
    (
        $(#[$meta:meta])* pub struct $name:ident {
            $($(#[$field_meta:meta])* pub $field:ident: $ty:ty),* $(,)?
        }
        $($rest:tt)*
    ) => {
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        $(#[$meta])*
        pub struct $name { $($(#[$field_meta])* pub $field: $ty),* }

        impl $crate::Codec for $name {
            fn write(&self, out: &mut Vec<u8>) {
                $($crate::Codec::write(&self.$field, out);)*
            }

            fn read(input: &mut &[u8]) -> Option<Self> {
                Some(Self { $($field: $crate::Codec::read(input)?),* })
            }
        }
        described!($($rest)*);
    };
    (
        $(#[$meta:meta])* pub enum $name:ident {
            $(
                $(#[$variant_meta:meta])* $variant:ident
                $(($payload:ty))?
                $({ $($(#[$field_meta:meta])* $field:ident: $ty:ty),* $(,)? })?
            ),* $(,)?
        }
        $($rest:tt)*
    ) => {
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        $(#[$meta])*
        pub enum $name {
            $($(#[$variant_meta])* $variant $(($payload))? $({ $($(#[$field_meta])* $field: $ty),* })?),*
        }

        const _: () = {
            enum Tag { $($variant),* }

            impl $crate::Codec for $name {
                fn write(&self, out: &mut Vec<u8>) {
                    match self {$(
                        Self::$variant $((bind!(payload: $payload)))? $({ $($field),* })? => {
                            out.push(Tag::$variant as u8);
                            $(<$payload as $crate::Codec>::write(payload, out);)?
                            $($($crate::Codec::write($field, out);)*)?
                        }
                    )*}
                }

                fn read(input: &mut &[u8]) -> Option<Self> {
                    let tag = <u8 as $crate::Codec>::read(input)?;
                    $(if tag == Tag::$variant as u8 {
                        return Some(Self::$variant
                            $((<$payload as $crate::Codec>::read(input)?))?
                            $({ $($field: $crate::Codec::read(input)?),* })?);
                    })*
                    None
                }
            }
        };
        described!($($rest)*);
    };
}

/// A pattern that binds `$name`. The type only drives a repetition in [`described`].
macro_rules! bind {
    ($name:ident: $ty:ty) => {
        $name
    };
}

impl Codec for u8 {
    fn write(&self, out: &mut Vec<u8>) {
        out.push(*self);
    }

    fn read(input: &mut &[u8]) -> Option<Self> {
        input.split_off_first().copied()
    }
}

/// Seven bits a byte, low bits first.
impl Codec for u64 {
    fn write(&self, out: &mut Vec<u8>) {
        let mut rest = *self;
        while rest >= 0x80 {
            out.push(rest as u8 | 0x80);
            rest >>= 7;
        }
        out.push(rest as u8);
    }

    fn read(input: &mut &[u8]) -> Option<Self> {
        let mut value = 0;
        for shift in (0..u64::BITS).step_by(7) {
            let byte = u8::read(input)?;
            value |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Some(value);
            }
        }
        None
    }
}

macro_rules! through_u64 {
    ($($ty:ty),*) => {$(
        impl Codec for $ty {
            fn write(&self, out: &mut Vec<u8>) {
                (*self as u64).write(out);
            }

            fn read(input: &mut &[u8]) -> Option<Self> {
                u64::read(input).map(|value| value as $ty)
            }
        }
    )*};
}
through_u64!(u16, u32, usize, i32, i64);

/// Zigzag, so that small negative numbers stay short.
impl Codec for i128 {
    fn write(&self, out: &mut Vec<u8>) {
        let bits = ((self << 1) ^ (self >> 127)) as u128;
        (bits as u64, (bits >> 64) as u64).write(out);
    }

    fn read(input: &mut &[u8]) -> Option<Self> {
        let (low, high) = <(u64, u64)>::read(input)?;
        let bits = u128::from(high) << 64 | u128::from(low);
        Some((bits >> 1) as Self ^ -((bits & 1) as Self))
    }
}

impl Codec for bool {
    fn write(&self, out: &mut Vec<u8>) {
        out.push(u8::from(*self));
    }

    fn read(input: &mut &[u8]) -> Option<Self> {
        u8::read(input).map(|byte| byte != 0)
    }
}

impl Codec for String {
    fn write(&self, out: &mut Vec<u8>) {
        self.len().write(out);
        out.extend_from_slice(self.as_bytes());
    }

    fn read(input: &mut &[u8]) -> Option<Self> {
        let len = usize::read(input)?;
        String::from_utf8(input.split_off(..len)?.to_vec()).ok()
    }
}

impl<T: Codec> Codec for Vec<T> {
    fn write(&self, out: &mut Vec<u8>) {
        self.len().write(out);
        for item in self {
            item.write(out);
        }
    }

    fn read(input: &mut &[u8]) -> Option<Self> {
        // Most lists are short, and `collect` would leave them several times too large.
        let len = usize::read(input)?;
        let mut items = Vec::with_capacity(len.min(input.len()));
        for _ in 0..len {
            items.push(T::read(input)?);
        }
        Some(items)
    }
}

impl<T: Codec> Codec for Option<T> {
    fn write(&self, out: &mut Vec<u8>) {
        self.is_some().write(out);
        if let Some(value) = self {
            value.write(out);
        }
    }

    fn read(input: &mut &[u8]) -> Option<Self> {
        if bool::read(input)? { T::read(input).map(Some) } else { Some(None) }
    }
}

impl<T: Codec> Codec for Box<T> {
    fn write(&self, out: &mut Vec<u8>) {
        T::write(self, out);
    }

    fn read(input: &mut &[u8]) -> Option<Self> {
        T::read(input).map(Box::new)
    }
}

impl<A: Codec, B: Codec> Codec for (A, B) {
    fn write(&self, out: &mut Vec<u8>) {
        self.0.write(out);
        self.1.write(out);
    }

    fn read(input: &mut &[u8]) -> Option<Self> {
        Some((A::read(input)?, B::read(input)?))
    }
}

#[cfg(test)]
mod tests {
    use super::Codec;

    described! {
        pub enum Tree {
            Leaf,
            Text(String),
            Fork { weight: i64, limbs: Vec<(Option<u32>, Box<Tree>)> },
        }
    }

    #[test]
    fn only_the_whole_encoding_decodes() {
        let limbs =
            vec![(None, Box::new(Tree::Leaf)), (Some(300), Box::new(Tree::Text("ñ".into())))];
        let tree = Tree::Fork { weight: i64::MIN, limbs };
        let bytes = tree.encode();
        assert_eq!(Tree::decode(&bytes), Some(tree));
        assert!((0..bytes.len()).all(|len| Tree::decode(&bytes[..len]).is_none()));
        assert_eq!(Tree::decode(&[bytes, vec![0]].concat()), None);
    }
}
