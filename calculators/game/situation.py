"""The scene, and the circumstances of one attempt."""

from typing import NamedTuple


class Situation(NamedTuple):
    light: str = "clear"
    weather: str = "clear"
    facing: str = "front"
    """The side of the foe that the attack comes from."""
    shieldless_side: bool = False
    foe_number: int = 1
    """1 for the first to attack the defender this round."""
    range: str = "short"
    called_shot: str = "none"
    higher_ground: bool = False
    charging: bool = False
    covering: bool = False
    braced: bool = False
    """With a spear or the like, set against a charge."""
    free_attack: bool = False
    """Against someone who grabs or fights unarmed."""
    backstab: bool = False
    motion: str = "across"
    """The foe's."""
    attackers: int = 1
    method: str = ""
    """`save` or `contest`, where the DM may choose. Blank is that manoeuvre's usual one."""
    with_shield: bool = False
    """Of a parry."""
    burning: bool = False
    """With fire or acid, whose damage is not regenerated."""
    harms: bool = False
    """The DM's word, that the weapon is good enough."""
