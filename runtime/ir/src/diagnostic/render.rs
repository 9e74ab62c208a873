//! Shows a diagnostic as MLIR's tools do.

use std::fmt;

use super::{Diagnostic, Position};

/// Has no newline at its end.
impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut separator = "";
        for diagnostic in self.iter() {
            let mut quoted = None;
            for part in
                std::iter::once(diagnostic).chain(&diagnostic.0.callers).chain(&diagnostic.0.notes)
            {
                f.write_str(std::mem::replace(&mut separator, "\n"))?;
                part.write_message(f)?;
                if let (Some(position), Some(quote)) = (&part.0.position, &part.0.quote)
                    && quoted.replace(position) != Some(position)
                {
                    write!(f, "\n{quote}")?;
                }
            }
        }
        Ok(())
    }
}

impl Diagnostic {
    fn write_message(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (severity, message) = (self.0.severity, &self.0.message);
        match (&self.0.position, &self.0.location_text) {
            (Some(Position { file, line, column }), _) => {
                write!(f, "{file}:{line}:{column}: {severity}: {message}")
            }
            (None, Some(location)) => write!(f, "<unknown>:0: {severity}: {location}: {message}"),
            (None, None) => write!(f, "<unknown>:0: {severity}: {message}"),
        }
    }
}
