"""What a sentence praises, criticises or asks for, and what its writer needs."""
