"""An experiment's figures. `draw` makes them, and `gallery` lists their kinds."""
