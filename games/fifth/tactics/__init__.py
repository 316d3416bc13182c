"""How `simulate` plays the game: `worth` weighs effects, `options` lists deeds, `turn` picks among them."""
