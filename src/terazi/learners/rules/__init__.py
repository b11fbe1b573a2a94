"""IF-THEN rules: their conditions, their text and SQL, and ordered lists of them."""
