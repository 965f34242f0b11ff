//! Gathers the values of a column as Parquet encodes them.
//!
//! The crate's own column writer takes a counted reference for each text, and hashes and compares
//! a game's values anew in each of its rows. That took a fifth of an export.

use std::iter::repeat_n;

use foldhash::HashMap;

use super::chunk::Packed;
use crate::select::{Kind, Value};

/// A column without a dictionary is compressed page by page, while each is still in the cache.
const PAGE_BYTES: usize = 128 << 10;
/// The places of numbers below this are looked up without hashing.
const SMALL: usize = 256;

pub(super) struct Column {
    kind: Kind,
    has_dictionary: bool,
    /// For each row, 1 if it has a value.
    presence: Vec<u8>,
    /// In the plain encoding: the dictionary or, without one, every value.
    plain: Vec<u8>,
    last_start: usize,
    /// How many more rows have the last value.
    repeats: usize,
    /// The places in the dictionary, of each row's value and of each text and number.
    places: Vec<u32>,
    texts: HashMap<Box<str>, u32>,
    words: HashMap<u64, u32>,
    numbers: HashMap<i64, u32>,
    small_numbers: [Option<u32>; SMALL],
    full_pages: Vec<Packed>,
    nulls: usize,
}

pub(super) struct Pages {
    pub dictionary: Option<Packed>,
    pub data: Vec<Packed>,
    pub nulls: usize,
    /// The least and the greatest of a column of integers.
    pub range: Option<(i64, i64)>,
}

impl Column {
    pub fn new(kind: Kind, wants_dictionary: bool) -> Self {
        Self {
            kind,
            has_dictionary: kind != Kind::Flag && (wants_dictionary || kind != Kind::Text),
            presence: Vec::new(),
            plain: Vec::new(),
            last_start: 0,
            repeats: 0,
            places: Vec::new(),
            texts: HashMap::default(),
            words: HashMap::default(),
            numbers: HashMap::default(),
            small_numbers: [None; SMALL],
            full_pages: Vec::new(),
            nulls: 0,
        }
    }

    #[inline(always)]
    pub fn push(&mut self, value: Value<&str>) {
        if self.repeats > 0 {
            self.add_repeats();
        }
        if !self.has_dictionary && self.plain.len() >= PAGE_BYTES {
            self.end_page();
        }
        self.presence.push(u8::from(!matches!(value, Value::Null)));
        self.last_start = self.plain.len();
        match value {
            Value::Null => {}
            Value::Flag(flag) => self.plain.push(flag.into()),
            Value::Integer(number) if self.kind == Kind::Integer => self.push_number(number),
            Value::Integer(whole) => self.push_number((whole as f64).to_bits() as i64),
            Value::Real(number) => self.push_number(number.to_bits() as i64),
            Value::Notation(word) if self.has_dictionary && word.len() <= 8 => self.push_word(word),
            Value::Text(text) | Value::Notation(text) | Value::Path(text) | Value::Words(text) => {
                self.push_text(text)
            }
        }
    }

    #[inline(always)]
    fn push_number(&mut self, bits: i64) {
        let known = usize::try_from(bits).ok().and_then(|small| *self.small_numbers.get(small)?);
        let place = known.unwrap_or_else(|| self.place_of(bits));
        self.places.push(place);
    }

    fn place_of(&mut self, bits: i64) -> u32 {
        let next = self.numbers.len() as u32;
        let place = *self.numbers.entry(bits).or_insert(next);
        if place == next {
            self.plain.extend_from_slice(&bits.to_le_bytes());
        }
        if let Ok(small @ ..SMALL) = usize::try_from(bits) {
            self.small_numbers[small] = Some(place);
        }
        place
    }

    /// Our own short words, such as moves, are looked up as numbers. None has a zero byte.
    #[inline(always)]
    fn push_word(&mut self, word: &str) {
        let key = packed(word.as_bytes());
        match self.words.get(&key) {
            Some(&place) => self.places.push(place),
            None => {
                self.push_text(word);
                self.words.extend(self.places.last().map(|&place| (key, place)));
            }
        }
    }

    fn push_text(&mut self, text: &str) {
        if self.has_dictionary {
            if let Some(&place) = self.texts.get(text) {
                return self.places.push(place);
            }
            self.places.push(self.texts.len() as u32);
            self.texts.insert(text.into(), self.texts.len() as u32);
        }
        self.plain.extend_from_slice(&(text.len() as u32).to_le_bytes());
        self.plain.extend_from_slice(text.as_bytes());
    }

    #[inline(always)]
    pub fn repeat(&mut self) {
        self.repeats += 1;
    }

    fn add_repeats(&mut self) {
        let (count, is_present) =
            (std::mem::take(&mut self.repeats), self.presence.last() == Some(&1));
        self.presence.extend(repeat_n(u8::from(is_present), count));
        match self.places.last() {
            _ if !is_present => {}
            Some(&place) => self.places.extend(repeat_n(place, count)),
            None => self.plain.extend(self.plain[self.last_start..].repeat(count)),
        }
    }

    pub fn into_pages(mut self) -> Pages {
        self.add_repeats();
        let integers = self.numbers.keys().copied().filter(|_| self.kind == Kind::Integer);
        let range = integers.clone().min().zip(integers.max());
        let dictionary = (self.entries() > 0).then(|| Packed::new(&self.plain, self.entries()));
        self.end_page();
        Pages { dictionary, data: self.full_pages, nulls: self.nulls, range }
    }

    fn entries(&self) -> usize {
        self.texts.len() + self.numbers.len()
    }

    fn end_page(&mut self) {
        let rows = self.presence.len();
        let levels = packed_run(rows, bits(&self.presence), 1);
        let mut data = [&(levels.len() as u32).to_le_bytes()[..], &levels].concat();
        if self.entries() > 0 {
            // Whole bytes are quick to write, and leave the compressor its patterns.
            let width = (self.entries().ilog2() as usize / 8 + 1).next_power_of_two();
            let places = match width {
                1 => self.places.iter().map(|&place| place as u8).collect(),
                2 => self.places.iter().flat_map(|&place| (place as u16).to_le_bytes()).collect(),
                _ => self.places.iter().flat_map(|&place| place.to_le_bytes()).collect(),
            };
            data.push(8 * width as u8);
            data.extend(packed_run(self.places.len(), places, 8 * width));
        } else if self.kind == Kind::Flag {
            data.extend(bits(&self.plain));
        } else {
            data.extend(&self.plain);
        }
        self.nulls += memchr::memchr_iter(0, &self.presence).count();
        self.full_pages.push(Packed::new(&data, rows));
        self.presence.clear();
        self.plain.clear();
    }
}

/// Up to eight bytes as a number, filled with zeros.
#[inline(always)]
fn packed(bytes: &[u8]) -> u64 {
    match bytes.first_chunk().zip(bytes.last_chunk()) {
        Some((&head, &tail)) => {
            let [head, tail] = [head, tail].map(|half| u64::from(u32::from_le_bytes(half)));
            head | tail << (8 * (bytes.len() - 4))
        }
        None => bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte)),
    }
}

/// Eight to a byte, from its lowest bit.
fn bits(flags: &[u8]) -> Vec<u8> {
    // The product gathers the lowest bits of eight bytes in its highest byte.
    let gather = |eight: [u8; 8]| {
        (u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
    };
    let (whole, rest) = flags.as_chunks();
    let last = (!rest.is_empty())
        .then(|| std::array::from_fn(|index| rest.get(index).copied().unwrap_or(0)));
    whole.iter().copied().chain(last).map(gather).collect()
}

/// So many packed values as one run of the hybrid encoding, which counts them in eights.
fn packed_run(count: usize, packed: Vec<u8>, bit_width: usize) -> Vec<u8> {
    let groups = count.div_ceil(8);
    let (mut run, mut header) = (Vec::new(), groups << 1 | 1);
    while header >= 0x80 {
        run.push(header as u8 | 0x80);
        header >>= 7;
    }
    run.push(header as u8);
    let length = run.len() + groups * bit_width;
    run.extend(packed);
    run.resize(length, 0);
    run
}
