"""Uploaded pictures: their files, their quota, and who may see each one."""
