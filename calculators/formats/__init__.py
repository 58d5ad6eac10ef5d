"""Text in, values out: links, cards, the stored fight and stat blocks."""
