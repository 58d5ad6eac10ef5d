"""The scene, and the circumstances of one attempt."""

from typing import NamedTuple

from calculators.game.frozen import often_copied


@often_copied
class Situation(NamedTuple):
    light: str = "clear"
    weather: str = "clear"
    facing: str = "front"
    """The side of the foe that the attack comes from."""
    shieldless_side: bool = False
    foe_number: int = 1
    """The attacker's place among those who attack the defender this round, from 1."""
    range: str = "short"
    called_shot: str = "none"
    higher_ground: bool = False
    charging: bool = False
    covering: bool = False
    braced: bool = False
    """Whether the attacker has set a spear or the like against a charge."""
    free_attack: bool = False
    """Whether this is a free attack on someone who grabs or fights unarmed."""
    backstab: bool = False
    motion: str = "across"
    """How the foe is moving."""
    attackers: int = 1
    method: str = ""
    """`save` or `contest`, where the DM may choose. Blank means the manoeuvre's usual method."""
    with_shield: bool = False
    """Whether a parry is made with a shield."""
    gauntlet: bool = False
    wrestling_in: str = "none"
    """The wrestler's armour, if its card does not say."""
    rounds_held: int = 0
    """How many rounds the wrestler's hold has lasted, or 0 if it has none."""
    clear_shot: bool = False
    """Whether the DM has said that a shot cannot stray to anyone else in the melee."""
    burning: bool = False
    """Whether the attack is made with fire or acid, whose damage is not regenerated."""
    harms: bool = False
    """Whether the DM has ruled that the weapon is good enough to harm the foe."""
    has_hit: bool = False
    """Whether the attack is known to have hit, so that it is not rolled."""
    dealt: int = 0
    """The whole damage of a sap, if that is known."""
    modifier_now: int = 0
    """A plain plus or minus that the DM has given to the attack."""
