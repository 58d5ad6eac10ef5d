"""For developers: the benchmark, the pictures, and the browser and server that they share with the tests."""
