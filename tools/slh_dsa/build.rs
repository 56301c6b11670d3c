//! Sets `cfg(optimised)`. Without optimisation no two values share a stack slot, so a kernel that
//! is inlined whole would overflow a thread's stack.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(optimised)");
    if std::env::var("OPT_LEVEL").expect("Cargo sets it") != "0" {
        println!("cargo::rustc-cfg=optimised");
    }
}
