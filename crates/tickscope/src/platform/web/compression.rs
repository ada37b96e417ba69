//! DEFLATE and its wrappers, piece by piece, for compression streams and `node:zlib`.

use std::io::{self, ErrorKind, Write};

use boa_engine::{JsData, JsResult, js_error};
use boa_gc::{Finalize, Trace};
use brotli_decompressor::DecompressorWriter;
use flate2::write::{DeflateEncoder, GzDecoder, GzEncoder, ZlibEncoder};
use flate2::{Compression, Decompress, FlushDecompress, GzBuilder, Status};

use crate::platform::bindings::{ArrayBuffer, Bytes, Handle, Ops, enumeration, ops};

pub(super) const OPS: Ops = ops! {
    /// `level` is from 0 to 9. Brotli can only be decompressed.
    createCodec(format, compresses, level) = create_codec;
    /// What the codec makes of more bytes. Throws a TypeError for corrupt data, and a RangeError for too little.
    transform(codec, bytes, flush) = transform;
};

const UNIX: u8 = 3;
const PIECE: usize = 16 << 10;

enum CompressionFormat {
    Gzip,
    PaddedGzip,
    Deflate,
    DeflateRaw,
    Brotli,
}

enumeration! {
    /// In 'padded-gzip', as in Node, a zero after a member ends the data.
    CompressionFormat {
        "gzip" => Gzip,
        "padded-gzip" => PaddedGzip,
        "deflate" => Deflate,
        "deflate-raw" => DeflateRaw,
        "brotli" => Brotli,
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Flush {
    None,
    Sync,
    Finish,
}

enumeration! {
    /// 'sync' gives out all that the bytes so far make. After 'finish' the codec is spent.
    Flush {
        "none" => None,
        "sync" => Sync,
        "finish" => Finish,
    }
}

#[derive(Trace, Finalize, JsData)]
struct Codec(#[unsafe_ignore_trace] Kind);

enum Kind {
    Gzip(GzEncoder<Vec<u8>>),
    Deflate(ZlibEncoder<Vec<u8>>),
    DeflateRaw(DeflateEncoder<Vec<u8>>),
    Gunzip(Gunzip),
    /// flate2's writers don't tell whether the data was whole.
    Inflate {
        state: Decompress,
        has_ended: bool,
    },
    Unbrotli(Box<DecompressorWriter<Vec<u8>>>),
}

struct Gunzip {
    member: GzDecoder<Vec<u8>>,
    may_be_padded: bool,
    has_ended: bool,
}

fn create_codec(format: CompressionFormat, compresses: bool, level: Option<u32>) -> JsResult<Handle<Codec>> {
    let level = level.map_or(Compression::default(), |level| Compression::new(level.min(9)));
    let inflate = |has_header| Kind::Inflate { state: Decompress::new(has_header), has_ended: false };
    let gunzip = |may_be_padded| {
        Kind::Gunzip(Gunzip { member: GzDecoder::new(Vec::new()), may_be_padded, has_ended: false })
    };
    Ok(Handle::new(Codec(match (format, compresses) {
        (CompressionFormat::Gzip | CompressionFormat::PaddedGzip, true) => {
            Kind::Gzip(GzBuilder::new().operating_system(UNIX).write(Vec::new(), level))
        }
        (CompressionFormat::Deflate, true) => Kind::Deflate(ZlibEncoder::new(Vec::new(), level)),
        (CompressionFormat::DeflateRaw, true) => Kind::DeflateRaw(DeflateEncoder::new(Vec::new(), level)),
        (CompressionFormat::Brotli, true) => {
            return Err(js_error!(TypeError: "Brotli can only be decompressed"));
        }
        (CompressionFormat::Gzip, false) => gunzip(false),
        (CompressionFormat::PaddedGzip, false) => gunzip(true),
        (CompressionFormat::Deflate, false) => inflate(true),
        (CompressionFormat::DeflateRaw, false) => inflate(false),
        (CompressionFormat::Brotli, false) => {
            Kind::Unbrotli(Box::new(DecompressorWriter::new(Vec::new(), PIECE)))
        }
    })))
}

fn transform(codec: Handle<Codec>, Bytes(bytes): Bytes, flush: Flush) -> JsResult<ArrayBuffer> {
    macro_rules! write {
        ($writer:ident, $finish:ident) => {
            $writer
                .write_all(&bytes)
                .and_then(|()| match flush {
                    Flush::None => Ok(()),
                    Flush::Sync => $writer.flush(),
                    Flush::Finish => $writer.$finish(),
                })
                .map(|()| std::mem::take($writer.get_mut()))
        };
    }
    let output = match &mut codec.borrow_mut().0 {
        Kind::Gzip(writer) => write!(writer, try_finish),
        Kind::Deflate(writer) => write!(writer, try_finish),
        Kind::DeflateRaw(writer) => write!(writer, try_finish),
        Kind::Gunzip(state) => state.decode(&bytes, flush),
        Kind::Unbrotli(writer) => write!(writer, close),
        Kind::Inflate { state, has_ended } => inflate(state, has_ended, &bytes, flush),
    };
    output.map(ArrayBuffer).map_err(|error| match error.kind() {
        ErrorKind::UnexpectedEof => js_error!(RangeError: "unexpected end of file"),
        _ => js_error!(TypeError: "{}", error),
    })
}

impl Gunzip {
    fn decode(&mut self, mut bytes: &[u8], flush: Flush) -> io::Result<Vec<u8>> {
        while !bytes.is_empty() && !self.has_ended {
            match self.member.write(bytes)? {
                0 if self.may_be_padded && bytes[0] == 0 => self.has_ended = true,
                0 => {
                    self.member.try_finish()?;
                    self.member = GzDecoder::new(std::mem::take(self.member.get_mut()));
                }
                taken => bytes = &bytes[taken..],
            }
        }
        match flush {
            Flush::None => {}
            Flush::Sync => self.member.flush()?,
            Flush::Finish => self.member.try_finish()?,
        }
        Ok(std::mem::take(self.member.get_mut()))
    }
}

fn inflate(
    state: &mut Decompress,
    has_ended: &mut bool,
    mut bytes: &[u8],
    flush: Flush,
) -> io::Result<Vec<u8>> {
    let mut output = Vec::new();
    while !*has_ended {
        output.reserve(PIECE);
        let (read, written) = (state.total_in(), state.total_out());
        *has_ended = state.decompress_vec(bytes, &mut output, FlushDecompress::Sync)? == Status::StreamEnd;
        bytes = &bytes[(state.total_in() - read) as usize..];
        if (state.total_in(), state.total_out()) == (read, written) {
            break;
        }
    }
    if flush == Flush::Finish && !*has_ended { Err(ErrorKind::UnexpectedEof.into()) } else { Ok(output) }
}
