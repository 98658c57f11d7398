"""From domain specs to arrays, and planning on them."""
