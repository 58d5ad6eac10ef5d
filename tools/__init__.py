"""Tools for developers: the benchmark, the pictures, and the browser and server that the tests use too."""
