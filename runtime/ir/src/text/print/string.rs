//! Writes strings, names and hex.

use super::Printer;
use crate::context::Identifier;
use crate::text::lexer::is_bare_identifier;

const STRING_CHUNK: usize = 128;

/// Each byte as a string literal has it, and the length of that.
static ESCAPES: [([u8; 3], u8); 256] = {
    let mut escapes = [([0; 3], 0); 256];
    let mut index = 0;
    while index < escapes.len() {
        let byte = index as u8;
        let [high, low] = hex_pair(byte);
        escapes[index] = match byte {
            _ if is_printable(byte) => ([byte; 3], 1),
            b'\\' => ([byte; 3], 2),
            _ => ([b'\\', high, low], 3),
        };
        index += 1;
    }
    escapes
};

#[inline]
const fn is_printable(byte: u8) -> bool {
    (byte >= b' ') & (byte < 0x7f) & (byte != b'"') & (byte != b'\\')
}

#[inline]
const fn hex_pair(byte: u8) -> [u8; 2] {
    const fn digit(value: u8) -> u8 {
        if value < 10 { b'0' + value } else { b'A' - 10 + value }
    }
    [digit(byte >> 4), digit(byte & 15)]
}

impl Printer<'_> {
    /// Writes a string literal.
    pub fn print_string(&mut self, text: impl AsRef<[u8]>) {
        self.byte(b'"');
        // Each chunk is tested as a whole, which compiles to vector instructions.
        for chunk in text.as_ref().chunks(STRING_CHUNK) {
            if chunk.iter().fold(true, |all, &byte| all & is_printable(byte)) {
                self.bytes(chunk);
            } else {
                self.print_escaped(chunk);
            }
        }
        self.byte(b'"');
    }

    /// Has no branch on the bytes, which in binary data cannot be predicted.
    fn print_escaped(&mut self, chunk: &[u8]) {
        let (mut text, mut length) = ([0; 3 * STRING_CHUNK], 0);
        for &byte in chunk {
            let (spelling, size) = ESCAPES[usize::from(byte)];
            text[length..length + 3].copy_from_slice(&spelling);
            length += usize::from(size);
        }
        self.bytes(&text[..length]);
    }

    /// Writes a bare identifier if the text is one, and a string literal if not.
    #[inline]
    pub fn print_keyword_or_string(&mut self, text: impl AsRef<[u8]>) {
        let text = text.as_ref();
        if is_bare_identifier(text) { self.bytes(text) } else { self.print_string(text) }
    }

    /// Writes `@name`.
    pub fn print_symbol_name(&mut self, name: Identifier) {
        self.byte(b'@');
        self.print_keyword_or_string(name.as_bytes(self.ctx));
    }

    pub(super) fn print_hex(&mut self, bytes: &[u8]) {
        let start = self.out.len();
        self.out.resize(start + 2 * bytes.len(), 0);
        for (pair, &byte) in self.out[start..].as_chunks_mut().0.iter_mut().zip(bytes) {
            *pair = hex_pair(byte);
        }
    }
}
