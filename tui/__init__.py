"""What people see and type. Internal: not part of the Python API."""
