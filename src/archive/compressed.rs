//! A small member of a zip, still packed, for any thread to unpack.

use std::cell::RefCell;
use std::io;

use flate2::{Crc, Decompress, FlushDecompress};

#[derive(Clone, Copy)]
pub(super) struct CompressedMember {
    pub is_deflated: bool,
    pub crc: u32,
    pub size: usize,
}

impl CompressedMember {
    pub fn unpack(self, mut bytes: Vec<u8>) -> io::Result<Vec<u8>> {
        thread_local! {
            // Setting one up takes as long as inflating a game.
            static INFLATER: RefCell<Decompress> = RefCell::new(Decompress::new(false));
        }
        if self.is_deflated {
            let mut unpacked = Vec::with_capacity(self.size + 512);
            INFLATER
                .with_borrow_mut(|inflater| {
                    inflater.reset(false);
                    inflater.decompress_vec(&bytes, &mut unpacked, FlushDecompress::Finish)
                })
                .map_err(|_| damaged("its packed data is damaged"))?;
            bytes = unpacked;
        }
        let mut crc = Crc::new();
        crc.update(&bytes);
        verify(&crc, self.crc).map(|()| bytes)
    }
}

pub(super) fn verify(found: &Crc, stated: u32) -> io::Result<()> {
    if found.sum() == stated {
        Ok(())
    } else {
        Err(damaged("it is damaged: its checksum is wrong"))
    }
}

pub(super) fn damaged(reason: &str) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, reason)
}
