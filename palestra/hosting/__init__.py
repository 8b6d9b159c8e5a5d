"""Running the site: settings from the environment, the server, the worker, backups and middleware."""
