"""What is kept on this machine: keys, seats and logs."""
