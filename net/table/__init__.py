"""What a table is: its acts, its public state, and the pure reducer from one to the other."""
