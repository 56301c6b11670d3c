//! The files of `--trace` and `--waveform`, for `cairn-sim` and `cairn-fault`.

use std::fs::File;
use std::io::{BufWriter, Read, Write};
use std::path::Path;

use cairn_base::{Error, ErrorKind, Result, interrupt};
use cairn_formats::user_files::Output;

/// The type and the length of an FST file's first block.
const FST_HEADER_START: [u8; 9] = [0, 0, 0, 0, 0, 0, 0, 1, 0x49];

pub struct Recordings {
    trace: Option<Output>,
    waveform: Option<Output>,
}

impl Recordings {
    /// Fails at once if either file cannot be written, or would replace one of `inputs`.
    pub fn new(trace: Option<&Path>, waveform: Option<&Path>, inputs: &[&Path]) -> Result<Self> {
        let stage = |path: Option<&Path>| path.map(|path| Output::new(path, inputs)).transpose();
        let (waveform, trace) = (stage(waveform)?, stage(trace)?);
        if let (Some(waveform), Some(trace)) = (&waveform, &trace)
            && waveform.target() == trace.target()
        {
            let error = Error::new("--waveform and --trace name the same file");
            return Err(error.in_file(trace.target()));
        }
        Ok(Self { trace, waveform })
    }

    /// Gives `run` the trace's writer and the waveform's path. The files appear if it succeeds.
    ///
    /// `run` must stop when [`interrupt::is_pending`]. The files then appear too, with what has been
    /// recorded, and the signal ends the program.
    pub fn record<T>(
        self,
        run: impl FnOnce(Option<&mut dyn Write>, Option<&Path>) -> Result<T>,
    ) -> Result<T> {
        let Self { trace, waveform } = self;
        let _deferral = (trace.is_some() || waveform.is_some()).then(interrupt::defer);
        let mut lines = trace.map(BufWriter::new);
        let result = run(
            lines.as_mut().map(|lines| lines as &mut dyn Write),
            waveform.as_ref().map(Output::staging_path),
        );
        if result.is_ok() || interrupt::is_pending() {
            let trace = lines.map(BufWriter::into_inner).transpose();
            let trace = trace.map_err(|error| Error::of(ErrorKind::Io, error.error()))?;
            waveform.iter().try_for_each(check_is_whole)?;
            [waveform, trace].into_iter().flatten().try_for_each(Output::keep)?;
        }
        result
    }
}

/// Verilator reports no failure to write. But it writes nothing after one, and the header last.
fn check_is_whole(waveform: &Output) -> Result<()> {
    let mut start = [0; FST_HEADER_START.len()];
    let read = File::open(waveform.staging_path()).and_then(|mut it| it.read_exact(&mut start));
    if read.is_err() || start != FST_HEADER_START {
        let message = "cannot write all of it: the disk is full or faulty, or limits a file's size";
        return Err(Error::of(ErrorKind::Io, message).in_file(waveform.target()));
    }
    Ok(())
}
