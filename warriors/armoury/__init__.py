"""A campaign's weapons and armours."""
