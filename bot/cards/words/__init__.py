"""Events and rules as sentences, for the cards that tell of them."""
