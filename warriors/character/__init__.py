"""What a warrior is like, apart from his numbers: his sex, his manner, and whether he may be ambushed."""
