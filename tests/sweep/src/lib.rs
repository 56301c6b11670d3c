//! A long test runs a part of its cases, unless `--config=sweep` asks for them all.

pub fn is_on() -> bool {
    std::env::var_os("CAIRN_SWEEP").is_some()
}

pub fn either<T>(quick: T, sweep: T) -> T {
    if is_on() { sweep } else { quick }
}
