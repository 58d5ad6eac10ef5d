"""What search needs from the build: the words of the pages, and the libraries that index them."""
