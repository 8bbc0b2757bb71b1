"""The random cases of bench/sweep.py, and the libraries that run them."""
