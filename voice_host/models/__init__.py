"""Finding, downloading and converting models."""
