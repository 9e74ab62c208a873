//! Runs RUN lines. Their commands are `opsmith-opt`, `FileCheck`, `diff` and `not`.

use std::fs::{self, File};
use std::path::Path;
use std::process;

use crate::script::{self, Command};

type Result<T> = std::result::Result<T, String>;

/// Takes the text with the checks, the flags and the input.
type FileCheck<'a> = &'a dyn Fn(&str, &[String], &str) -> Result<()>;

/// What the commands of RUN lines stand for.
pub struct Shell<'a> {
    /// The program to run for `opsmith-opt`.
    pub opt: &'a str,
    /// What to call for `FileCheck`, such as [`file_check`](crate::file_check).
    pub file_check: FileCheck<'a>,
}

/// A command's output, and why it failed if it did.
struct Outcome {
    output: String,
    failure: Option<String>,
}

fn read(path: impl AsRef<Path>) -> Result<String> {
    let bytes = fs::read(&path).map_err(|error| format!("{}: {error}", path.as_ref().display()))?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

impl Shell<'_> {
    /// Runs the RUN lines of a file. `%s` is the file, `%S` its folder and `%t` a scratch path.
    ///
    /// # Errors
    ///
    /// If any command of any line fails.
    pub fn run_file(&self, path: &Path) -> Result<()> {
        let scratch = tempfile::tempdir().map_err(|error| error.to_string())?;
        let folder = path.parent().unwrap_or(path);
        let paths = [("%s", path), ("%S", folder), ("%t", &scratch.path().join("t"))];
        let substitute = |word: &str| {
            let replace = |word: String, (name, path): &(&str, &Path)| {
                word.replace(name, &path.to_string_lossy())
            };
            paths.iter().fold(word.to_owned(), replace)
        };
        for line in script::run_lines(&read(path)?)? {
            let commands = script::commands(&line, substitute);
            commands
                .and_then(|commands| self.run_pipe(&commands, scratch.path()))
                .map_err(|why| format!("RUN:{line}\n{why}"))?;
        }
        Ok(())
    }

    fn run_pipe(&self, commands: &[Command], scratch: &Path) -> Result<()> {
        let mut piped = String::new();
        for command in commands {
            let input = command.input_file.as_ref().map_or(Ok(piped), read)?;
            let outcome = self.run(&command.words, command.merges_errors, &input, scratch)?;
            outcome.failure.map_or(Ok(()), Err)?;
            piped = outcome.output;
            if let Some(file) = &command.output_file {
                fs::write(file, std::mem::take(&mut piped)).map_err(|error| error.to_string())?;
            }
        }
        Ok(())
    }

    /// An error is one that `not` does not turn into success.
    fn run(&self, words: &[String], merges: bool, input: &str, scratch: &Path) -> Result<Outcome> {
        let silent = |failure| Ok(Outcome { output: String::new(), failure });
        let (program, arguments) = words.split_first().ok_or("expected a command")?;
        match (&**program, arguments) {
            ("opsmith-opt", _) => {
                self.run_opt(arguments, merges, input, scratch).map_err(|error| error.to_string())
            }
            ("not", _) => {
                let Outcome { output, failure } = self.run(arguments, merges, input, scratch)?;
                Ok(Outcome { output, failure: failure.is_none().then(|| "it did not fail".into()) })
            }
            ("FileCheck", _) => {
                let is_file = |word: &String| !word.starts_with('-') && Path::new(word).is_file();
                let (files, flags): (Vec<_>, Vec<_>) = arguments.iter().cloned().partition(is_file);
                let checks = read(files.first().ok_or("FileCheck needs a file")?)?;
                let verdict = (self.file_check)(&checks, &flags, input);
                silent(verdict.err().map(|why| format!("{why}\n\nThe input:\n{input}")))
            }
            ("diff", [a, b]) => {
                let text = |name: &str| if name == "-" { Ok(input.to_owned()) } else { read(name) };
                let (a, b) = (text(a)?, text(b)?);
                silent((a != b).then(|| format!("these differ:\n{a}\n{b}")))
            }
            _ => Err(format!("`{}` is not a command that RUN lines have", words.join(" "))),
        }
    }

    fn run_opt(
        &self,
        arguments: &[String],
        merges_errors: bool,
        input: &str,
        scratch: &Path,
    ) -> std::io::Result<Outcome> {
        let [input_path, output_path, errors_path] =
            ["in", "out", "err"].map(|it| scratch.join(it));
        fs::write(&input_path, input)?;
        let (output, errors) = (File::create(&output_path)?, File::create(&errors_path)?);
        let status = process::Command::new(self.opt)
            .args(arguments)
            .stdin(File::open(input_path)?)
            .stderr(if merges_errors { output.try_clone()? } else { errors })
            .stdout(output)
            .status()?;
        let text = |path| read(path).map_err(std::io::Error::other);
        let (output, errors) = (text(&output_path)?, text(&errors_path)?);
        let why = format!("{status}\n{}", if merges_errors { &output } else { &errors });
        match status.code() {
            Some(code @ (0 | 1)) => Ok(Outcome { output, failure: (code == 1).then_some(why) }),
            _ => Err(std::io::Error::other(format!("opsmith-opt crashed with {why}"))),
        }
    }
}
