"""Makes the spotter's weights. The product never imports this."""
