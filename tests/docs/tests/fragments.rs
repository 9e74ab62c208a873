//! The Rust samples that are not whole programs, each in its frame.

// A sample shows how to get a value, and need not use it.
#![allow(dead_code, unused_variables)]

macro_rules! frames {
    ($($name:ident),*) => {$(
        mod $name {
            include!(concat!(env!("OUT_DIR"), "/frames/", stringify!($name), ".rs"));
        }
    )*};
}

frames!(commands, macros, passes, toy);
