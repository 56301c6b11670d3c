"""Prints a CMSIS-SVD file of the chip's registers: MEMORY_MAP_HEADER RDL..."""

import re
import sys
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from systemrdl.compiler import RDLCompiler
from systemrdl.node import AddrmapNode, FieldNode, MemNode, Node, RegNode
from systemrdl.rdltypes.builtin_enums import OnWriteType

# For each register map, its peripheral and the constant that has its address.
PLACES = {
    "ot_uart": ("UART", "kUartBase"),
    "uart": ("CONSOLE", "kUartBase"),
    "rv_timer": ("TIMER", "kTimerBase"),
    "otp": ("OTP", "kOtpBase"),
    "control": ("CONTROL", "kControlBase"),
    "gate": ("GATE", "kGateBase"),
    "hash": ("HASH", "kHashBase"),
    "image": ("IMAGE", "kImageBase"),
    "bignum": ("BIGNUM", "kBignumBase"),
    "sign": ("SIGN", "kSignBase"),
    "rv_plic": ("PLIC", "kPlicBase"),
}


def add(parent: Element, tag: str, /, **children: object) -> Element:
    """The schema fixes the order of an element's children. One that is None is left out."""
    element = ElementTree.SubElement(parent, tag)
    for name, value in children.items():
        if value is not None:
            ElementTree.SubElement(element, name).text = str(value)
    return element


def description(node: Node) -> str | None:
    text = node.get_property("desc")
    return " ".join(text.split()) if text else None


def access(node: FieldNode | MemNode) -> str:
    if node.is_sw_readable and node.is_sw_writable:
        return "read-write"
    return "read-only" if node.is_sw_readable else "write-only"


def add_register(registers: Element, node: RegNode | MemNode) -> None:
    fields = list(node.fields()) if isinstance(node, RegNode) else []
    resets = [(field.get_property("reset"), field) for field in fields]
    known = [(value, field) for value, field in resets if isinstance(value, int)]
    words = node.total_size // 4
    register = add(
        registers,
        "register",
        dim=words if words > 1 else None,
        dimIncrement=4 if words > 1 else None,
        name=node.inst_name + ("[%s]" if words > 1 else ""),
        description=description(node),
        addressOffset=hex(node.raw_address_offset),
        access=access(node) if isinstance(node, MemNode) else None,
        resetValue=hex(sum(value << field.low for value, field in known)),
        resetMask=hex(sum((1 << field.width) - 1 << field.low for _, field in known)),
    )
    if not fields:
        return
    listing = add(register, "fields")
    for field in fields:
        is_cleared = field.get_property("onwrite") == OnWriteType.woclr
        add(
            listing,
            "field",
            name=field.inst_name,
            description=description(field),
            bitOffset=field.low,
            bitWidth=field.width,
            access=access(field),
            modifiedWriteValues="oneToClear" if is_cleared else None,
        )


def add_peripheral(peripherals: Element, block: AddrmapNode, addresses: dict[str, str]) -> None:
    name, constant = PLACES[block.inst_name]
    peripheral = add(
        peripherals,
        "peripheral",
        name=name,
        description=description(block) or block.get_property("name"),
        alternatePeripheral="UART" if name == "CONSOLE" else None,
        baseAddress=addresses[constant],
    )
    add(peripheral, "addressBlock", offset=0, size=hex(block.size), usage="registers")
    registers = add(peripheral, "registers")
    for node in block.children():
        if not isinstance(node, RegNode | MemNode):
            sys.exit(f"{node.get_path()} is neither a register nor a memory")
        add_register(registers, node)


def elaborate(path: str) -> AddrmapNode:
    compiler = RDLCompiler()
    compiler.compile_file(path)
    return compiler.elaborate().top


def main() -> None:
    headers = "".join(Path(path).read_text() for path in sys.argv[1:] if path.endswith(".h"))
    maps = [path for path in sys.argv[1:] if path.endswith(".rdl")]
    addresses = dict(re.findall(r"(k\w+) = (0x\w+)", headers))
    device = add(
        Element("root"),
        "device",
        name="Cairn",
        version="1",
        description="Cairn's SoC",
        addressUnitBits=8,
        width=32,
        size=32,
    )
    device.set("schemaVersion", "1.3")
    peripherals = add(device, "peripherals")
    for block in sorted(map(elaborate, maps), key=lambda it: list(PLACES).index(it.inst_name)):
        add_peripheral(peripherals, block, addresses)
    ElementTree.indent(device)
    print(ElementTree.tostring(device, encoding="unicode", xml_declaration=True))


if __name__ == "__main__":
    main()
