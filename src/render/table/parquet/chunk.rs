//! Compresses the pages of a column with zstd, and describes them for the file's footer.

use bytes::Bytes;
use parquet::basic::{Compression, Encoding, ZstdLevel};
use parquet::column::page::{CompressedPage, Page, PageWriter};
use parquet::column::writer::ColumnCloseResult;
use parquet::errors::Result;
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::statistics::Statistics;
use parquet::file::writer::{SerializedPageWriter, TrackedWrite};
use parquet::schema::types::ColumnDescPtr;

use super::column::Pages;

const LEVEL: i32 = 1;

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
        let mut write = |content: &[u8], page: &dyn Fn(Bytes) -> Page| -> Result<i64> {
            let page = page(zstd::bulk::compress(content, LEVEL)?.into());
            let written = writer.write_page(CompressedPage::new(page, content.len()))?;
            plain_size += written.uncompressed_size as i64;
            Ok(written.offset as i64)
        };
        let mut encodings = vec![Encoding::PLAIN, Encoding::RLE];
        let mut dictionary_offset = None;
        if let Some((content, entries)) = &pages.dictionary {
            let num_values = *entries as u32;
            let page = |buf| Page::DictionaryPage {
                buf,
                num_values,
                encoding: Encoding::PLAIN,
                is_sorted: false,
            };
            dictionary_offset = Some(write(content, &page)?);
            encodings.push(Encoding::RLE_DICTIONARY);
        }
        let data_offset = write(&pages.data, &|buf| Page::DataPage {
            buf,
            num_values: pages.rows as u32,
            encoding: if pages.dictionary.is_some() {
                Encoding::RLE_DICTIONARY
            } else {
                Encoding::PLAIN
            },
            def_level_encoding: Encoding::RLE,
            rep_level_encoding: Encoding::RLE,
            statistics: None,
        })?;
        let bytes = Bytes::from(sink.into_inner()?);
        let mut metadata = ColumnChunkMetaData::builder(descriptor.clone())
            .set_compression(Compression::ZSTD(ZstdLevel::try_new(LEVEL)?))
            .set_encodings(encodings)
            .set_num_values(pages.rows as i64)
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
            rows_written: pages.rows as u64,
            metadata: metadata.build()?,
            bloom_filter: None,
            column_index: None,
            offset_index: None,
        };
        Ok(Self { bytes, closed })
    }
}
