"""What every package needs of the machine: errors in one line, the shipped data, and child processes."""
