"""What the operator uses: health, metrics, logs and the admin."""
