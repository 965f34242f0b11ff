//! Gathers the values of a column as Parquet encodes them.
//!
//! The crate's own column writer takes a counted reference for each text, and hashes and compares
//! a game's values anew in each of its rows. That took a fifth of an export.

use foldhash::HashMap;

use crate::select::{Kind, Value};

#[derive(Clone)]
pub(super) struct Column {
    kind: Kind,
    has_dictionary: bool,
    /// For each row, 1 if it has a value.
    presence: Vec<u8>,
    /// In the plain encoding: the dictionary or, without one, every value.
    plain: Vec<u8>,
    last_start: usize,
    /// The places in the dictionary, of each row's value and of each text and number.
    places: Vec<u32>,
    texts: HashMap<Box<str>, u32>,
    numbers: HashMap<i64, u32>,
}

/// The contents of a column's pages, before they are compressed.
pub(super) struct Pages {
    /// With the number of its entries.
    pub dictionary: Option<(Vec<u8>, usize)>,
    pub data: Vec<u8>,
    pub rows: usize,
    pub nulls: usize,
    /// The least and the greatest of a column of integers.
    pub range: Option<(i64, i64)>,
}

impl Column {
    pub fn new(kind: Kind, wants_dictionary: bool) -> Self {
        Self {
            kind,
            has_dictionary: wants_dictionary && kind != Kind::Flag,
            presence: Vec::new(),
            plain: Vec::new(),
            last_start: 0,
            places: Vec::new(),
            texts: HashMap::default(),
            numbers: HashMap::default(),
        }
    }

    #[inline(always)]
    pub fn push(&mut self, value: Value<&str>) {
        self.presence.push(u8::from(!matches!(value, Value::Null)));
        self.last_start = self.plain.len();
        match value {
            Value::Null => {}
            Value::Flag(flag) => self.plain.push(flag.into()),
            Value::Integer(number) if self.kind == Kind::Integer => self.push_number(number),
            Value::Integer(whole) => self.push_number((whole as f64).to_bits() as i64),
            Value::Real(number) => self.push_number(number.to_bits() as i64),
            Value::Text(text) | Value::Notation(text) | Value::Path(text) | Value::Words(text) => {
                self.push_text(text)
            }
        }
    }

    #[inline(always)]
    fn push_number(&mut self, bits: i64) {
        let next = self.numbers.len() as u32;
        let place = *self.numbers.entry(bits).or_insert(next);
        self.places.push(place);
        if place == next {
            self.plain.extend_from_slice(&bits.to_le_bytes());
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
        let is_present = self.presence.last() == Some(&1);
        self.presence.push(is_present.into());
        match self.places.last() {
            _ if !is_present => {}
            Some(&place) => self.places.push(place),
            None => {
                let last = self.last_start..self.plain.len();
                self.last_start = last.end;
                self.plain.extend_from_within(last);
            }
        }
    }

    pub fn into_pages(self) -> Pages {
        let rows = self.presence.len();
        let levels = packed_run(rows, bits(&self.presence), 1);
        let mut data = [&(levels.len() as u32).to_le_bytes()[..], &levels].concat();
        let entries = self.texts.len() + self.numbers.len();
        let integers = self.numbers.keys().copied().filter(|_| self.kind == Kind::Integer);
        let range = integers.clone().min().zip(integers.max());
        let mut dictionary = None;
        if entries > 0 {
            // Whole bytes are quick to write, and leave the compressor its patterns.
            let width = (entries.ilog2() as usize / 8 + 1).next_power_of_two();
            let places = match width {
                1 => self.places.iter().map(|&place| place as u8).collect(),
                2 => self.places.iter().flat_map(|&place| (place as u16).to_le_bytes()).collect(),
                _ => self.places.iter().flat_map(|&place| place.to_le_bytes()).collect(),
            };
            data.push(8 * width as u8);
            data.extend(packed_run(self.places.len(), places, 8 * width));
            dictionary = Some((self.plain, entries));
        } else if self.kind == Kind::Flag {
            data.extend(bits(&self.plain));
        } else {
            data.extend(self.plain);
        }
        let nulls = memchr::memchr_iter(0, &self.presence).count();
        Pages { dictionary, data, rows, nulls, range }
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
