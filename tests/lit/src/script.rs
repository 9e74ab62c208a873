//! Reads RUN lines.

/// One command of a pipe.
#[derive(Default)]
pub struct Command {
    pub words: Vec<String>,
    /// `2>&1`.
    pub merges_errors: bool,
    /// `> FILE`.
    pub output_file: Option<String>,
    /// `< FILE`.
    pub input_file: Option<String>,
}

/// The RUN lines of a file. One that ends in `\` is joined to the next.
pub fn run_lines(text: &str) -> Result<Vec<String>, String> {
    let (mut lines, mut unfinished) = (Vec::new(), String::new());
    for (_, line) in text.lines().filter_map(|line| line.split_once("RUN:")) {
        match line.trim_end().strip_suffix('\\') {
            Some(start) => unfinished += start,
            None => lines.push(std::mem::take(&mut unfinished) + line),
        }
    }
    if lines.is_empty() || !unfinished.is_empty() {
        return Err("the file has no RUN line, or its last one ends in `\\`".to_owned());
    }
    Ok(lines)
}

/// The commands of a line. `substitute` is applied to each word.
pub fn commands(line: &str, substitute: impl Fn(&str) -> String) -> Result<Vec<Command>, String> {
    let (mut commands, mut command) = (Vec::new(), Command::default());
    let mut words = words(line)?.into_iter();
    while let Some((word, is_quoted)) = words.next() {
        let mut file = || words.next().map(|(file, _)| substitute(&file)).ok_or("expected a file");
        match &*word {
            _ if is_quoted => command.words.push(substitute(&word)),
            "|" => commands.push(std::mem::take(&mut command)),
            "2>&1" => command.merges_errors = true,
            ">" => command.output_file = Some(file()?),
            "<" => command.input_file = Some(file()?),
            _ if word.contains(['|', '&', ';', '<', '>', '$', '`']) => {
                return Err(format!("`{word}` is shell syntax that RUN lines do not have"));
            }
            _ => command.words.push(substitute(&word)),
        }
    }
    commands.push(command);
    Ok(commands)
}

/// Each word, and whether any of it is quoted.
fn words(line: &str) -> Result<Vec<(String, bool)>, String> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<(String, bool)>, None);
    for c in line.chars() {
        match quote {
            Some(open) if open == c => quote = None,
            None if c == '"' || c == '\'' => {
                (quote, word.get_or_insert_default().1) = (Some(c), true)
            }
            None if c.is_whitespace() => words.extend(word.take()),
            _ => word.get_or_insert_default().0.push(c),
        }
    }
    words.extend(word);
    quote.map_or(Ok(words), |quote| Err(format!("a {quote} is not closed")))
}
