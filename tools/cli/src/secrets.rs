//! Keeps a secret that was put on the command line out of messages, and out of the names of files.
//!
//! What is surely a secret is refused before any argument is parsed. What only may be one is taken
//! out of the error that it causes.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use cairn_base::{Result, bail, without_pin};
use cairn_formats::uri::{self, Uri};

use crate::key_text;

const SECRET_VARIABLES: [&str; 2] = ["CAIRN_PASSPHRASE", "CAIRN_PIN"];
/// A shorter secret, such as `1234`, may be part of a name by chance.
const LEAST_DISTINCTIVE_BYTES: usize = 12;

/// `arguments` are without the program's name. The error gives a number, and quotes nothing.
pub(crate) fn refuse(arguments: &[OsString]) -> Result<()> {
    (0..arguments.len()).try_for_each(|index| {
        let checked = check(&arguments[index], &arguments[index + 1..]);
        checked.map_err(|error| error.within(format_args!("argument {}", index + 1)))
    })
}

fn check(argument: &OsStr, later: &[OsString]) -> Result<()> {
    let value = value_of(argument);
    if [argument, value.as_os_str()].iter().any(|it| key_text::holds_key(&it.to_string_lossy())) {
        bail!(
            Usage,
            "this is the text of a key, so it is not shown\nGive the name of a file that holds it. In Bash, <(printenv VARIABLE) is one."
        );
    }
    // It is a name, whatever it looks like.
    if value.exists() {
        return Ok(());
    }
    if uri::is_mistyped(value) {
        bail!(
            Usage,
            "this is like a PKCS #11 URI and may hold a PIN, so it is not shown\nA URI is one argument, and starts with `pkcs11:`."
        );
    }
    // In a URI that parses, a PIN can only follow the mark that `without_pin` knows.
    if uri::is_uri(value) && value.as_os_str().as_bytes().contains(&b'=') {
        Uri::parse(value)?;
    }
    for variable in SECRET_VARIABLES {
        let secret = std::env::var_os(variable).unwrap_or_default();
        if repeats(secret.as_bytes().trim_ascii(), argument, later) {
            bail!(
                Usage,
                "this has the value of {variable} in it, so it is not shown\nLeave it out: the variable itself is read."
            );
        }
    }
    Ok(())
}

/// Without quotes, a shell makes an argument of each of the secret's words.
fn repeats(secret: &[u8], argument: &OsStr, later: &[OsString]) -> bool {
    let mut words = secret.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
    let (Some(first), mut later) = (words.next(), later.iter()) else { return false };
    let forms = [argument, value_of(argument).as_os_str()].map(OsStr::as_bytes);
    let is_within = secret.len() >= LEAST_DISTINCTIVE_BYTES
        && without_pin(argument).as_bytes().windows(secret.len()).any(|part| part == secret);
    is_within
        || forms.iter().any(|form| form.trim_ascii() == secret)
        || (forms.contains(&first)
            && words.all(|word| later.next().is_some_and(|next| next.as_bytes() == word)))
}

/// An error's message, without any PIN or possible key that it quotes from `arguments`.
pub(crate) fn conceal(mut message: String, arguments: &[OsString]) -> String {
    for value in arguments.iter().map(|it| value_of(it)).filter(|value| !value.exists()) {
        let text = value.to_string_lossy();
        message = message.replace(&*text, &without_pin(value).to_string_lossy());
        for part in key_text::possible_keys(&text) {
            message = message.replace(part, "...");
        }
    }
    message
}

/// VALUE, for `--option=VALUE`, `-oVALUE`, `-o=VALUE` or VALUE alone.
fn value_of(argument: &OsStr) -> &Path {
    let value = match argument.as_bytes() {
        [b'-', b'-', rest @ ..] => rest.splitn(2, |&byte| byte == b'=').nth(1).unwrap_or_default(),
        [b'-', _, b'=', value @ ..] | [b'-', _, value @ ..] | value => value,
    };
    Path::new(OsStr::from_bytes(value))
}
