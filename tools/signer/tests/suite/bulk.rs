//! `blob verify-many`, and `--vulkan`.

use crate::support::Folder;

#[test]
fn each_bad_signature_among_many_is_named() {
    let folder = Folder::new();
    folder.shell(
        "cairn keygen slh-dsa-shake-128f -o fast.pem
         for n in $(seq 20); do echo $n >m$n; cairn blob sign m$n -k fast.pem --context c -o m$n.sig; done",
    );
    let names: Vec<String> = (1..=20).map(|n| format!("m{n}")).collect();
    let line = format!("blob verify-many {} -k fast.pub.pem --context c", names.join(" "));
    assert_eq!(folder.json(0, &line)["total"], 20);

    folder.shell("echo altered >m3; truncate --size 100 m19.sig");
    let report = folder.json(1, &line);
    let invalid =
        report["invalid"].as_array().unwrap().iter().map(|file| file["message"].as_str().unwrap());
    assert_eq!(invalid.collect::<Vec<_>>(), ["m3", "m19"]);
    folder.shell("rm m7.sig");
    folder.refuses(&line, "m7.sig");
}

#[test]
fn vulkan_gives_the_same_signature_and_is_needed_only_when_asked_for() {
    let mut folder = Folder::new();
    let keygen = folder.cairn("keygen slh-dsa-sha2-128f --vulkan -o fast.pem").output().unwrap();
    if keygen.status.success() {
        folder.json(0, "blob sign fw.bin -k fast.pem --deterministic -o cpu.sig");
        folder.json(0, "blob sign fw.bin -k fast.pem --deterministic --vulkan -o fw.bin.sig");
        assert!(folder.read("cpu.sig") == folder.read("fw.bin.sig"));
        folder.json(0, "blob verify-many fw.bin -k fast.pub.pem --vulkan");
        folder
            .refuses("blob verify-many fw.bin -k fast.pub.pem --vulkan=99", "the devices are 0: ");
    } else {
        let error = String::from_utf8_lossy(&keygen.stderr);
        let causes = ["Vulkan is not installed", "Vulkan found no device"];
        assert!(causes.iter().any(|cause| error.contains(cause)), "{keygen:?}");
        println!("SKIPPED: there is no Vulkan device");
    }
    folder.set("VK_ICD_FILENAMES", "none.json");
    folder.refuses("blob sign fw.bin -k slh.pem --vulkan -o new.sig", "Vulkan");
    folder.json(0, "blob sign fw.bin -k slh.pem -o new.sig");
}
