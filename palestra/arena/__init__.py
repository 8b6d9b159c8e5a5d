"""The open arena: a campaign that every site has, and that needs no referee."""
