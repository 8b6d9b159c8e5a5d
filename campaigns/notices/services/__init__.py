"""Services that write notices, and deliver them by mail and webhook."""
