"""Running a site: the server, backups, expiry, health, metrics, logs and the admin."""
