build_the_game_and_lap("-DKARTWHEEL_CHECKOUT=${SOURCE}")
