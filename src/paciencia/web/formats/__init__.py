"""Where the site's ways of writing dates differ from Django's for a language."""
