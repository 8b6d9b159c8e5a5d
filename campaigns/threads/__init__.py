"""What the posts of scenes and fights share: their secrets, and who may read them."""
