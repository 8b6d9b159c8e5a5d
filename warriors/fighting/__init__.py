"""What a fight writes to its warriors' sheets, and how annulment takes it back."""
