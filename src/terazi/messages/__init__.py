"""What terazi says to people: errors, warnings, their wording and translation, and documents."""
