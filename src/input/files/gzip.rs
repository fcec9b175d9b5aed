//! Unpacks gzip as the `gzip` command does: member after member, passing over the zeros that pad some files.

use std::io::{self, BufRead, BufReader, Read};

use flate2::bufread::GzDecoder;

pub struct Gunzip<R> {
    /// The member being read, until the last has ended.
    member: Option<GzDecoder<BufReader<R>>>,
}

impl<R: Read> Gunzip<R> {
    pub fn new(packed: R) -> Self {
        Self {
            member: Some(GzDecoder::new(BufReader::new(packed))),
        }
    }
}

impl<R: Read> Read for Gunzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.member {
            let length = member.read(buffer).map_err(damaged)?;
            if length > 0 || buffer.is_empty() {
                return Ok(length);
            }
            if let Some(mut rest) = self.member.take().map(GzDecoder::into_inner)
                && has_more_than_zeros(&mut rest)?
            {
                self.member = Some(GzDecoder::new(rest));
            }
        }
        Ok(0)
    }
}

fn damaged(error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("damaged gzip: {error}"))
}

/// Consumes any zeros, and tells whether something follows them.
fn has_more_than_zeros(input: &mut impl BufRead) -> io::Result<bool> {
    loop {
        let available = input.fill_buf()?;
        let zeros = available.iter().take_while(|&&byte| byte == 0).count();
        if zeros == 0 {
            return Ok(!available.is_empty());
        }
        input.consume(zeros);
    }
}
