//! The passphrases with which a key may have been made.

use cairn_base::{ExposeSecret, Result, Secret, secret};

use crate::encrypted::NEW_KEY_ITERATIONS;
use crate::first_line;
use crate::secret_sources::has_lost_bytes;

/// A passphrase that might be a key's. A wrong one costs only time.
pub(crate) struct Candidate {
    pub passphrase: Secret,
    pub loss: Option<Loss>,
}

/// How a reading drops part of a passphrase, so that different words give the same one.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Loss {
    /// U+FFFD stands for each byte that is not UTF-8. Cairn's first release made keys so.
    Replaced,
    /// OpenSSL stops at a NUL, and so keeps one letter of UTF-16.
    CutAtNul,
}

impl Loss {
    pub fn warning(self) -> String {
        let encrypt = format!("openssl pkcs8 -topk8 -iter {NEW_KEY_ITERATIONS} -in KEY -out NEW");
        match self {
            Self::Replaced => format!(
                "its passphrase has U+FFFD for each byte that is not UTF-8, so other words open it too, and OpenSSL does not\n\
                 With the passphrase in FILE, encrypt it again by \
                 `python3 -X utf8 -c 'print(open(0, encoding=\"utf-8-sig\", errors=\"replace\").read())' <FILE | \
                 {encrypt} -passin stdin -passout file:FILE`."
            ),
            Self::CutAtNul => format!(
                "its passphrase is only what comes before the file's first NUL byte, which in UTF-16 is one letter\n\
                 Encrypt it again by `{encrypt} -passin file:FILE`."
            ),
        }
    }
}

/// Each way in which a tool may have read a passphrase file when it made a key.
pub(crate) fn in_file(content: &[u8]) -> Result<Vec<Candidate>> {
    let (meant, openssl) =
        match (first_line::as_meant(content), first_line::as_openssl_reads(content)) {
            (Err(error), None) => return Err(error),
            (meant, openssl) => (meant.ok(), openssl),
        };
    let is_cut = |line: &Secret| content.get(line.expose_secret().len()) == Some(&0);
    let openssl_loss = openssl.as_ref().is_some_and(is_cut).then_some(Loss::CutAtNul);
    let readings = [
        (meant, None),
        (openssl, openssl_loss),
        // A script that reads the whole file keeps its line end.
        (Some(secret(content.into())), None),
        (first_line::as_text(content).filter(has_lost_bytes), Some(Loss::Replaced)),
    ];
    let candidate =
        |(passphrase, loss): (Option<_>, _)| Some(Candidate { passphrase: passphrase?, loss });
    let mut candidates: Vec<_> = readings.into_iter().filter_map(candidate).collect();
    candidates.dedup_by(|a, b| a.passphrase.expose_secret() == b.passphrase.expose_secret());
    Ok(candidates)
}
