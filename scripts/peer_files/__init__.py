"""The parts of make_peer_files.py: one module for each folder that it writes."""
