//! A priority as a list of words, for text formats that have no infinity or NaN, such as JSON.
//!
//! Each number in the priority is one word, and so is the name of each enum variant. Tuples and structs add none. The
//! priority's own `Serialize` and `Deserialize` are used, so this works for a user's type too.

use super::List;
use alloc::string::{String, ToString};
use alloc::vec::{self, Vec};
use core::fmt::Display;
use core::str::FromStr;
use serde::de::value::{Error, StringDeserializer};
use serde::de::{self, DeserializeSeed, Error as _, Visitor};
use serde::ser::{self, Impossible};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub(super) struct Spelled<P>(pub(super) P);

/// Whether these priorities must be spelled for this serializer, and can be.
pub(super) fn needs_spelling<P: Serialize>(
    serializer: &impl Serializer,
    mut priorities: impl Iterator<Item = P>,
) -> bool {
    let mut writer = Writer { words: None, is_finite: true };
    serializer.is_human_readable()
        && priorities.all(|priority| priority.serialize(&mut writer).is_ok())
        && !writer.is_finite
}

impl<P: Serialize> Serialize for Spelled<P> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut words = Vec::new();
        self.0.serialize(&mut Writer { words: Some(&mut words), is_finite: true }).map_err(ser::Error::custom)?;
        words.serialize(serializer)
    }
}

impl<'de, P: Deserialize<'de>> Deserialize<'de> for Spelled<P> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut reader = Reader(List::deserialize(deserializer)?.0.into_iter());
        let priority = P::deserialize(&mut reader).map_err(D::Error::custom)?;
        match reader.0.next() {
            Some(word) => Err(D::Error::custom(format_args!("a priority has the extra word {word:?}"))),
            None => Ok(Self(priority)),
        }
    }
}

/// Without `words`, it only looks for a float that is not finite.
struct Writer<'a> {
    words: Option<&'a mut Vec<String>>,
    is_finite: bool,
}

impl Writer<'_> {
    fn write(&mut self, word: impl Display) -> Result<&mut Self, Error> {
        self.words.iter_mut().for_each(|words| words.push(word.to_string()));
        Ok(self)
    }
}

fn unspellable() -> Error {
    Error::custom("a spelled priority cannot hold a list, a map, a skipped field or a value of any type")
}

/// Each entry is a method, its arguments, what it returns, and its body.
macro_rules! methods {
    ($self:ident; $($method:ident($($argument:tt: $type:ty),*) -> $result:ty = $body:expr;)+) => {$(
        fn $method($self, $($argument: $type),*) -> Result<$result, Error> {
            $body
        }
    )+};
}

macro_rules! write_numbers {
    ($($method:ident: $type:ty),+; $($float_method:ident: $float:ty),+) => {
        methods!(self; $($method(value: $type) -> () = self.write(value).map(drop);)+);
        methods!(self; $($float_method(value: $float) -> () = {
            self.is_finite &= value.is_finite();
            match value.is_nan() {
                true => self.write(format_args!("NaN:{:x}", value.to_bits())).map(drop),
                false => self.write(format_args!("{value:?}")).map(drop),
            }
        };)+);
    };
}

type Name = &'static str;

impl Serializer for &mut Writer<'_> {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Impossible<(), Error>;
    type SerializeMap = Impossible<(), Error>;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    write_numbers!(
        serialize_bool: bool, serialize_char: char, serialize_str: &str, serialize_u8: u8, serialize_u16: u16,
        serialize_u32: u32, serialize_u64: u64, serialize_i8: i8, serialize_i16: i16, serialize_i32: i32,
        serialize_i64: i64; serialize_f32: f32, serialize_f64: f64
    );

    methods! { self;
        serialize_unit() -> () = Ok(());
        serialize_unit_struct(_: Name) -> () = Ok(());
        serialize_none() -> () = self.write(false).map(drop);
        serialize_unit_variant(_: Name, _: u32, variant: Name) -> () = self.write(variant).map(drop);
        serialize_tuple(_: usize) -> Self = Ok(self);
        serialize_tuple_struct(_: Name, _: usize) -> Self = Ok(self);
        serialize_struct(_: Name, _: usize) -> Self = Ok(self);
        serialize_tuple_variant(_: Name, _: u32, variant: Name, _: usize) -> Self = self.write(variant);
        serialize_struct_variant(_: Name, _: u32, variant: Name, _: usize) -> Self = self.write(variant);
        serialize_seq(_: Option<usize>) -> Self::SerializeSeq = Err(unspellable());
        serialize_map(_: Option<usize>) -> Self::SerializeMap = Err(unspellable());
        serialize_bytes(_: &[u8]) -> () = Err(unspellable());
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<(), Error> {
        value.serialize(self.write(true)?)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: Name, value: &T) -> Result<(), Error> {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: Name,
        _: u32,
        variant: Name,
        value: &T,
    ) -> Result<(), Error> {
        value.serialize(self.write(variant)?)
    }
}

macro_rules! write_fields {
    ($($trait:ident: $method:ident($($name:ty)?)),+) => {$(
        impl ser::$trait for &mut Writer<'_> {
            type Ok = ();
            type Error = Error;

            fn $method<T: Serialize + ?Sized>(&mut self, $(_: $name,)? value: &T) -> Result<(), Error> {
                value.serialize(&mut **self)
            }

            $(fn skip_field(&mut self, _: $name) -> Result<(), Error> {
                Err(unspellable())
            })?

            fn end(self) -> Result<(), Error> {
                Ok(())
            }
        }
    )+};
}

write_fields!(
    SerializeTuple: serialize_element(), SerializeTupleStruct: serialize_field(),
    SerializeTupleVariant: serialize_field(), SerializeStruct: serialize_field(Name),
    SerializeStructVariant: serialize_field(Name)
);

struct Reader(vec::IntoIter<String>);

impl Reader {
    fn read<T: FromStr>(&mut self) -> Result<T, Error> {
        self.read_with(|word| word.parse().ok())
    }

    fn read_with<T>(&mut self, parse: impl FnOnce(&str) -> Option<T>) -> Result<T, Error> {
        let word = self.0.next().ok_or_else(|| Error::custom("a priority has too few words"))?;
        let expected = core::any::type_name::<T>();
        parse(&word).ok_or_else(|| Error::custom(format_args!("a priority has {word:?}, where it needs a {expected}")))
    }
}

macro_rules! read_numbers {
    ($($method:ident: $visit:ident),+; $($float_method:ident: $visit_float:ident($float:ty, $bits:ty)),+) => {
        $(fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            visitor.$visit(self.read()?)
        })+
        $(fn $float_method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            visitor.$visit_float(self.read_with(|word| match word.strip_prefix("NaN:") {
                Some(bits) => <$bits>::from_str_radix(bits, 16).ok().map(<$float>::from_bits).filter(|nan| nan.is_nan()),
                None => word.parse().ok(),
            })?)
        })+
    };
}

impl<'de> Deserializer<'de> for &mut Reader {
    type Error = Error;

    read_numbers!(
        deserialize_bool: visit_bool, deserialize_char: visit_char, deserialize_str: visit_string,
        deserialize_string: visit_string, deserialize_u8: visit_u8, deserialize_u16: visit_u16, deserialize_u32: visit_u32,
        deserialize_u64: visit_u64, deserialize_i8: visit_i8, deserialize_i16: visit_i16, deserialize_i32: visit_i32,
        deserialize_i64: visit_i64; deserialize_f32: visit_f32(f32, u32), deserialize_f64: visit_f64(f64, u64)
    );

    serde::forward_to_deserialize_any!(bytes byte_buf seq map identifier ignored_any);

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Error> {
        Err(unspellable())
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, _: Name, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.read()? { visitor.visit_some(self) } else { visitor.visit_none() }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: Name, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_seq(Fields(self, len))
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(self, _: Name, len: usize, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_seq(Fields(self, len))
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: Name, fields: &[Name], visitor: V) -> Result<V::Value, Error> {
        visitor.visit_seq(Fields(self, fields.len()))
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: Name, _: &[Name], visitor: V) -> Result<V::Value, Error> {
        visitor.visit_enum(self)
    }
}

/// This many more fields of a tuple or a struct.
struct Fields<'a>(&'a mut Reader, usize);

impl<'de> de::SeqAccess<'de> for Fields<'_> {
    type Error = Error;

    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>, Error> {
        let Some(left) = self.1.checked_sub(1) else { return Ok(None) };
        self.1 = left;
        seed.deserialize(&mut *self.0).map(Some)
    }
}

impl<'de> de::EnumAccess<'de> for &mut Reader {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Result<(T::Value, Self), Error> {
        Ok((seed.deserialize(StringDeserializer::new(self.read()?))?, self))
    }
}

impl<'de> de::VariantAccess<'de> for &mut Reader {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        Ok(())
    }

    fn newtype_variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Result<T::Value, Error> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_seq(Fields(self, len))
    }

    fn struct_variant<V: Visitor<'de>>(self, fields: &[Name], visitor: V) -> Result<V::Value, Error> {
        visitor.visit_seq(Fields(self, fields.len()))
    }
}
