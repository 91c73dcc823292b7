"""Everything that depends on the language: word forms, guesses, commands and the lines of the host."""
