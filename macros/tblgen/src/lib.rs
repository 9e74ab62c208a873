//! The opsmith-tblgen command.
