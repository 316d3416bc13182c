<?xml version="1.0" encoding="UTF-8"?>
<compendium version="5"><monster>
<name>Mud Hound</name><size>M</size><type>beast</type><ac>13 (natural armor)</ac><hp>19 (3d8+6)</hp>
<speed>40 ft., swim 20 ft.</speed><str>15</str><dex>13</dex><con>14</con><int>3</int><wis>12</wis><cha>6</cha>
<save>Con +4</save><skill>Perception +3</skill><resist>cold</resist><conditionImmune>prone</conditionImmune><cr>1</cr>
<action><name>Multiattack</name><text>The hound makes two bite attacks.</text></action>
<action><name>Bite</name><text>Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 7 (2d4 + 2) piercing damage.</text><attack>Bite|4|2d4+2</attack></action>
<action><name>Mud Spray (Recharge 5-6)</name><text>Each creature in a 15-foot cone must make a DC 12 Dexterity saving throw, taking 7 (2d6) acid damage on a failed save, or half as much damage on a successful one.</text></action>
</monster></compendium>
