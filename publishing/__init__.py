"""Everything that turns the rule data and the pages into a site. None of it reaches the browser's Python."""
