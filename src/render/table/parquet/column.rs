//! Gathers the values of a column as Parquet encodes them.
//!
//! The crate's own column writer takes a counted reference for each text, and hashes and compares
//! a game's values anew in each of its rows. That took a fifth of an export.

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
    /// The rows of the full pages, and those of all.
    paged_rows: usize,
    rows: usize,
    /// The rows of the open page that have no value.
    gaps: Vec<u32>,
    /// The values of the open page, in the plain encoding or as their places in the dictionary.
    values: Vec<u8>,
    /// Where the last row's value starts, if it has one.
    last_start: usize,
    /// The bytes of a place. Whole bytes are quick to write, and leave the compressor its patterns.
    width: usize,
    /// In the plain encoding.
    dictionary: Vec<u8>,
    /// The places in the dictionary.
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
            paged_rows: 0,
            rows: 0,
            gaps: Vec::new(),
            values: Vec::new(),
            last_start: 0,
            width: 1,
            dictionary: Vec::new(),
            texts: HashMap::default(),
            words: HashMap::default(),
            numbers: HashMap::default(),
            small_numbers: [None; SMALL],
            full_pages: Vec::new(),
            nulls: 0,
        }
    }

    /// Gives a row its value. The rows that were left out repeat the last one.
    #[inline(always)]
    pub fn push(&mut self, row: usize, value: Value<&str>) {
        if self.rows < row {
            self.repeat_until(row);
        }
        if !self.has_dictionary && self.values.len() >= PAGE_BYTES {
            self.end_page();
        }
        self.rows += 1;
        self.last_start = self.values.len();
        match value {
            Value::Null => self.gaps.push((row - self.paged_rows) as u32),
            Value::Flag(flag) => self.values.push(flag.into()),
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
        self.push_place(place);
    }

    fn place_of(&mut self, bits: i64) -> u32 {
        let next = self.numbers.len() as u32;
        let place = *self.numbers.entry(bits).or_insert(next);
        if place == next {
            self.dictionary.extend_from_slice(&bits.to_le_bytes());
            self.make_room_for(place);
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
        let place = self.words.get(&key).copied().unwrap_or_else(|| self.enter_word(key, word));
        self.push_place(place);
    }

    #[cold]
    fn enter_word(&mut self, key: u64, word: &str) -> u32 {
        let place = self.enter(word);
        self.words.insert(key, place);
        place
    }

    fn push_text(&mut self, text: &str) {
        if !self.has_dictionary {
            return push_plain(text, &mut self.values);
        }
        let place = self.texts.get(text).copied().unwrap_or_else(|| {
            let place = self.enter(text);
            self.texts.insert(text.into(), place);
            place
        });
        self.push_place(place);
    }

    /// Adds a text to the dictionary, and gives its place.
    fn enter(&mut self, text: &str) -> u32 {
        let place = self.entries() as u32;
        push_plain(text, &mut self.dictionary);
        self.make_room_for(place);
        place
    }

    fn make_room_for(&mut self, place: u32) {
        if u64::from(place) >> (8 * self.width) > 0 {
            let narrow = std::mem::take(&mut self.values);
            self.values = vec![0; 2 * narrow.len()];
            let wide = self.values.chunks_mut(2 * self.width);
            for (wide, narrow) in wide.zip(narrow.chunks(self.width)) {
                wide[..narrow.len()].copy_from_slice(narrow);
            }
            self.last_start *= 2;
            self.width *= 2;
        }
    }

    #[inline(always)]
    fn push_place(&mut self, place: u32) {
        let length = self.values.len() + self.width;
        self.values.extend_from_slice(&place.to_le_bytes());
        self.values.truncate(length);
    }

    fn repeat_until(&mut self, row: usize) {
        let (start, length) = (self.last_start, self.values.len() - self.last_start);
        if length == 0 {
            self.gaps.extend((self.rows..row).map(|row| (row - self.paged_rows) as u32));
        }
        let end = self.values.len() + length * (row - self.rows);
        while self.values.len() < end {
            let count = (end - self.values.len()).min(self.values.len() - start);
            self.values.extend_from_within(start..start + count);
        }
        self.rows = row;
    }

    pub fn into_pages(mut self, rows: usize) -> Pages {
        self.repeat_until(rows);
        let integers = self.numbers.keys().copied().filter(|_| self.kind == Kind::Integer);
        let range = integers.clone().min().zip(integers.max());
        let entries = self.entries();
        let dictionary = (entries > 0).then(|| Packed::new(&self.dictionary, entries));
        self.end_page();
        Pages { dictionary, data: self.full_pages, nulls: self.nulls, range }
    }

    fn entries(&self) -> usize {
        self.texts.len() + self.words.len() + self.numbers.len()
    }

    fn end_page(&mut self) {
        let rows = self.rows - self.paged_rows;
        let mut presence = vec![1; rows];
        self.gaps.iter().for_each(|&row| presence[row as usize] = 0);
        let levels = packed_run(rows, &bits(&presence), 1);
        let mut data = [&(levels.len() as u32).to_le_bytes()[..], &levels].concat();
        if self.entries() > 0 {
            data.push(8 * self.width as u8);
            data.extend(packed_run(rows - self.gaps.len(), &self.values, 8 * self.width));
        } else if self.kind == Kind::Flag {
            data.extend(bits(&self.values));
        } else {
            data.extend(&self.values);
        }
        self.full_pages.push(Packed::new(&data, rows));
        self.nulls += self.gaps.len();
        self.paged_rows = self.rows;
        self.gaps.clear();
        self.values.clear();
    }
}

fn push_plain(text: &str, bytes: &mut Vec<u8>) {
    bytes.extend_from_slice(&(text.len() as u32).to_le_bytes());
    bytes.extend_from_slice(text.as_bytes());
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
fn packed_run(count: usize, packed: &[u8], bit_width: usize) -> Vec<u8> {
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
