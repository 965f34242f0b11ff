//! Compresses the pages of a column with zstd, and describes them for the file's footer.

use std::cell::RefCell;
use std::io;

use bytes::Bytes;
use parquet::basic::{Compression, Encoding, ZstdLevel};
use parquet::column::page::{CompressedPage, Page, PageWriter};
use parquet::column::writer::ColumnCloseResult;
use parquet::errors::Result;
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::statistics::Statistics;
use parquet::file::writer::{SerializedPageWriter, TrackedWrite};
use parquet::schema::types::ColumnDescPtr;
use zstd::bulk::Compressor;
use zstd::zstd_safe::CParameter;

use super::column::Pages;

const LEVEL: i32 = 1;
/// A value repeats long parts of those just before it, or none.
const MATCHING: [CParameter; 2] = [CParameter::MinMatch(7), CParameter::HashLog(9)];

/// The compressed content of a page.
pub(super) struct Packed {
    bytes: io::Result<Vec<u8>>,
    plain_size: usize,
    values: usize,
}

impl Packed {
    pub fn new(content: &[u8], values: usize) -> Self {
        thread_local! {
            static COMPRESSOR: RefCell<Compressor<'static>> = RefCell::default();
        }
        let bytes = COMPRESSOR.with_borrow_mut(|compressor| {
            compressor.set_parameter(CParameter::CompressionLevel(LEVEL))?;
            MATCHING.into_iter().try_for_each(|setting| compressor.set_parameter(setting))?;
            let mut bytes = compressor.compress(content)?;
            bytes.shrink_to_fit();
            Ok(bytes)
        });
        Self { bytes, plain_size: content.len(), values }
    }
}

/// One column of one row group, ready to be written.
pub(crate) struct Chunk {
    pub(super) bytes: Bytes,
    pub(super) closed: ColumnCloseResult,
}

impl Chunk {
    pub(super) fn new(pages: Pages, descriptor: &ColumnDescPtr) -> Result<Self> {
        let mut sink = TrackedWrite::new(Vec::new());
        let mut writer = SerializedPageWriter::new(&mut sink);
        let mut plain_size = 0;
        let mut write = |packed: Packed, page: &dyn Fn(Bytes, u32) -> Page| -> Result<i64> {
            let page = page(packed.bytes?.into(), packed.values as u32);
            let written = writer.write_page(CompressedPage::new(page, packed.plain_size))?;
            plain_size += written.uncompressed_size as i64;
            Ok(written.offset as i64)
        };
        let mut encodings = vec![Encoding::PLAIN, Encoding::RLE];
        let (mut encoding, mut dictionary_offset) = (Encoding::PLAIN, None);
        if let Some(dictionary) = pages.dictionary {
            let page = |buf, num_values| Page::DictionaryPage {
                buf,
                num_values,
                encoding,
                is_sorted: false,
            };
            dictionary_offset = Some(write(dictionary, &page)?);
            encoding = Encoding::RLE_DICTIONARY;
            encodings.push(encoding);
        }
        let rows: usize = pages.data.iter().map(|page| page.values).sum();
        let page = |buf, num_values| Page::DataPage {
            buf,
            num_values,
            encoding,
            def_level_encoding: Encoding::RLE,
            rep_level_encoding: Encoding::RLE,
            statistics: None,
        };
        let offsets = pages.data.into_iter().map(|data| write(data, &page));
        let data_offset = offsets.collect::<Result<Vec<_>>>()?.first().copied().unwrap_or(0);
        let bytes = Bytes::from(sink.into_inner()?);
        let mut metadata = ColumnChunkMetaData::builder(descriptor.clone())
            .set_compression(Compression::ZSTD(ZstdLevel::try_new(LEVEL)?))
            .set_encodings(encodings)
            .set_num_values(rows as i64)
            .set_total_compressed_size(bytes.len() as i64)
            .set_total_uncompressed_size(plain_size)
            .set_dictionary_page_offset(dictionary_offset)
            .set_data_page_offset(data_offset);
        if let Some((least, greatest)) = pages.range {
            let nulls = Some(pages.nulls as u64);
            metadata = metadata.set_statistics(Statistics::int64(
                Some(least),
                Some(greatest),
                None,
                nulls,
                false,
            ));
        }
        let closed = ColumnCloseResult {
            bytes_written: bytes.len() as u64,
            rows_written: rows as u64,
            metadata: metadata.build()?,
            bloom_filter: None,
            column_index: None,
            offset_index: None,
        };
        Ok(Self { bytes, closed })
    }
}
