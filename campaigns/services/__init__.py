"""The only writers of campaigns. Whatever also touches warriors or fights is in `palestra.services`."""
