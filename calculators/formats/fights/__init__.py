"""The stored fight, and the cards that join it."""
