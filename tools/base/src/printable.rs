//! Text from a name or a file, made safe to show on a terminal.

/// Control characters but for a line feed and a tab, and those that reorder a line.
pub fn acts_on_terminal(character: char) -> bool {
    let reorders = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    reorders || (character.is_control() && !matches!(character, '\n' | '\t'))
}

/// Writes each such character as an escape, such as `\u{1b}`.
pub fn printable(text: &str) -> String {
    let shown = |character: char| match acts_on_terminal(character) {
        true => character.escape_default().to_string(),
        false => character.to_string(),
    };
    text.chars().map(shown).collect()
}
