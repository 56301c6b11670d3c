"""The simulator and the fault tool carry no code for a token or a GPU."""

import os
import subprocess
import unittest

# The crates' names as symbols have them, and what each asks the dynamic loader for.
SIGNS = (b"8cryptoki", b"C_GetFunctionList", b"3ash", b"libvulkan.so")


def signs_in(variable: str) -> list[bytes]:
    text = subprocess.run(["strings", os.environ[variable]], capture_output=True, check=True).stdout
    return [sign for sign in SIGNS if sign in text]


class LinksTest(unittest.TestCase):
    def test_only_the_signer_has_pkcs11_and_vulkan(self) -> None:
        found = [signs_in(program) for program in ("CAIRN", "CAIRN_SIM", "CAIRN_FAULT")]
        self.assertEqual(found, [list(SIGNS), [], []])
