"""Exact k-nearest-neighbour search and voting. Start with search.py and vote.py.

Three searches give the same answers at different speeds: brute_force.py for small jobs, tree.py (a
k-d tree) for few features, and screening.py for many. The last two are compiled with numba, and
handle a block of 16 queries at a time: see simd.py and candidates.py.
"""
