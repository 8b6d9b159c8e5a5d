"""What lets several machines serve one site: a bucket, Redis, and a check that they all use the same."""
