"""A question as a link or a page puts it: who is on each side, and what is typed over them."""
