//! Writing values one after another, and reading them back.

use std::any::Any;
use std::collections::VecDeque;

use crate::base::error::{Error, Result};

/// The version of the format that is written.
pub(crate) const FORMAT_VERSION: u32 = 2;

/// The tag that ends a struct's fields.
const END: u8 = 0;

pub(crate) trait Saved: Sized {
    fn write(&self, out: &mut Writer);
    fn read(input: &mut Reader) -> Result<Self>;
}

/// A type whose bytes every later release reads. It can hold only others of its sort.
pub(crate) trait Durable: Saved {}

pub(crate) fn damaged(problem: &'static str) -> Error {
    Error::DamagedSave { problem }
}

pub(crate) fn require(holds: bool, otherwise: &'static str) -> Result<()> {
    if holds { Ok(()) } else { Err(damaged(otherwise)) }
}

#[derive(Default)]
pub(crate) struct Writer {
    pub bytes: Vec<u8>,
}

impl Writer {
    pub fn put(&mut self, value: &impl Saved) -> &mut Self {
        value.write(self);
        self
    }

    /// As [`put`](Self::put), inside a durable value.
    pub fn keep(&mut self, value: &impl Durable) -> &mut Self {
        self.put(value)
    }

    pub fn tag(&mut self, tag: u8) -> &mut Self {
        self.bytes.push(tag);
        self
    }

    /// One field of a durable struct. Tags count up from 1, and [`end`](Self::end) follows the last.
    pub fn field(&mut self, tag: u8, value: &impl Durable) -> &mut Self {
        self.tag(tag).put(value)
    }

    pub fn end(&mut self) {
        self.tag(END);
    }

    /// As a `Vec` of them is written.
    pub fn list<'a, T: Saved + 'a>(
        &mut self,
        items: impl ExactSizeIterator<Item = &'a T>,
    ) -> &mut Self {
        self.put(&items.len());
        items.fold(self, Self::put)
    }

    /// LEB128: seven bits to a byte, lowest first. The top bit says that more follow.
    pub(super) fn whole(&mut self, mut value: u64) {
        while value >= 0x80 {
            self.bytes.push(value as u8 | 0x80);
            value >>= 7;
        }
        self.bytes.push(value as u8);
    }
}

/// For each kind of the loading world, the behaviors that hold a game's code, which no file can. They
/// stand in for the saved ones.
pub(crate) type StandIns = VecDeque<Vec<Box<dyn Any>>>;

pub(crate) struct Reader<'a> {
    bytes: &'a [u8],
    /// How many kinds the world has, once that is read, and how many its handles so far need.
    pub kinds: Option<usize>,
    pub kinds_named: usize,
    /// The first are for the kind that is being read.
    pub stand_ins: StandIns,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, kinds: None, kinds_named: 0, stand_ins: StandIns::new() }
    }

    pub fn get<T: Saved>(&mut self) -> Result<T> {
        T::read(self)
    }

    /// Passes over `tag`, if that comes next.
    fn takes(&mut self, tag: u8) -> bool {
        self.bytes.strip_prefix(&[tag]).map(|rest| self.bytes = rest).is_some()
    }

    /// Passes over the tag of a field that must come next.
    pub fn expect(&mut self, tag: u8) -> Result<&mut Self> {
        require(self.takes(tag), "a field is missing").map(|()| self)
    }

    pub fn field<T: Durable>(&mut self, tag: u8) -> Result<T> {
        self.expect(tag)?.get()
    }

    /// A field that files of earlier releases lack.
    pub fn field_or<T: Durable>(&mut self, tag: u8, default: T) -> Result<T> {
        if self.takes(tag) { self.get() } else { Ok(default) }
    }

    /// Refuses any further field, since dropping it would change the game in silence.
    pub fn end(&mut self) -> Result<()> {
        if self.get::<u8>()? == END { Ok(()) } else { Err(self.unknown_tag()) }
    }

    /// The file's checksum was right, so a later release wrote the tag.
    pub fn unknown_tag(&self) -> Error {
        Error::NewerSave { version: FORMAT_VERSION, newest: FORMAT_VERSION }
    }

    pub fn raw<const N: usize>(&mut self) -> Result<[u8; N]> {
        let (raw, rest) =
            self.bytes.split_first_chunk().ok_or(damaged("it ends in the middle of a value"))?;
        self.bytes = rest;
        Ok(*raw)
    }

    pub(super) fn whole(&mut self) -> Result<u64> {
        let mut value = 0;
        for shift in (0..64).step_by(7) {
            let [byte] = self.raw()?;
            value |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(value);
            }
        }
        Err(damaged("a whole number is too long"))
    }

    /// The length of a list. Each item takes a byte or more, so no file makes much more than it holds.
    pub fn count(&mut self, limit: usize) -> Result<usize> {
        let count: usize = self.get()?;
        require(count <= limit.min(self.bytes.len()), "a list is too long").map(|()| count)
    }

    /// A list of at most `limit` items.
    pub fn list<T: Saved>(&mut self, limit: usize) -> Result<Vec<T>> {
        let mut items = Vec::new();
        for _ in 0..self.count(limit)? {
            items.push(self.get()?);
        }
        Ok(items)
    }

    /// The next of the [`stand_ins`](Self::stand_ins) of this type, if it `suits`.
    pub fn stand_in<T: Any>(&mut self, what: &str, suits: impl Fn(&T) -> bool) -> Result<T> {
        let found = self.stand_ins.front_mut().and_then(|own| {
            own.remove(own.iter().position(|known| known.is::<T>())?).downcast().ok()
        });
        found.map(|found| *found).filter(suits).ok_or_else(|| Error::ForeignSave {
            problem: format!("one of its kinds has {what} that the same kind here lacks"),
        })
    }

    /// What has not been read yet.
    pub fn rest(&self) -> &'a [u8] {
        self.bytes
    }

    pub fn finish(&self) -> Result<()> {
        require(self.bytes.is_empty(), "it holds more than a world")
    }
}
