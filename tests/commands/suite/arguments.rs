//! Every place on every command line, as the programs' own help lists them.

use crate::desk::{Desk, printed};

/// Stands for the text that a test puts in a place.
pub const PLACE: &str = "@";

/// What each command needs to get as far as its work, on [`Desk::full`], with each option as one
/// word. A command that is not here is tried with no other argument.
const NEEDS: [(&str, &str); 22] = [
    ("cairn keygen", "ecdsa-p256 --output=new.pem"),
    ("cairn pubkey", "ec.pem"),
    ("cairn sign", "fw.bin --key=ec.pem --output=out"),
    ("cairn prepare", "fw.bin --key=ec.pub.pem --output=request"),
    ("cairn attach", "request --signature=fw.bin --output=out"),
    ("cairn verify", "fw.img --device=dev.hjson"),
    ("cairn inspect", "fw.img"),
    ("cairn otp", "dev.hjson --output=out"),
    ("cairn flash", "fw.img --output=out"),
    ("cairn blob sign", "fw.bin --key=slh.pem --output=out"),
    ("cairn blob verify", "fw.bin --key=slh.pub.pem --signature=fw.bin"),
    ("cairn blob verify-many", "fw.bin --key=slh.pub.pem"),
    ("cairn-sim boot", "fw.img --device=dev.hjson --max-cycles=9"),
    ("cairn-sim sigverify", "fw.bin --key=slh.pub.pem --signature=fw.bin --max-cycles=9"),
    ("cairn-sim bench", "--part=boot --size=1 --flash-wait=0"),
    ("cairn-sim keygen", "slh-dsa-shake-128f --seed=00 --output=out"),
    ("cairn-sim sign", "fw.bin --key=slh.pem --output=out --max-cycles=9"),
    ("cairn-sim leakage", "--unmasked --traces=100 --output=leakage"),
    ("cairn-fault run", "--scenario=rolled-back --model=skip --sample=1 --output=other"),
    ("cairn-fault replay", "campaign 0:1:skip"),
    ("cairn-fault diff", "campaign campaign"),
    ("cairn-fault merge", "campaign --output=merged"),
];

/// Command lines that each have [`PLACE`] once.
pub fn every_place(desk: &Desk) -> Vec<String> {
    let mut commands = ["cairn", "cairn-sim", "cairn-fault"].map(String::from).to_vec();
    let mut lines = Vec::new();
    while let Some(command) = commands.pop() {
        let help = printed(&desk.command(&format!("{command} --help")).output().unwrap());
        commands.extend(subcommands(&help).map(|name| format!("{command} {name}")));
        let needs = NEEDS.iter().find(|(name, _)| *name == command).map_or("", |(_, it)| it);
        let needs: Vec<&str> = needs.split_whitespace().collect();

        let mut endings = vec![format!("{} {PLACE}", needs.join(" ")), format!("-- {PLACE}")];
        for index in (0..needs.len()).filter(|&index| !needs[index].starts_with('-')) {
            endings.push([&needs[..index], &[PLACE], &needs[index + 1..]].concat().join(" "));
        }
        for (short, long) in options(&help) {
            let others = needs.iter().filter(|word| word.split('=').next() != Some(long));
            let others = others.copied().collect::<Vec<_>>().join(" ");
            endings.push(format!("{others} {long} {PLACE}"));
            endings.push(format!("{others} {long}={PLACE}"));
            endings.extend(short.map(|short| format!("{others} {short}{PLACE}")));
        }
        lines.extend(endings.iter().map(|ending| format!("{command} {ending}")));
    }
    for known in ["cairn blob sign", "--pin-file=@", "-k@", "--waveform @", "--flip-flop=@"] {
        assert!(lines.iter().any(|line| line.contains(known)), "the help was misread: {known}");
    }
    lines
}

fn subcommands(help: &str) -> impl Iterator<Item = &str> {
    let list = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = list.map_while(|line| line.split_whitespace().next());
    names.filter(|name| *name != "help")
}

/// From lines such as `  -k, --key <KEY>` and `      --vulkan[=<N>]`.
fn options(help: &str) -> impl Iterator<Item = (Option<&str>, &str)> {
    help.lines().filter_map(|line| {
        let (short, long) = line.split_at_checked(6).filter(|(_, it)| it.starts_with("--"))?;
        let short = short.trim().strip_suffix(',');
        Some((short, long.split([' ', '[', '=']).next()?))
    })
}
