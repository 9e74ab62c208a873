//! Rust types. Each is kept as text with full paths, so that it can be compared, shown in a message
//! and turned into tokens alike.

pub const ATTRIBUTE: &str = "::opsmith::Attribute";
pub const BLOCK: &str = "::opsmith::Block";
pub const BUILDER: &str = "::opsmith::Builder";
pub const CONTEXT: &str = "::opsmith::Context";
pub const IR: &str = "::opsmith::Ir";
pub const OP: &str = "::opsmith::Op";
pub const REGION: &str = "::opsmith::Region";
pub const TYPE: &str = "::opsmith::Type";
pub const VALUE: &str = "::opsmith::Value";
pub const STRING: &str = "::std::string::String";
pub const AS_MUT: &str = "::core::convert::AsMut";
const INTO: &str = "::core::convert::Into";
const LIST: &str = "::opsmith::List";
const OPTION: &str = "::core::option::Option";

/// The paths that the block of `impl`s imports, which spares rustc many tokens.
pub const IMPORTED: &[&str] =
    &[AS_MUT, BLOCK, BUILDER, CONTEXT, INTO, IR, LIST, OP, OPTION, REGION, VALUE];

pub fn option_of(ty: &str) -> String {
    format!("{OPTION}<{ty}>")
}

/// A parameter that takes whatever converts to `ty`.
pub fn impl_into(ty: &str) -> String {
    format!("impl {INTO}<{ty}>")
}

pub fn list_of(ty: &str) -> String {
    format!("{LIST}<{ty}>")
}

pub fn vec_of(ty: &str) -> String {
    format!("::std::vec::Vec<{ty}>")
}

pub fn result_of(ty: &str) -> String {
    format!("::opsmith::Result<{ty}>")
}

/// Text with full paths as a person would write it.
pub fn readable(text: &str) -> String {
    let std = ["::core::option::", "::std::vec::", "::std::string::", "::core::ops::"];
    let text = std.iter().fold(text.to_owned(), |text, module| text.replace(module, ""));
    text.replace("::opsmith::", "opsmith::")
}
