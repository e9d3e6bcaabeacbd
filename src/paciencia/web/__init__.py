"""The site: pages, the JSON API and the server that runs them."""
