"""Letters, languages and word lists."""
