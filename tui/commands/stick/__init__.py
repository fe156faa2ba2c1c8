"""The offline installer. Both programs are run by their paths, and import nothing of ours."""
