"""A campaign as an offline zip, and a sheet as text for a forum."""
