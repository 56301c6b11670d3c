//! Hjson as people type it: read as it was meant, or refused with its cause.

use cairn::Device;

use crate::support::{CODE, Folder, assert_error, sign};

fn version(text: &str) -> cairn::Result<u32> {
    Ok(sign(CODE, text)?.image.manifest().security_version)
}

#[test]
fn a_comment_that_is_never_closed_is_an_error_with_its_line() {
    for (text, line) in [
        ("version_major: 1\n/* release\nsecurity_version: 3\n", 2),
        ("/* release\nsecurity_version: 3", 1),
        ("/* one */\nversion_major: 1\n\n/* two /* three\nsecurity_version: 3", 4),
        ("{\n/* release\nsecurity_version: 3\n}", 2),
        ("{ security_version: 3 }\r\n/*/", 2),
    ] {
        assert_error(version(text), &format!("line {line}: this comment has no `*/`"));
    }
}

#[test]
fn every_way_to_write_a_field_gives_its_value() {
    for text in [
        "security_version: 3",
        "\"security_version\": 3",
        "# /* is no comment here\nsecurity_version: 3",
        "// nor /* here\r{ security_version: 3 }",
        "/* closed */ security_version: 3 /* closed */",
        "timestamp: [1, 2]\nsecurity_version: '3'",
        "# one\u{2028}security_version: 3",
    ] {
        assert_eq!(version(text), Ok(3), "{text}");
    }
    assert_error(version("# security_version: 3\n"), "the file ends where a value is needed");
}

#[test]
fn null_is_never_taken_for_a_default() {
    for field in
        ["security_version", "version_major", "identifier", "timestamp", "usage_constraints"]
    {
        assert_error(version(&format!("{field}: null")), field);
    }
    assert_error(version("usage_constraints: { selector_bits: null }"), "selector_bits");
    let folder = Folder::new();
    for field in
        ["min_security_version", "spx", "require_binding", "life_cycle", "device_id", "keys", "otp"]
    {
        folder.write("device", format!("{field}: null"));
        assert_error(Device::load(&folder.path("device")), field);
    }
}

#[test]
fn a_word_or_a_quote_that_hjson_lacks_is_named() {
    let folder = Folder::new();
    let load = |text: &str| {
        folder.write("device", text);
        Device::load(&folder.path("device"))
    };
    assert_error(load("spx: no"), "expected true or false, and found \"no\"");
    assert_error(load("keys: [{ file: 'ecdsa.pub.pem' }]"), "double quotes, not single ones");
    assert_eq!(
        load("keys: [{\nfile: 'ecdsa.pub.pem'\n}]"),
        Ok(load(r#"keys: [{file: "ecdsa.pub.pem"}]"#).unwrap())
    );
}
