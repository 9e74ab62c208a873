//! Checks ODS records and turns them into dialect descriptions.
