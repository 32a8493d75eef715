"""Finding, listing, counting and explaining."""
