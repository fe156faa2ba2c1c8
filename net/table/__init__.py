"""What a table is: its acts, its public state, and the pure fold from one to the other."""
