# Each folder is one way of putting Kartwheel in a game. One that lacks its library says so.
kartwheel_add_folders()
