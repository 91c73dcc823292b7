"""The tables of a language, as types. A field with a default may be left out of the files."""
