use std::collections::HashMap;

use serde_json::Value;
use slh_dsa::{Message, ParameterSet, SigningKey, VerifyingKey};

/// Every case of an ACVP file, with its group's parameter set if the file names one.
fn cases(file: &str) -> Option<Vec<(Option<ParameterSet>, Value)>> {
    let path = crate::path_or_skip("CAIRN_SHARED")?.join("vectors").join(file);
    let json: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    let groups = json["testGroups"].as_array().unwrap().iter();
    let cases = groups.flat_map(|group| {
        let set = group["parameterSet"].as_str().and_then(ParameterSet::from_name);
        group["tests"].as_array().unwrap().iter().map(move |case| (set, case.clone()))
    });
    Some(cases.collect())
}

fn bytes(case: &Value, field: &str) -> Vec<u8> {
    hex::decode(case[field].as_str().unwrap()).unwrap()
}

#[test]
fn key_generation() {
    let Some(prompts) = cases("slh-dsa-keygen-prompt.json") else { return };
    let results = cases("slh-dsa-keygen-results.json").unwrap().into_iter();
    let results: HashMap<_, _> = results.map(|(_, case)| (case["tcId"].clone(), case)).collect();
    assert_eq!(prompts.len(), 120);
    for (set, case) in prompts {
        let [sk_seed, sk_prf, pk_seed] = ["skSeed", "skPrf", "pkSeed"].map(|f| bytes(&case, f));
        let key = SigningKey::from_seeds(set.unwrap(), &sk_seed, &sk_prf, &pk_seed).unwrap();
        let id = &case["tcId"];
        assert_eq!(*key.to_bytes(), bytes(&results[id], "sk"), "case {id}");
        assert_eq!(key.verifying_key().as_bytes(), bytes(&results[id], "pk"), "case {id}");
    }
}

#[test]
fn verification() {
    let Some(cases) = cases("slh-dsa-sigver.json") else { return };
    assert_eq!(cases.len(), 45);
    for (set, case) in cases {
        let key = VerifyingKey::from_bytes(set.unwrap(), &bytes(&case, "pk")).unwrap();
        let result =
            key.verify(&Message::internal(&bytes(&case, "message")), &bytes(&case, "signature"));
        assert_eq!(case["testPassed"], result.is_ok(), "case {}", case["tcId"]);
    }
}

/// The verification vectors also give the secrets that their good signatures were made from.
#[test]
fn hedged_signing() {
    let Some(mut cases) = cases("slh-dsa-sigver.json") else { return };
    cases.retain(|(set, case)| case["testPassed"] == true && set.unwrap().name().ends_with('f'));
    assert!(!cases.is_empty());
    for (set, case) in cases {
        let key = SigningKey::from_bytes(set.unwrap(), &bytes(&case, "sk")).unwrap();
        let (message, addrnd) = (bytes(&case, "message"), bytes(&case, "additionalRandomness"));
        let signature = key.sign_with_randomness(&Message::internal(&message), &addrnd).unwrap();
        assert!(signature == bytes(&case, "signature"), "case {}", case["tcId"]);
    }
}
