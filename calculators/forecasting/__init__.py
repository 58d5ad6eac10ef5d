"""Who wins? A fight played to its end many times, by the same engine as the screen's. It holds no rule."""
