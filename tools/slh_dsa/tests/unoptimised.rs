//! Short enough for a debug build, in which every kernel must still fit a worker's stack.

use slh_dsa::{Kernel, ParameterSet, Resources, SigningKey};

#[test]
fn every_kernel_makes_the_same_key() {
    for set in [ParameterSet::SHA2_192F, ParameterSet::SHAKE_128F] {
        let seed = vec![1; set.node_bytes()];
        let key = |kernel| {
            let resources = Resources { kernel, ..Resources::default() };
            SigningKey::from_seeds_with(set, &seed, &seed, &seed, &resources).unwrap().0.to_bytes()
        };
        let expected = key(Kernel::PORTABLE);
        for kernel in Kernel::available() {
            assert_eq!(key(kernel), expected, "{kernel:?} {set}");
        }
    }
}
