"""Where the site keeps its data, and how it is reached."""
