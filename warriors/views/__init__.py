"""Pages about warriors, a module for each job."""
