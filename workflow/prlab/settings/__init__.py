"""The typed settings that jobs get, once the config has been checked and its sweeps expanded."""
